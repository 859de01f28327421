"""The page, from top to bottom."""

import streamlit as st

from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, inputs, outputs, state
from bncore.topics.independence.screen import network, structures
from bncore.topics.independence.topic import INDEPENDENCE


def show() -> None:
    view = state.part(INDEPENDENCE).view
    titles = {
        "structures": _("Three structures"),
        "paths": _("Any two nodes"),
        "blanket": _("Markov blanket"),
    }
    inputs.bound(
        st.segmented_control,
        "independence",
        view,
        lambda new: state.update(INDEPENDENCE, view=new),
    )(_("View"), list(titles), format_func=titles.get, required=True, label_visibility="collapsed")

    if view == "structures":
        structures.show()
        if answers.hidden():
            answers.answer()
    elif len(state.scene().network) < 2:
        outputs.alert("info", _("This needs two nodes or more. Add them on the Network page."))
    elif view == "paths":
        network.paths()
    else:
        network.blanket()

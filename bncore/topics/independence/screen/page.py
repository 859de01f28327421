"""The page, from top to bottom."""

import streamlit as st

from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import state, widgets
from bncore.topics.independence.screen import network, structures


def show() -> None:
    view = state.scene().independence.view
    titles = {
        "structures": _("Three structures"),
        "paths": _("Any two nodes"),
        "blanket": _("Markov blanket"),
    }
    widgets.bound(
        st.segmented_control,
        "independence",
        view,
        lambda new: state.update("independence", view=new),
    )(_("View"), list(titles), format_func=titles.get, required=True, label_visibility="collapsed")

    if view == "structures":
        structures.show()
        if state.visit().concealed:
            widgets.answer()
    elif len(state.scene().network) < 2:
        widgets.alert("info", _("This needs two nodes or more. Add them on the Network page."))
    elif view == "paths":
        network.paths()
    else:
        network.blanket()

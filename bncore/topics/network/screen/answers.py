"""What the Network page works out, and what it says when it cannot."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bncore.errors import Error, TooLarge
from bncore.inference.engine import Beliefs
from bncore.inference.explanation import Explanation
from bncore.toolkit.documents import spreadsheet
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import beliefs, inputs, outputs, state
from bncore.toolkit.widgets.answers import answer, hidden
from bncore.topics.network.views import summary


@dataclass
class _Product:
    whole: bool = False


@dataclass(frozen=True)
class Answers:
    beliefs: Beliefs | None = None
    best: Explanation | None = None
    refusal: Error | None = None


def answers() -> Answers:
    scene, found = state.scene(), None
    if hidden():
        return Answers()
    try:
        found = beliefs.beliefs(scene.network, scene.evidence)
        wanted = scene.explain and scene.network.nodes
        return Answers(
            found, beliefs.explanation(scene.network, scene.evidence) if wanted else None
        )
    except Error as error:
        return Answers(found, refusal=error.with_traceback(None))


def remarks(found: Answers) -> None:
    if found.refusal:
        outputs.alert("warning", found.refusal)
        if isinstance(found.refusal, TooLarge) and not found.beliefs:
            st.page_link("pages/inference.py", label=_("Ask about one node, or use sampling"))
    if found.best and found.beliefs:
        evidence, log_evidence = state.scene().evidence, found.beliefs.log_probability
        answer(*summary.best_explanation(found.best, evidence, log_evidence))
        if len(states := found.best.assignment) > summary.STATES_SHOWN:
            rows = [(_("Node"), _("State")), *states.items()]
            data = partial(spreadsheet.csv_bytes, rows)
            st.download_button(_("The whole explanation (CSV)"), data, "explanation.csv")


def joint_distribution() -> None:
    scene, product = state.scene(), state.transient(_Product)
    whole = product.whole
    if scene.network.nodes:
        outputs.show(*summary.joint_distribution(scene.network, scene.selected, whole=whole))
    if len(scene.network) > summary.FEW_FACTORS:
        write = partial(setattr, product, "whole")
        inputs.bound(st.toggle, "whole-product", whole, write)(_("Show the whole product"))

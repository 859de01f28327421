"""The page, from top to bottom."""

from streamlit.delta_generator import DeltaGenerator

from bncore.errors import Error
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import outputs, state
from bncore.topics.inference.screen import decisions, exact, frame, question, sampling

VIEWS = {"orders": exact.orders, "sampling": sampling.sampling}


def _bar() -> DeltaGenerator:
    if state.scene().network.chance_only:
        return question.bar()
    row = decisions.bar()
    return row if decisions.is_shown() else question.bar()


def show() -> None:
    if not len(state.scene().network):
        outputs.alert("info", _("The network has no nodes yet. Add some on the Network page."))
        return
    page = frame.frame(_bar)
    if decisions.is_shown():
        decisions.show(page)
        return
    try:
        VIEWS.get(question.view(), exact.steps)(page, frame.asked())
    except Error as refusal:
        with page.main:
            outputs.alert("warning", refusal)
            question.node_actions()

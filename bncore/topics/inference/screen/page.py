"""The page, from top to bottom."""

from bncore.errors import Error
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import outputs, state
from bncore.topics.inference.screen import decisions, exact, frame, question, sampling

VIEWS = {"orders": exact.orders, "sampling": sampling.sampling}


def show() -> None:
    if decisions.show():
        return
    if len(state.scene().network):
        page = frame.frame(tools=question.bar())
        try:
            notation = frame.asked()
            with page.answer:
                exact.practice(notation)
            VIEWS.get(question.view(), exact.steps)(page, notation)
            with page.side:
                question.pruning(notation)
        except Error as refusal:
            with page.main:
                outputs.alert("warning", refusal)
                question.node_actions()
    else:
        outputs.alert("info", _("The network has no nodes yet. Add some on the Network page."))

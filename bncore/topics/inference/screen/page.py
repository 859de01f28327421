"""The page, from top to bottom."""

import streamlit as st

from bncore.errors import Error
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import state, widgets
from bncore.topics.inference.screen import exact, frame, question, sampling
from bncore.topics.network.screen import drafts

VIEWS = {"orders": exact.orders, "sampling": sampling.sampling}


def show() -> None:
    if len(state.scene().network):
        page = frame.frame(tools=question.bar())
        with page.answer, st.container():
            drafts.remind()
        try:
            notation = frame.asked()
            with page.answer:
                exact.practice(notation.question)
            VIEWS.get(question.view(), exact.steps)(page, notation)
            with page.side:
                question.pruning(notation)
        except Error as refusal:
            with page.main:
                widgets.alert("warning", refusal)
                question.node_actions()
    else:
        widgets.alert("info", _("The network has no nodes yet. Add some on the Network page."))

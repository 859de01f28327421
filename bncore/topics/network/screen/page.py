"""The page, from top to bottom."""

import streamlit as st

from bncore.toolkit.widgets import canvas, state
from bncore.topics.network.screen.answers import answers, joint_distribution, remarks
from bncore.topics.network.screen.drafts import remind
from bncore.topics.network.screen.inspector import inspector
from bncore.topics.network.screen.toolbar import story, toolbar, way_on


def show() -> None:
    found = answers()
    toolbar(found.beliefs)
    drawing, side = st.columns([58, 42])
    with drawing:
        with st.container():
            story()
        bars = found.beliefs.marginals if found.beliefs else None
        best = found.best.assignment if found.best else {}
        # A presenter's larger text leaves less room under the story.
        canvas.editor(bars, best, height=525 if state.visit().presenting else 560)
    with side:
        with st.container():
            remarks(found)
            remind(state.scene().selected, editing=True)
        with st.container():
            inspector()
        way_on()
        joint_distribution()

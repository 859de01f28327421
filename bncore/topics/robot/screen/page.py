"""The page, from top to bottom."""

import streamlit as st

from bncore.topics.robot.screen import controls, display, editors, runs, worlds


def show() -> None:
    moment = runs.moment()
    with st.container(key="robot-frame"):  # laid out by the style sheet
        display.about()
        with st.container(horizontal=True, vertical_alignment="center", key="robot-row-world"):
            worlds.menu()
            editors.switches()
            controls.run_script()
            controls.true_robot()
        controls.steps(moment)
        display.trail(moment)
        display.picture(moment)
        if editors.opened():
            editors.editor()
        else:
            controls.by_hand()
        display.answer(moment)
        display.arithmetic(moment)
    display.further(moment)
    display.history(moment)

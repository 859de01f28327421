"""The page, from top to bottom."""

import streamlit as st

from bncore.topics.practice.screen import exercise, toolbar


def show() -> None:
    toolbar.toolbar()
    paper = exercise.current()
    left, right = st.columns(2, gap="large")
    with left:
        exercise.statement(paper)
    with right:
        exercise.questions(paper)
        solving = exercise.solution_switch(paper)
    if solving:
        exercise.solution(paper)

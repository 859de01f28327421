"""The page, from top to bottom."""

import streamlit as st

from bncore.errors import Error
from bncore.topics.joint.screen import asking, table


def show() -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    if joint := table.toolbar(bar):
        found = asking.answered(joint)
        if not table.is_draft(joint):
            with bar:
                asking.solution(joint, found)
        left, right = st.columns([6, 5], gap="medium")
        with left:
            table.grid(joint, () if isinstance(found, Error) else found.cases, asking.pick_cell)
            asking.controls(joint)
        with right:
            if table.is_draft(joint):
                table.draft(joint)
            else:
                asking.result(joint, found)

"""The page, from top to bottom."""

import streamlit as st

from bncore.errors import Error
from bncore.topics.joint.screen import asking, table


def show() -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    if not (joint := table.toolbar(bar)):
        return
    found, is_draft = asking.answered(joint), table.is_draft(joint)
    if not is_draft:
        with bar:
            asking.menus(joint, found)
    left, right = st.container(key="joint-body").columns([6, 5], gap="medium")
    with left:
        table.grid(joint, () if isinstance(found, Error) else found.cases, asking.pick_cell)
        asking.controls(joint)
    with right:
        with st.container(key="joint-answer", gap="xsmall"):
            if is_draft:
                table.draft(joint)
            else:
                asking.answer(found)
        if not is_draft and not isinstance(found, Error):
            asking.sums(found)

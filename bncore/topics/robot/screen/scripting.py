"""Editing the script. Text that is no script yet is kept as a draft."""

from collections.abc import Callable

import streamlit as st

from bncore.errors import Error
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import state, widgets
from bncore.toolkit.widgets.widgets import bound
from bncore.topics.robot import state as robot
from bncore.topics.robot.script import write

_DRAFT = "robot-draft"  # the script in use, and the text that could not replace it


def _use(text: str) -> None:
    scene = state.scene().robot
    try:
        state.update(robot=robot.with_script(scene, text))
        _discard()
    except Error:
        state.visit().scratch[_DRAFT] = scene.script, text


def _discard() -> None:
    state.visit().scratch.pop(_DRAFT, None)


def _draft() -> str:
    base, text = state.visit().scratch.get(_DRAFT, (None, ""))
    return str(text) if base == state.scene().robot.script else ""


def remind() -> None:
    """The reason is found afresh, as an edit to the world may have changed it."""
    if draft := _draft():
        why = _("Press “Apply” under “Edit script”.")
        try:
            robot.with_script(state.scene().robot, draft)
        except Error as error:
            why = say(error)
        widgets.alert("warning", _("Your edit is not in use. {why}").format(why=why))


def editor(close: Callable[[], None]) -> None:
    def apply() -> None:
        if _draft():
            _use(_draft())
        if not _draft():
            state.update(robot=robot.reset(state.scene().robot))
            close()

    scene, draft = state.scene().robot, _draft()
    text = draft or robot.script_text(scene, state.visit().language)
    bound(st.text_area, "robot-script", text, _use)(_("Script"), height=150)
    with st.container(horizontal=True):
        st.button(_("Apply"), type="primary", on_click=state.action(apply))
        if draft:
            st.button(_("Discard my edit"), on_click=state.action(_discard))
        if scene.driven is not None:
            keep = state.action(_use, write(robot.actions(scene)))
            st.button(_("Make my steps the script"), on_click=keep)
    st.caption(
        _(
            "Write one step a line, in English or Chinese: “sense red”, “move 2”, “move left "
            "1”, “down 1”, “stay”, “kidnap”, or “repeat 5: sense red, move 1”."
        )
    )

"""Editing the script. Text that is no script yet is kept as a draft."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from bncore.errors import Error
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import outputs, state
from bncore.toolkit.widgets.inputs import bound
from bncore.topics.robot import state as robot
from bncore.topics.robot.script import write
from bncore.topics.robot.topic import ROBOT


@dataclass
class _Draft:
    script: str = ""  # the one in use
    text: str = ""  # ... and what could not replace it


def _use(text: str) -> None:
    scene = state.part(ROBOT)
    try:
        state.set_part(ROBOT, robot.with_script(scene, text))
        _discard()
    except Error:
        draft = state.transient(_Draft)
        draft.script, draft.text = scene.script, text


def _discard() -> None:
    state.transient(_Draft).text = ""


def _draft() -> str:
    draft = state.transient(_Draft)
    return draft.text if draft.script == state.part(ROBOT).script else ""


def remind() -> None:
    """The reason is found afresh, as an edit to the world may have changed it."""
    if draft := _draft():
        why = _("Press “Apply” under “Edit script”.")
        try:
            robot.with_script(state.part(ROBOT), draft)
        except Error as error:
            why = say(error)
        outputs.alert("warning", _("Your edit is not in use. {why}").format(why=why))


def editor(close: Callable[[], None]) -> None:
    def apply() -> None:
        if _draft():
            _use(_draft())
        if not _draft():
            state.set_part(ROBOT, robot.reset(state.part(ROBOT)))
            close()

    scene, draft = state.part(ROBOT), _draft()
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

"""Choosing a world."""

import streamlit as st

from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import state
from bncore.toolkit.widgets.inputs import bound
from bncore.toolkit.widgets.stepper import stop_playing
from bncore.topics.robot import state as robot
from bncore.topics.robot.topic import ROBOT
from bncore.topics.robot.views.words import WORLDS

_OPEN, _ASIDE = "own", "aside"


def _choose(name: str) -> None:
    stop_playing()
    scene = state.part(ROBOT)
    if name != _OPEN:
        new = robot.with_own(scene) if name == _ASIDE else robot.with_preset(scene, name)
        state.open_part(ROBOT, new)


def menu() -> None:
    """The visitor's own world stays in the list beside the presets. Earlier ones are in My work."""
    scene = state.part(ROBOT)
    chosen = robot.preset_of(scene) or _OPEN
    names = {name: _(title) for name, title in WORLDS.items()}
    names |= {_OPEN: _("Your own world")} if chosen == _OPEN else {}
    if scene.aside:
        names[_ASIDE] = _("Your earlier world") if chosen == _OPEN else _("Your own world")
    bound(st.selectbox, "robot-preset", chosen, _choose)(
        _("World"), list(names), format_func=names.get, label_visibility="collapsed", width=210
    )

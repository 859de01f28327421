"""Choosing and editing the world.

The editors stand beside the picture. A popover would cover the cells, and Escape would close it
with whatever was being typed.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from bncore import limits
from bncore.errors import N_, Message
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.numbers import typed
from bncore.toolkit.widgets import state
from bncore.toolkit.widgets.inputs import bound, number_input
from bncore.toolkit.widgets.panel import panel
from bncore.topics.robot import edits
from bncore.topics.robot import state as robot
from bncore.topics.robot.screen import scripting
from bncore.topics.robot.state import RobotScene
from bncore.topics.robot.topic import ROBOT
from bncore.topics.robot.views import tables
from bncore.topics.robot.views.words import WORLDS, colour_name
from bncore.topics.robot.world import COLOURS, World

_OWN = "robot-own"


@dataclass
class _Editing:
    editor: str = ""
    own: dict[str, RobotScene] = dataclasses.field(default_factory=dict)


def edit_world(edit: Callable[..., World], *arguments: Any, **fields: Any) -> None:
    state.update(ROBOT, world=edit(state.part(ROBOT).world, *arguments, **fields))


def _setter(field: str, edit: Callable[..., World] = replace) -> Callable[[Any], None]:
    return lambda value: edit_world(edit, **{field: value})


def _own_worlds() -> dict[str, RobotScene]:
    """Each one that the visitor has left for another, and the open one if it is theirs."""
    scene = state.part(ROBOT)
    found: dict[str, RobotScene] = dict(state.transient(_Editing).own)
    if not robot.preset_of(scene):
        same = (n for n, s in found.items() if (s.world, s.script) == (scene.world, scene.script))
        found[next(same, f"{_OWN}-{len(found) + 1}")] = scene
    return found


def _choose(name: str) -> None:
    scene = state.part(ROBOT)
    own = state.transient(_Editing).own = _own_worlds()
    state.open_part(ROBOT, own[name] if name in own else robot.with_preset(scene, name))
    if not robot.preset_of(scene):
        kept = N_("Your own world stays in the list of worlds until you reload or close this tab.")
        state.notify("info", Message(kept))


def preset_menu() -> None:
    scene, own = state.part(ROBOT), _own_worlds()
    chosen = robot.preset_of(scene) or next(name for name in own if own[name] is scene)
    names = {name: _(title) for name, title in WORLDS.items()}
    for number, name in enumerate(own, 1):
        title = _("Your own world {number}") if number > 1 else _("Your own world")
        names[name] = title.format(number=number)
    bound(st.selectbox, "robot-preset", chosen, _choose)(
        _("World"),
        list(names),
        format_func=names.get,
        label_visibility="collapsed",
        width=210,
    )


def opened() -> str:
    """Which editor is on screen, if any."""
    visit = state.visit()
    return "" if visit.presenting else state.transient(_Editing).editor


def _open(name: str) -> None:
    state.transient(_Editing).editor = name


def switches() -> None:
    if state.visit().presenting:
        return
    buttons = [("world", _("Edit world"), "tune"), ("script", _("Edit script"), "edit_note")]
    for name, label, icon in buttons:
        on = opened() == name
        st.button(
            label,
            key=f"robot-edit-{name}",
            icon=f":material/{'close' if on else icon}:",
            on_click=state.action(_open, "" if on else name),
        )


def editor() -> None:
    close = partial(_open, "")
    with st.container(border=True, key="robot-editor"):
        if opened() == "script":
            scripting.editor(close)
            return
        titles = [_("Map"), _("Sensor and motion"), _("Start belief")]
        tabs = st.tabs(titles, key="robot-world-tab", on_change="rerun")
        for tab, draw in zip(tabs, (_map, _noise, _start), strict=True):
            if tab.open:
                with tab:
                    draw(state.part(ROBOT).world)
        st.button(_("Close"), on_click=state.action(close))


def _map(world: World) -> None:
    with st.container(horizontal=True):
        columns = bound(
            st.number_input, "robot-width", world.width, _setter("width", edits.resized)
        )
        columns(_("Cells in a row"), 1, limits.ROBOT_COLUMNS)
        rows = bound(
            st.number_input, "robot-height", world.height, _setter("height", edits.resized)
        )
        rows(_("Rows"), 1, limits.ROBOT_ROWS)
    names = {colour: escape.markdown(colour_name(colour)) for colour in COLOURS}
    palette = bound(
        st.pills, "robot-colours", list(world.colours), _setter("colours", edits.with_colours)
    )
    palette(_("Colours"), COLOURS, selection_mode="multi", format_func=names.get)
    walls = bound(
        st.toggle, "robot-walls", not world.wraps, lambda on: edit_world(replace, wraps=not on)
    )
    walls(_("Walls at the edges, in place of wrapping round"))
    st.caption(_("Click a cell in the picture to give it the next colour."))


def _noise(world: World) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field, label in [("hit", _("Weight of a matching cell")), ("miss", _("Of any other"))]:
            value = getattr(world, field)
            number_input(label, f"robot-{field}", value, _setter(field), probability=False)
    st.caption(_("Only the ratio of the sensor's weights matters. They need not sum to 1."))
    slips = [("short", _("One cell short")), ("far", _("One cell far")), ("stuck", _("No move"))]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field, label in slips:
            number_input(label, f"robot-{field}", getattr(world, field), _setter(field), width=110)
    rest = _("These are the chances of a slip. That leaves {chance} for landing as told.")
    st.caption(escape.markdown(rest.format(chance=typed(world.as_told))))


def _start(world: World) -> None:
    names = {-1: _("Anywhere, with equal chances")}
    names |= {
        cell: _("In cell {cell}").format(cell=world.label(cell)) for cell in range(world.size)
    }
    possible = [cell for cell, weight in enumerate(world.start) if weight]
    chosen = possible[0] if len(possible) == 1 else None if possible else -1

    def choose(cell: int | None) -> None:
        edit_world(edits.starting_in, None if cell == -1 else cell)

    bound(st.selectbox, f"robot-start-{world.height}-{world.width}", chosen, choose)(
        _("The robot starts"), list(names), format_func=names.get, placeholder=_("As weighed below")
    )
    on_edit = partial(edit_world, edits.with_start_weights)
    panel("robot-weights", tables.start_editor(world), on_edit=on_edit, subject=world.width)
    st.caption(_("Or type or paste a weight for each cell. They are scaled to sum to 1."))

"""Scenes that arrive from elsewhere: a link, a file, the server's own network, or saved work.

Each gets a new slot in the browser's storage, so the work that it displaces is still there.
"""

import logging
import os
import secrets
from dataclasses import dataclass, field
from functools import cache

import streamlit as st

from bncore import formats
from bncore.errors import N_, Error, Message
from bncore.model.network import Network
from bncore.shell import own_scene
from bncore.shell.topics import BLANK, first_scene
from bncore.toolkit.lessons import playing
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace import history, links, saves, stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.saves import Save
from bncore.toolkit.workspace.scene import Scene, opened
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.translated import translated


@dataclass(frozen=True)
class Slot:
    """A record in the browser's storage, and what it holds."""

    id: str
    save: Save
    shared: Shared


def _name() -> str:
    return secrets.token_hex(6)


@dataclass
class Tab:
    """Where this tab's scene came from, and where it is saved."""

    arrived: Scene = BLANK
    begun: bool = False
    slot: str = field(default_factory=_name)
    touched: bool = False
    edited: bool = False
    link: str = ""  # a fingerprint
    linked: Shared | None = None  # the link's content, until the browser has said what it holds
    link_shown: bool = False  # the address bar still shows the link
    back: Slot | None = None
    undo_aside: History = field(default_factory=History)  # that of `back`, while a lesson plays
    chosen_language: str = ""
    newcomer: bool = False  # came by no link, to a browser with no saved work


def tab() -> Tab:
    return state.transient(Tab)


@cache
def _start() -> Network | None:
    """The network of `bncore serve FILE`."""
    if path := os.environ.get("BNCORE_OPEN"):
        try:
            return formats.read_path(path).network
        except Error as error:  # it names a path on the server, so visitors do not see it
            logging.getLogger("bncore").error("BNCORE_OPEN: %s", error)
    return None


def start_key() -> str:
    network = _start()
    return "" if network is None else saves.key(network)


def started(scene: Scene) -> Scene:
    network = _start()
    return scene if network is None else opened(scene, network)


def with_shared(scene: Scene, shared: Shared) -> Scene:
    return translated(stored.applied(scene, shared), state.visit().language)


def in_lesson(scene: Scene) -> bool:
    return playing.course(scene).playing is not None


def scene_aside(back: Slot | None) -> Scene:
    """The visitor's own scene, while a lesson plays."""
    fresh = first_scene(state.visit().language)
    return with_shared(fresh, back.shared) if back else started(fresh)


def _present_slot() -> Slot:
    here = tab()
    shared = stored.taken(state.scene(), state.visit().page)
    return Slot(here.slot, Save("", touched=here.touched, edited=here.edited), shared)


def _new_slot(back: Slot | None) -> None:
    visit, old = state.visit(), tab()
    visit.transients[Tab] = Tab(
        visit.scene,
        begun=True,
        touched=True,
        link=old.link if st.context.is_embedded else "",  # a frame always reloads with its link
        link_shown=old.link_shown,
        back=back,
        chosen_language=old.chosen_language,
    )


def set_aside() -> None:
    """Before a lesson starts. From one lesson to the next, the way back stays as it is."""
    if not in_lesson(state.scene()):
        _new_slot(_present_slot())
        tab().undo_aside = state.visit().history


def leave_lesson() -> None:
    visit, here = state.visit(), tab()
    own = scene_aside(here.back)
    state.change(own_scene.after_lesson(own, visit.scene))
    steps = own_scene.undo_after_lesson(here.undo_aside, own, visit.scene)
    visit.history = history.mapped(steps, lambda scene: translated(scene, visit.language))
    visit.undo_point, visit.concealed = None, False
    here.back, here.undo_aside, here.touched, here.edited = None, History(), True, True


def open_scene(shared: Shared, *, way_back: bool = True) -> None:
    """Show another scene, on its own page, and leave the present one in its slot."""
    visit = state.visit()
    back = tab().back if in_lesson(visit.scene) else _present_slot()
    if in_lesson(visit.scene):
        leave_lesson()
    state.change(with_shared(visit.scene, shared))
    visit.concealed = shared.concealed
    _new_slot(back if way_back else None)
    state.go_to(shared.page)


def go_back() -> None:
    if back := tab().back:
        open_scene(back.shared, way_back=False)
        message = N_("This is your own work. Anything that you made since is under My work.")
        state.notify("success", Message(message))


def start_afresh() -> None:
    """The way out of a page that fails on what it has open."""
    page = state.visit().page
    names = stored.needed(page, state.scene())
    open_scene(stored.taken(first_scene(state.visit().language), page, names))


def choose_language(language: str) -> None:
    """An example's new names are no edit, so they are neither a step of undo nor a change."""
    visit, here = state.visit(), tab()
    visit.language = here.chosen_language = language
    visit.scene, here.arrived = (
        translated(visit.scene, language),
        translated(here.arrived, language),
    )
    visit.history = history.mapped(visit.history, lambda scene: translated(scene, language))


def note(here: Tab, scene: Scene) -> None:
    here.touched = here.touched or scene != here.arrived
    here.edited = (
        here.edited
        or scene.network != here.arrived.network
        or bool(history.changed_topics(here.arrived, scene))
    )


def note_changes() -> None:
    """After each run. Once the scene has moved on, the address must not pass for its link."""
    scene, here = state.scene(), tab()
    note(here, scene)
    if here.touched and here.link_shown and not st.context.is_embedded:
        here.link_shown = False
        for parameter in (links.PARAMETER, playing.PARAMETER):
            st.query_params.pop(parameter, None)

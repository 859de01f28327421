"""Scenes that arrive from elsewhere: a link, a file, the server's own network, or saved work.

Each gets a new slot in the browser's storage, so the work that it displaces is still there.
"""

import hashlib
import logging
import os
import secrets
from dataclasses import dataclass, field, replace
from functools import cache
from weakref import WeakValueDictionary

import msgspec
import streamlit as st

from bncore import formats
from bncore.errors import N_, Error, Message
from bncore.model.network import Network
from bncore.shell.topics import BLANK, first_scene
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace import history, links, own_work, saves, stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.own_work import OwnWork, Piece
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
    chosen_language: str = ""


_visits: WeakValueDictionary[str, state.Visit] = WeakValueDictionary()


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


def _started(scene: Scene) -> Scene:
    network = _start()
    return scene if network is None else opened(scene, network)


def begin() -> None:
    """A visit's first run: the browser's language, and what its address asks for."""
    visit = state.visit()
    if tab().begun:
        return
    token, locale = st.query_params.get(links.PARAMETER), st.context.locale or ""
    with visit.lock:
        if locale.lower().startswith("zh"):
            visit.language = "zh"
            visit.scene = translated(visit.scene, visit.language)
        visit.scene = _started(visit.scene)
        new = Tab(visit.scene, begun=True)
        if token is not None:
            with state.refusals():
                new.linked = links.read(token, BLANK)
                new.link, new.link_shown = hashlib.sha256(token.encode()).hexdigest()[:16], True
                visit.scene = new.arrived = _shown(visit.scene, new.linked)
                visit.concealed = new.linked.concealed
        visit.transients[Tab], _visits[visit.id] = new, visit


def _before_reload(saved: Slot) -> Slot:
    """The last click before a reload reaches the server, but its answer may not reach the browser.

    Streamlit keeps the earlier visit for two minutes, so take the scene and its Undo from there.
    """
    visit, earlier = state.visit(), _visits.pop(saved.save.visit, None)
    if earlier is None or earlier is visit or not earlier.lock.acquire(timeout=1):
        return saved
    try:
        visit.history, visit.changes = earlier.history, list(earlier.changes)
        visit.transients[OwnWork] = earlier.transients.get(OwnWork, OwnWork())
        was: Tab = earlier.transients[Tab]
        _note(was, earlier.scene)
        save = msgspec.structs.replace(
            saved.save, touched=was.touched, edited=was.edited, opening=earlier.scene.opening
        )
        shared = stored.taken(earlier.scene, earlier.page, hide=earlier.concealed)
        return Slot(was.slot, save, shared)
    finally:
        earlier.lock.release()


def _shown(scene: Scene, shared: Shared) -> Scene:
    return translated(stored.applied(scene, shared), state.visit().language)


def resume(saved: Slot | None, back: Slot | None, *, mine: bool, continuing: bool) -> None:
    """Take up what the browser holds.

    `mine` says that the slot is this tab's own. `continuing` says that the tab was reloaded or the
    server restarted, so a link that is still in the address was not followed afresh.
    """
    visit, here = state.visit(), tab()
    fresh, visit.history = first_scene(visit.language), History()
    if saved and mine:
        pieces = {id_: Piece(digest) for id_, digest in saved.save.pieces.items()}
        visit.transients[OwnWork] = OwnWork(pieces)
        saved = _before_reload(saved) if continuing else saved
    own = _shown(fresh, saved.shared) if saved else fresh
    linked, here.linked = here.linked, None
    same_link = saved is not None and mine and saved.save.link == here.link
    if saved and same_link and (continuing or not saved.save.touched):
        linked = None
    restarted = not (saved and mine and saved.save.start == start_key())
    scene = _started(own) if restarted else own
    visit.scene = here.arrived = _shown(scene, linked) if linked else scene
    if saved is None:
        return
    if linked or visit.scene != own:
        visit.history = History()
        # From one link to the next, the way back still leads to the visitor's own work.
        here.back = back if back and not saved.save.edited else saved
    elif mine:
        visit.scene = here.arrived = replace(visit.scene, opening=saved.save.opening)
        here.slot, here.back, here.link = saved.id, back, saved.save.link
        here.touched, here.edited = saved.save.touched, saved.save.edited
        visit.presenting, visit.concealed = saved.save.presenting, saved.shared.concealed
    elif not saved.save.edited:
        here.back = back
    if here.back and _shown(fresh, here.back.shared) in (fresh, visit.scene):
        here.back = None
    work = state.transient(OwnWork)
    if not visit.changes:
        work.open.clear()
        own_work.take_up(work, visit.scene)


def _present_slot() -> Slot:
    here = tab()
    shared = stored.taken(state.scene(), state.visit().page)
    return Slot(here.slot, Save("", touched=here.touched, edited=here.edited), shared)


def open_scene(shared: Shared, *, way_back: bool = True) -> None:
    """Show another scene, on its own page, and leave the present one in its slot."""
    visit, old = state.visit(), tab()
    back = _present_slot() if way_back else None
    state.change(_shown(visit.scene, shared))
    visit.concealed = shared.concealed
    new = Tab(
        visit.scene,
        begun=True,
        touched=True,
        link=old.link if st.context.is_embedded else "",  # a frame always reloads with its link
        link_shown=old.link_shown,
        back=back,
        chosen_language=old.chosen_language,
    )
    visit.transients[Tab] = new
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


def _note(here: Tab, scene: Scene) -> None:
    here.touched = here.touched or scene != here.arrived
    here.edited = (
        here.edited
        or scene.network != here.arrived.network
        or bool(history.changed_topics(here.arrived, scene))
    )


def note_changes() -> None:
    """After each run. Once the scene has moved on, the address must not pass for its link."""
    scene, here = state.scene(), tab()
    _note(here, scene)
    if here.touched and here.link_shown and not st.context.is_embedded:
        here.link_shown = False
        st.query_params.pop(links.PARAMETER, None)

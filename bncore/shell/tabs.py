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
from bncore.shell import own_scene
from bncore.shell.topics import BLANK, first_scene
from bncore.toolkit.lessons import playing
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace import history, links, own_work, saves, stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.own_work import OwnWork, Piece
from bncore.toolkit.workspace.saves import Save
from bncore.toolkit.workspace.scene import Scene, opened
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.topic import HOME
from bncore.toolkit.workspace.translated import translated
from bncore.topics.course import catalogue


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


def _linked(token: str | None, name: str) -> Shared:
    """What a link holds, or else the start of the lesson that it names."""
    if token is not None:
        return links.read(token, BLANK)
    shared = playing.at_step(playing.Playing(catalogue.named(name, BLANK), name), BLANK)
    state.go_to(shared.page)
    return shared


def begin() -> None:
    """A visit's first run: the browser's language, and what its address asks for."""
    visit = state.visit()
    if tab().begun:
        return
    token, locale = st.query_params.get(links.PARAMETER), st.context.locale or ""
    name = st.query_params.get(playing.PARAMETER, "")
    with visit.lock:
        if locale.lower().startswith("zh"):
            visit.language = "zh"
            visit.scene = translated(visit.scene, visit.language)
        visit.scene = _started(visit.scene)
        new = Tab(visit.scene, begun=True, newcomer=token is None and not name)
        if not new.newcomer:
            with state.refusals():
                new.linked, new.link_shown = _linked(token, name), True
                new.link = hashlib.sha256((token or name).encode()).hexdigest()[:16]
                visit.scene = new.arrived = _shown(visit.scene, new.linked)
                visit.concealed = new.linked.concealed
        visit.transients[Tab], _visits[visit.id] = new, visit


def _before_reload(saved: Slot, back: Slot | None) -> tuple[Slot, Slot | None]:
    """The last click before a reload reaches the server, but its answer may not reach the browser.

    Streamlit keeps the earlier visit for two minutes, so take the scene and its Undo from there.
    """
    visit, earlier = state.visit(), _visits.pop(saved.save.visit, None)
    if earlier is None or earlier is visit or not earlier.lock.acquire(timeout=1):
        return saved, back
    try:
        visit.history, visit.changes = earlier.history, list(earlier.changes)
        visit.transients[OwnWork] = earlier.transients.get(OwnWork, OwnWork())
        was: Tab = earlier.transients[Tab]
        _note(was, earlier.scene)
        save = msgspec.structs.replace(
            saved.save, touched=was.touched, edited=was.edited, opening=earlier.scene.opening
        )
        shared = stored.taken(earlier.scene, earlier.page, hide=earlier.concealed)
        tab().undo_aside = was.undo_aside
        return Slot(was.slot, save, shared), was.back
    finally:
        earlier.lock.release()


def _shown(scene: Scene, shared: Shared) -> Scene:
    return translated(stored.applied(scene, shared), state.visit().language)


def _in_lesson(scene: Scene) -> bool:
    return playing.course(scene).playing is not None


def _own(back: Slot | None) -> Scene:
    """The visitor's own scene, while a lesson plays."""
    fresh = first_scene(state.visit().language)
    return _shown(fresh, back.shared) if back else _started(fresh)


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
        saved, back = _before_reload(saved, back) if continuing else (saved, back)
    here.newcomer = here.newcomer and not (saved and saved.save.touched)
    own = _shown(fresh, saved.shared) if saved else fresh
    linked, here.linked = here.linked, None
    same_link = saved is not None and mine and saved.save.link == here.link
    if saved and same_link and (continuing or not saved.save.touched):
        linked = None
    restarted = not (saved and mine and saved.save.start == start_key())
    if _in_lesson(own) and (linked or (restarted and start_key())):
        own, saved, mine = own_scene.after_lesson(_own(back), own), back, False
        here.touched = True  # so that the records in it are what the next tab finds
    elif saved and _in_lesson(own) and (visit.page == HOME or st.context.is_embedded):
        state.go_to(saved.shared.page)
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
    elif _in_lesson(own):
        here.back, visit.concealed = back, saved.shared.concealed
    elif not saved.save.edited:
        here.back = back
    pointless = here.back and _shown(fresh, here.back.shared) in (fresh, visit.scene)
    if pointless and not _in_lesson(visit.scene):
        here.back = None
    work = state.transient(OwnWork)
    if not visit.changes:
        work.open.clear()
        own_work.take_up(work, visit.scene)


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
    if not _in_lesson(state.scene()):
        _new_slot(_present_slot())
        tab().undo_aside = state.visit().history


def leave_lesson() -> None:
    visit, here = state.visit(), tab()
    own = _own(here.back)
    state.change(own_scene.after_lesson(own, visit.scene))
    steps = own_scene.undo_after_lesson(here.undo_aside, own, visit.scene)
    visit.history = history.mapped(steps, lambda scene: translated(scene, visit.language))
    visit.undo_point, visit.concealed = None, False
    here.back, here.undo_aside, here.touched, here.edited = None, History(), True, True


def open_scene(shared: Shared, *, way_back: bool = True) -> None:
    """Show another scene, on its own page, and leave the present one in its slot."""
    visit = state.visit()
    back = tab().back if _in_lesson(visit.scene) else _present_slot()
    if _in_lesson(visit.scene):
        leave_lesson()
    state.change(_shown(visit.scene, shared))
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
        for parameter in (links.PARAMETER, playing.PARAMETER):
            st.query_params.pop(parameter, None)

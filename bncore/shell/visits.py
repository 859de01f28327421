"""The start of a visit: what its address asks for, and then what its browser has saved."""

import hashlib
from dataclasses import replace
from weakref import WeakValueDictionary

import msgspec
import streamlit as st

from bncore.shell import own_scene
from bncore.shell.tabs import (
    Slot,
    Tab,
    in_lesson,
    note,
    scene_aside,
    start_key,
    started,
    tab,
    with_shared,
)
from bncore.shell.topics import BLANK, first_scene
from bncore.toolkit.lessons import playing
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace import links, own_work, stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.own_work import OwnWork, Piece
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.topic import HOME
from bncore.toolkit.workspace.translated import translated
from bncore.topics.course import catalogue

_visits: WeakValueDictionary[str, state.Visit] = WeakValueDictionary()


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
        visit.scene = started(visit.scene)
        new = Tab(visit.scene, begun=True, newcomer=token is None and not name)
        if not new.newcomer:
            with state.refusals():
                new.linked, new.link_shown = _linked(token, name), True
                new.link = hashlib.sha256((token or name).encode()).hexdigest()[:16]
                visit.scene = new.arrived = with_shared(visit.scene, new.linked)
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
        note(was, earlier.scene)
        save = msgspec.structs.replace(
            saved.save,
            link=was.link,
            touched=was.touched,
            edited=was.edited,
            opening=earlier.scene.opening,
        )
        shared = stored.taken(earlier.scene, earlier.page, hide=earlier.concealed)
        tab().undo_aside = was.undo_aside
        return Slot(was.slot, save, shared), was.back
    finally:
        earlier.lock.release()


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
    own = with_shared(fresh, saved.shared) if saved else fresh
    linked, here.linked = here.linked, None
    same_link = saved is not None and mine and saved.save.link == here.link
    if saved and same_link and (continuing or not saved.save.touched):
        linked = None
    restarted = not (saved and mine and saved.save.start == start_key())
    if in_lesson(own) and (linked or (restarted and start_key())):
        own, saved, mine = own_scene.after_lesson(scene_aside(back), own), back, False
        here.touched = True  # so that the records in it are what the next tab finds
    elif saved and in_lesson(own) and (visit.page == HOME or st.context.is_embedded):
        state.go_to(saved.shared.page)
    scene = started(own) if restarted else own
    visit.scene = here.arrived = with_shared(scene, linked) if linked else scene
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
    elif in_lesson(own):
        here.back, visit.concealed = back, saved.shared.concealed
    elif not saved.save.edited:
        here.back = back
    pointless = here.back and with_shared(fresh, here.back.shared) in (fresh, visit.scene)
    if pointless and not in_lesson(visit.scene):
        here.back = None
    work = state.transient(OwnWork)
    if not visit.changes:
        work.open.clear()
        own_work.take_up(work, visit.scene)

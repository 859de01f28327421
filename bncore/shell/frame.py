"""The frame round every page: navigation, the top bar, styles, notices and autosave."""

import copy
import gc
import json
import logging
import re
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from bncore.errors import Error
from bncore.model.gaussian import Continuous
from bncore.shell import autosave, my_work, player, topbar, welcome
from bncore.shell.topics import TOPICS, first_scene
from bncore.toolkit.documents import i18n
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.runtime import internals, jobs
from bncore.toolkit.widgets import answers, downloads, head, outputs, state
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.topic import CLASS, CORE, HOME, Topic

# Drawn here, because Streamlit would fetch a Material icon from Google.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="#3b7ff0" stroke="#3b7ff0">'
    '<path d="M7 7 16 25 25 7" fill="none" stroke-width="3"/><circle cx="7" cy="7" r="5"/>'
    '<circle cx="25" cy="7" r="5"/><circle cx="16" cy="25" r="5"/></svg>'
)
_SHEETS = (
    "toolkit/widgets/widgets.css",
    "toolkit/drawing/canvas.css",
    "toolkit/documents/document.css",
    "toolkit/tables/grid.css",
    "toolkit/particles/style.css",
    "toolkit/driving/style.css",
    "shell/shell.css",
)
_SWEEP_SECONDS = 60
_inside: ContextVar[bool] = ContextVar("inside", default=False)
_swept = time.monotonic()
# A collection stops every visitor. So skip the modules loaded so far, and collect less eagerly.
gc.freeze()
gc.set_threshold(20_000)


def enter() -> None:
    """Each page's first line: without `launch`, a server's first visit to a page skips app.py."""
    if not _inside.get():
        _route()


def _route() -> None:
    """Start again in app.py, with our own navigation.

    Until then a fresh server routes by the pages/ folder, and its widgets get other ids than in
    the next run, so that the first click would be lost.
    """
    st.session_state["routed"] = True
    _navigation()
    st.rerun()


@cache
def _pages(_beside: str | None, _language: str) -> dict[str, list[Page]]:
    """Making one looks at the disk, which for a dozen would be 4% of every click."""
    pages: dict[str, list[Page]] = {CORE: []}
    for topic in TOPICS:
        path, first = f"pages/{topic.address}.py", topic.address == HOME
        page = st.Page(path, title=_(topic.title), default=first)
        pages.setdefault(topic.section and _(topic.section), []).append(page)
    return pages


def _navigation() -> Page:
    pages = _pages(internals.main_script(), i18n.language.get())
    return copy.copy(st.navigation(pages, position="top"))  # a page can be run only once


def run() -> None:
    internals.install()
    with internals.reuse.elements(), jobs.page():
        _frame()


def _frame() -> None:
    if not (internals.startup.has_own_routing() or "routed" in st.session_state):
        _route()
    if "visit" not in st.session_state:
        st.session_state["visit"] = state.Visit(first_scene())
    autosave.begin()
    visit, page = state.visit(), _navigation()  # in this order, which takes up the language
    state.apply_typed()  # on the page that it was typed on
    player.start_if_asked()
    visit.page, wanted = page.url_path or HOME, visit.wanted_page
    if wanted not in ("", visit.page):
        internals.sending.release()  # until it hears, the browser's clicks ask for the old page
        st.switch_page(f"pages/{wanted}.py")
    visit.wanted_page, visit.typing = "", {}
    title = _(visit.scene.topic(visit.page).title)
    st.set_page_config(f"{title} · Bayes Workbench", _ICON, layout="wide")
    state.transient(answers.Drawn).count = 0
    internals.style(_styles(visit.scene.topic(visit.page), in_lesson=player.playing() is not None))
    internals.style(_visit_styles())
    # In this order on the page, so that nothing moves when the page's length changes.
    bar, body, keeper = st.container(key="top"), st.container(key="page"), st.container(key="keep")
    with bar:
        _guarded(topbar.show)
    with body, st.container(key="strip"):
        _guarded(_strip)
    token = _inside.set(True)
    try:
        with body, st.container(key=f"page-{visit.page}"):
            if not _guarded(page.run):
                _ways_out()
            head.finish()
    finally:
        _inside.reset(token)
    with keeper:
        _guarded(autosave.keep)
        _guarded(downloads.deliver)
    _notices()
    _sweep()
    if visit.wanted_page:  # asked for while the page was being drawn
        st.rerun()


def _strip() -> None:
    if playing := player.playing():
        player.show(playing)
    elif welcome.wanted():
        welcome.show()
    else:
        my_work.reminder()


def _guarded(draw: Callable[[], None]) -> bool:
    """Whether it was drawn. The traceback of a fault goes to the server's log alone."""
    try:
        draw()
    except Continuous as refusal:  # the page is sound, and what it has open needs no way out
        outputs.alert("warning", refusal)
        return True
    except Error as error:
        outputs.alert("error", error)
    except Exception:
        logging.getLogger("bncore").exception("A page could not be drawn")
        outputs.alert("error", state.FAULT)
    else:
        return True
    return False


def _start_afresh() -> None:
    """The way out of a page that fails on what it has open."""
    visit = state.visit()
    names = stored.needed(visit.page, visit.scene)
    state.change(visit.with_shared(stored.taken(first_scene(), visit.page, names)))


def _ways_out() -> None:
    with st.container(horizontal=True):
        st.button(_("Try again"), icon=":material/refresh:", on_click=jobs.retry)
        afresh = state.action(_start_afresh)
        st.button(_("Start this page afresh"), icon=":material/restart_alt:", on_click=afresh)


@cache
def _styles(topic: Topic[Any], *, in_lesson: bool) -> str:
    """Only this topic's own, since every `:has()` rule makes the browser restyle more."""
    sheets = [
        *_SHEETS,
        *(["toolkit/lessons/captions.css"] if in_lesson or topic.section == CLASS else []),
        *(["shell/lesson.css"] if in_lesson else []),
        *([f"topics/{topic.address}/{topic.stylesheet}"] if topic.stylesheet else []),
    ]
    text = "".join(files("bncore").joinpath(sheet).read_text(encoding="utf-8") for sheet in sheets)
    # On one line and without comments, since it is hashed at every run.
    return (
        "<style>"
        + re.sub(r"(?s)(?:/\*.*?\*/|\s)+", " ", internals.with_selectors(text))
        + "</style>"
    )


def _visit_styles() -> str:
    label = json.dumps(_("Pages"), ensure_ascii=False)
    return f"<style>:root {{ --bn-pages: {label}; }} {autosave.curtain()}</style>"


def _notices() -> None:
    notices = state.visit().notices
    if notices:
        with st.container(key="notices", horizontal=True, vertical_alignment="center", wrap=False):
            with st.container(gap="xsmall"):
                for kind, message in notices:
                    outputs.alert("info" if kind == "changed" else kind, message)
            if any(kind == "changed" for kind, _message in notices):
                st.button(_("Undo"), key="notice-undo", on_click=state.action(state.undo))
            st.button(_("Dismiss"), type="tertiary", on_click=notices.clear)


def _sweep() -> None:
    """Python counts objects, not bytes, so a few old cycles could hold large tables for hours."""
    global _swept
    if time.monotonic() - _swept > _SWEEP_SECONDS:
        _swept = time.monotonic()
        gc.collect()

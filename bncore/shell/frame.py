"""The frame round every page: navigation, the top bar, styles, notices and autosave."""

import gc
import json
import logging
import re
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import Page

from bncore.errors import N_, Error
from bncore.shell import autosave, tabs, topbar
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import state, widgets, work

PAGES = {
    "network": N_("Network"),
    "inference": N_("Inference"),
    "robot": N_("Robot"),
    "bayes": N_("Bayes' rule"),
    "joint": N_("Joint table"),
    "independence": N_("Independence"),
    "practice": N_("Practice"),
}
# Drawn here, because Streamlit would fetch a Material icon from Google.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="#3b7ff0" stroke="#3b7ff0">'
    '<path d="M7 7 16 25 25 7" fill="none" stroke-width="3"/><circle cx="7" cy="7" r="5"/>'
    '<circle cx="25" cy="7" r="5"/><circle cx="16" cy="25" r="5"/></svg>'
)
_CORE_SHEETS = (
    "toolkit/widgets/widgets.css",
    "toolkit/drawing/canvas.css",
    "toolkit/documents/document.css",
    "shell/shell.css",
)
_TOPIC_SHEETS = [f"topics/{name}/style.css" for name in ("inference", "bayes", "practice", "robot")]
_HEAVY_NODES = 2_000
_SWEEP_SECONDS = 60
_inside: ContextVar[bool] = ContextVar("inside", default=False)
_swept = time.monotonic()
# A collection stops every visitor. So skip the modules loaded so far, and collect less eagerly.
gc.freeze()
gc.set_threshold(20_000)


def enter() -> None:
    """Each page's first line: a fresh server's first visit to a page skips app.py."""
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


def _navigation() -> Page:
    pages = [
        st.Page(f"pages/{name}.py", title=_(title), default=name == "network")
        for name, title in PAGES.items()
    ]
    return st.navigation(pages, position="top")


def run() -> None:
    with work.light():
        _frame()


def _frame() -> None:
    if "routed" not in st.session_state:
        _route()
    st.set_page_config("Bayes Workbench", _ICON, layout="wide")
    tabs.begin()
    state.visit()  # takes up the language that the visit began in
    page, tab = _navigation(), tabs.tab()
    tab.page = page.url_path or "network"
    wanted, tab.wanted_page = tab.wanted_page, ""
    if wanted not in ("", tab.page):
        st.switch_page(f"pages/{wanted}.py")
    st.html(_styles(tab.page == "network"))
    st.html(_visit_styles())
    # In this order on the page, so that nothing moves when the page's length changes.
    bar, body, keeper = st.container(key="top"), st.container(key="page"), st.container(key="keep")
    with bar:
        _guarded(lambda: topbar.show({name: _(title) for name, title in PAGES.items()}))
    token = _inside.set(True)
    try:
        with body:
            if not _guarded(lambda: _in_turn(page.run)):
                _ways_out()
    finally:
        _inside.reset(token)
    with keeper:
        _guarded(autosave.keep)
    _notices()
    _sweep()


def _guarded(draw: Callable[[], None]) -> bool:
    """Whether it was drawn. The traceback of a fault goes to the server's log alone."""
    try:
        draw()
    except Error as error:
        widgets.alert("error", error)
    except Exception:
        logging.getLogger("bncore").exception("A page could not be drawn")
        widgets.alert("error", state.FAULT)
    else:
        return True
    return False


def _in_turn(draw: Callable[[], None]) -> None:
    """Merely listing a very large network's nodes is heavy work."""
    with work.heavy(len(state.scene().network) > _HEAVY_NODES):
        draw()


def _ways_out() -> None:
    with st.container(horizontal=True):
        st.button(_("Try again"), icon=":material/refresh:")
        if state.visit().history.past:
            undo = state.action(state.undo)
            st.button(_("Undo the last change"), icon=":material/undo:", on_click=undo)
        afresh = state.action(tabs.start_afresh)
        st.button(_("Start this page afresh"), icon=":material/restart_alt:", on_click=afresh)


@cache
def _styles(core_only: bool) -> str:
    """Some `:has()` rules of the other pages make a browser restyle the canvas at every click."""
    sheets = [*_CORE_SHEETS, *([] if core_only else _TOPIC_SHEETS)]
    text = "".join(files("bncore").joinpath(sheet).read_text(encoding="utf-8") for sheet in sheets)
    # On one line and without comments, since Streamlit scans it at every run.
    return "<style>" + re.sub(r"(?s)(?:/\*.*?\*/|\s)+", " ", text) + "</style>"


def _visit_styles() -> str:
    label = json.dumps(_("Pages"), ensure_ascii=False)
    return f"<style>:root {{ --bn-pages: {label}; }} {autosave.curtain()}</style>"


def _notices() -> None:
    notices = state.visit().notices
    if notices:
        with st.container(key="notices", horizontal=True, vertical_alignment="center", wrap=False):
            with st.container(gap="xsmall"):
                for kind, message in notices:
                    widgets.alert(kind, message)
            st.button(_("Dismiss"), type="tertiary", on_click=notices.clear)


def _sweep() -> None:
    """Python counts objects, not bytes, so a few old cycles could hold large tables for hours."""
    global _swept
    if time.monotonic() - _swept > _SWEEP_SECONDS:
        _swept = time.monotonic()
        gc.collect()

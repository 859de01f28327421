"""All that the app takes from Streamlit's insides. Check each when changing its version."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.cursor import LockedCursor
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.RootContainer_pb2 import RootContainer
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import RerunException, StopException, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bncore.toolkit.runtime.internals import ordering, reuse, sending, startup
from bncore.toolkit.runtime.internals.patches import install

__all__ = ["install", "ordering", "reuse", "sending", "startup"]

# Streamlit's elements. Style sheets and scripts select one as `:--slider`.
TEST_IDS = {
    "app": "stApp",
    "column": "stColumn",
    "element-container": "stElementContainer",
    "element-toolbar": "stElementToolbar",
    "expand-sidebar-button": "stExpandSidebarButton",
    "file-chips": "stFileChips",
    "file-uploader": "stFileUploader",
    "file-uploader-dropzone": "stFileUploaderDropzone",
    "file-uploader-dropzone-instructions": "stFileUploaderDropzoneInstructions",
    "horizontal-block": "stHorizontalBlock",
    "icon": "stIconMaterial",
    "input-instructions": "InputInstructions",
    "layout-wrapper": "stLayoutWrapper",
    "main": "stMain",
    "main-block-container": "stMainBlockContainer",
    "main-menu-button": "stMainMenuButton",
    "markdown-container": "stMarkdownContainer",
    "multi-select": "stMultiSelect",
    "number-input": "stNumberInput",
    "plotly-chart": "stPlotlyChart",
    "popover": "stPopover",
    "popover-body": "stPopoverBody",
    "selectbox": "stSelectbox",
    "sidebar": "stSidebar",
    "sidebar-collapse-button": "stSidebarCollapseButton",
    "sidebar-nav-link": "stSidebarNavLink",
    "slider": "stSlider",
    "slider-thumb-value": "stSliderThumbValue",
    "slider-tick-bar": "stSliderTickBar",
    "status-widget": "stStatusWidget",
    "text": "stText",
    "text-input": "stTextInput",
    "top-nav": "stTopNav",
    "top-nav-link": "stTopNavLink",
    "top-nav-section": "stTopNavSection",
    "vertical-block": "stVerticalBlock",
}
# The attribute that says whether the browser is connected.
CONNECTION_STATE = "data-test-connection-state"
# And whether it has been told that the script is running, which is selected as `:--running`.
SCRIPT_STATE = "data-test-script-state"


def with_selectors(source: str) -> str:
    """
    >>> with_selectors(":--slider > p")
    '[data-testid=stSlider] > p'
    """
    source = source.replace(":--running", f"[{SCRIPT_STATE}=running]")
    cut_off = f"[{CONNECTION_STATE}]:not([{CONNECTION_STATE}=CONNECTED])"
    source = source.replace(":--disconnected", cut_off)
    return re.sub(r":--([a-z-]+)", lambda name: f"[data-testid={TEST_IDS[name[1]]}]", source)


def session_id() -> str | None:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else None


def main_script() -> str | None:
    context = get_script_run_ctx(suppress_warning=True)
    return context.main_script_path if context else None


def widget_value(key: str, default: Any = None) -> Any:
    """Like `st.session_state.get`, which lets a newer click stop this one half way."""
    context = get_script_run_ctx(suppress_warning=True)
    if context is None:
        return default
    with context.session_state._lock:
        try:
            return context.session_state._state[key]
        except KeyError:
            return default


def forget_widget(key: str) -> None:
    """Streamlit would keep a replaced widget's options and callback until the session ends."""
    if context := get_script_run_ctx(suppress_warning=True):
        known = context.session_state._state._new_widget_state.widget_metadata
        for id_ in list(known):
            if id_.endswith(f"-{key}"):
                known.pop(id_, None)


def _listed(key: str) -> dict[str, Any]:
    value = widget_value(key) or []
    return {file.file_id: file for file in (value if isinstance(value, list) else [value])}


def uploads(key: str) -> list[str]:
    """The ids of the files that an upload box lists, whether or not they are still held."""
    return list(_listed(key))


def _stored() -> tuple[MemoryUploadedFileManager, str]:
    context = get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    return context.uploaded_file_mgr, context.session_id


def take_upload(key: str, upload: str) -> tuple[str, bytes] | None:
    """Its name and content, once: Streamlit would keep it until the session ends."""
    file, (store, session) = _listed(key).get(upload), _stored()
    if not isinstance(file, UploadedFile):
        return None
    content = file.getvalue()
    file.truncate(0)  # the widget's value lasts until the next click
    store.remove_file(session, upload)
    return file.name, content


def trim_uploads(most: int) -> None:
    """Drop the oldest files that no box has read, as when a page was left while they came."""
    store, session = _stored()
    for file in reversed(list(store.file_storage.get(session, {}).values())):
        if (most := most - len(file.data)) < 0:
            store.remove_file(session, file.file_id)


def first_place() -> DeltaGenerator:
    """That of the page's first element, so that a callback can draw without moving the rest."""
    return DeltaGenerator(RootContainer.MAIN, LockedCursor(RootContainer.MAIN))


@contextmanager
def carrying_on() -> Iterator[None]:
    """A newer click ends this block only, and the run at its next use of Streamlit."""
    try:
        yield
    except StopException:
        pass  # the request to stop stands
    except RerunException as newer:
        if (context := get_script_run_ctx()) and context.script_requests:
            context.script_requests.request_rerun(newer.rerun_data)


def style(sheet: str) -> None:
    """`st.html` would put it in the same place, but by a way that `reuse` cannot follow."""
    st._event.html(sheet)

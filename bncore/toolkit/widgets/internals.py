"""All that the app takes from Streamlit's insides. Check each when changing its version."""

from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit.components.v2.bidi_component import serialization
from streamlit.elements import html
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bncore import limits

# An upload may be private cases, so it stays in memory; Starlette would spool it to disk.
MultiPartParser.spool_max_size = 2 * limits.FILE_BYTES
# Our components are sent plain JSON. Looking in it for data frames would import pandas: 60 MB.
serialization.is_dataframe_like = lambda _value: False  # type: ignore[attr-defined,assignment]
# Streamlit would search our style sheets with three patterns at every click: 6% of its time.
html.clean_text = str  # type: ignore[attr-defined,assignment]
html._html_only_style_tags = lambda html_content: (
    html_content.startswith("<style>") and html_content.endswith("</style>")
)


def session_id() -> str | None:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else None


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

"""Buttons that download cases. A file is made on the click, and only in memory."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from bncore.toolkit.documents import i18n
from bncore.toolkit.widgets import jobs


def button(label: str, name: str, make: Callable[[], bytes], heavy: bool, **options: Any) -> None:
    st.download_button(
        label,
        partial(_made, make, heavy, i18n.language.get()),
        name,
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
        **options,
    )


def _made(make: Callable[[], bytes], heavy: bool, language: str) -> bytes:
    """Streamlit calls this in a thread that knows nothing of the visitor."""
    with i18n.speaking(language):
        return jobs.run(None, make, heavy=heavy)

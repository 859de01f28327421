"""Undo for a page's own part of the scene, which the network's history does not cover."""

from collections import deque

import streamlit as st

from bncore import limits
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import state


def _past(part: str) -> deque[dict[str, object]]:
    empty: deque[dict[str, object]] = deque(maxlen=limits.UNDO_STEPS)
    past: deque[dict[str, object]] = state.visit().scratch.setdefault(f"undo-{part}", empty)
    return past


def remember(part: str, **fields: object) -> None:
    """Record an edit, by the values that undoing it gives back to these fields."""
    _past(part).append(fields)


def button(part: str) -> None:
    def undo() -> None:
        if past := _past(part):  # a second click can arrive before the button is disabled
            state.update(part, **past.pop())

    st.button(
        _("Undo"),
        key=f"undo-{part}",
        icon=":material/undo:",
        on_click=state.action(undo),
        disabled=not _past(part),
    )

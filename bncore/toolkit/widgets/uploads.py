"""The one upload box. It lets go of a file at once, so only what was read stays in memory."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.toolkit.runtime import internals
from bncore.toolkit.widgets import state

T = TypeVar("T")


@dataclass
class _Boxes:
    emptied: Counter[str] = field(default_factory=Counter)  # a new key empties a box
    taken: dict[str, dict[str, Any]] = field(default_factory=dict)  # by box, then by upload


def _read(key: str, upload: str, take: Callable[[str, bytes], T]) -> T | None:
    """A refusal stops no other file."""
    try:
        if (file := internals.take_upload(key, upload)) is None:
            template = N_("A file was not read. Add it again, and at most {limit} MB at once.")
            raise TooLarge(template, limit=limits.UNREAD_BYTES // 2**20)
        return take(*file)
    except Error as refusal:
        state.notify("error", refusal.message)
        return None


def box(
    label: str,
    key: str,
    take: Callable[[str, bytes], T],
    take_back: Callable[[T], object] | None = None,
    **options: Any,
) -> None:
    """Passes the name and content of each file to `take`, as an action.

    The box then empties, so that the same file can be chosen again. With `take_back` it accepts
    several and goes on listing them, since emptying would drop those still on their way. When one
    is crossed off, `take_back` gets what `take` returned for it.
    """
    boxes = state.transient(_Boxes)
    live, taken = f"{key}-{boxes.emptied[key]}", boxes.taken.setdefault(key, {})

    def follow() -> None:
        listed = internals.uploads(live)
        for gone in taken.keys() - set(listed):
            if (made := taken.pop(gone)) is not None and take_back:
                take_back(made)
        for upload in listed:
            if upload not in taken:  # every click lists it, until the box is drawn again
                if not take_back:
                    empty(key)
                taken[upload] = _read(live, upload, take)

    act = state.action(follow)

    def changed() -> None:
        """To Streamlit, letting go of a file is a change too."""
        if set(internals.uploads(live)) != taken.keys():
            act()

    several, most = take_back is not None, limits.FILE_BYTES // 2**20
    options |= {"accept_multiple_files": several, "max_upload_size": most}
    st.file_uploader(label, key=live, on_change=state.callback(changed), **options)
    if not internals.uploads(live):
        taken.clear()  # another page empties the box, which takes nothing back
    internals.trim_uploads(limits.UNREAD_BYTES)


def empty(key: str) -> None:
    boxes = state.transient(_Boxes)
    boxes.emptied[key] += 1
    boxes.taken.pop(key, None)

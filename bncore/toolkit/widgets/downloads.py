"""A download that an ordinary button starts, so that text typed just before the click counts.

`st.download_button` fixes its file when it is drawn, and loses a click that comes with a change.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bncore.errors import Error
from bncore.toolkit.widgets import components, jobs, outputs, state


@dataclass(frozen=True)
class _File:
    name: str
    mime: str
    make: Callable[[], str]


@dataclass
class _Waiting:
    files: dict[str, _File] = field(default_factory=dict)  # until the browser has them


def start(name: str, mime: str, make: Callable[[], str]) -> None:
    """For a button's action. `make` is pickled to a worker. A double click gives one file."""
    files = state.transient(_Waiting).files
    if all(file.name != name for file in files.values()):
        files[secrets.token_hex(8)] = _File(name, mime, make)


def _saved(id_: str, _event: components.Event) -> None:
    state.transient(_Waiting).files.pop(id_, None)


def deliver() -> None:
    """Call this once on the page, outside any menu that may have closed."""
    files = state.transient(_Waiting).files
    for id_, file in list(files.items()):
        try:
            text = jobs.run(("download", id_), file.make, private=True)
        except Error as refusal:
            files.pop(id_, None)
            outputs.alert("warning", refusal)
        else:
            data = {"file": {"id": id_, "name": file.name, "type": file.mime, "text": text}}
            components.mount("save.js", f"unseen-save-{id_}", data, partial(_saved, id_))

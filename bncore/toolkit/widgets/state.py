"""One visitor's state, and the only way to change it."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import streamlit as st

from bncore.errors import N_, Error, Message
from bncore.toolkit.documents import i18n
from bncore.toolkit.workspace import history
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.scene import Scene, first_scene

Kind = Literal["error", "warning", "info", "success"]
FAULT = Message(N_("Something went wrong in the app. Your work has not been lost."))


@dataclass
class Widget:
    """A bound widget as the browser has it."""

    key: str
    language: str  # the browser knows a choice by its label
    value: object  # what it stands for in the scene
    chosen: object  # what it last reported


@dataclass
class Visit:
    scene: Scene = field(default_factory=first_scene)
    history: History = field(default_factory=History)
    language: str = "en"
    presenting: bool = False
    concealed: bool = False  # answers are hidden until revealed
    notices: list[tuple[Kind, Message]] = field(default_factory=list)
    scratch: dict[str, Any] = field(default_factory=dict)  # drafts and picks; never stored
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    acknowledged: dict[str, int] = field(default_factory=dict)  # each component's last event
    widgets: dict[str, Widget] = field(default_factory=dict)
    lock: threading.RLock = field(default_factory=threading.RLock)


_thread = threading.local()


def visit() -> Visit:
    """This visitor's state.

    A newer click stops a run at its next use of `st.session_state`, which could leave an event
    half applied. A script thread serves one visitor, so it looks the visit up only once.
    """
    if not hasattr(_thread, "visit"):
        if "visit" not in st.session_state:
            st.session_state["visit"] = Visit()
        _thread.visit = st.session_state["visit"]
    found: Visit = _thread.visit
    i18n.language.set(found.language)
    return found


def scene() -> Scene:
    return visit().scene


def change(new: Scene) -> None:
    """Make this the scene. A change to the network or the evidence can be undone."""
    current = visit()
    current.history = history.recorded(current.history, current.scene, new)
    current.scene = new


def update(part: str | None = None, /, **fields: Any) -> None:
    """Set fields of the scene, or of one page's part: `update("robot", step=0)`."""
    if part:
        fields = {part: replace(getattr(scene(), part), **fields)}
    change(replace(scene(), **fields))


def undo() -> None:
    current = visit()
    current.history, current.scene = history.undo(current.history, current.scene)


def redo() -> None:
    current = visit()
    current.history, current.scene = history.redo(current.history, current.scene)


def notify(kind: Kind, message: Message) -> None:
    """Show a message until the visitor's next action."""
    if (kind, message) not in visit().notices:
        visit().notices.append((kind, message))


@contextmanager
def refusals() -> Iterator[None]:
    """Turn a refusal into a notice. A fault's traceback goes to the server's log alone."""
    try:
        yield
    except Error as error:
        notify("error", error.message)
    except Exception:
        logging.getLogger("bncore").exception("An action failed")
        notify("error", FAULT)


def action(handler: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """A widget's callback. The handler should read the scene when it runs, not before."""
    current = visit()

    def run() -> None:
        _thread.visit = current  # looking it up would let a newer click cancel this one
        with visit().lock, refusals():
            visit().notices.clear()
            handler(*arguments)

    return run

"""Ordinary clicks are answered in turn, and a heavy job gives way to them.

Python runs one thread at a time, and a page is dozens of socket writes, after each of which the
server must win the interpreter back. Beside one busy thread, a class would fall seconds behind.
"""

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

_WORK_SECONDS = 0.004  # between pauses
_PAUSE_SECONDS = 0.04  # at most, so that a heavy job always gets on
_COMPANY_SECONDS = 10  # a visitor who has been still for longer is not waited for
_BUSY_SWITCH_SECONDS = 0.0005
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_LINE_SECONDS = 0.15  # at most, so that a slow run holds nobody up for long
_drawing: set[int] = set()  # the threads that are drawing a page
_line: dict[int, threading.Event] = {}  # runs in order of arrival; set when done or set aside
_recent: deque[tuple[float, str]] = deque(maxlen=50)  # when each run began, and whose it was


@contextmanager
def drawing(visitor: str) -> Iterator[None]:
    """An ordinary run. Runs that share the interpreter all end late, so each waits for the last."""
    _recent.append((time.monotonic(), visitor))
    _drawing.add(threading.get_ident())
    ahead = list(_line.values())
    _line[threading.get_ident()] = threading.Event()
    try:
        if ahead:
            ahead[-1].wait(_LINE_SECONDS)
        yield
    finally:
        _leave_line()
        _drawing.discard(threading.get_ident())


def _leave_line() -> None:
    if left := _line.pop(threading.get_ident(), None):
        left.set()


@contextmanager
def standing_aside() -> Iterator[None]:
    """Waiting for a turn, or taking one, is no ordinary run."""
    _leave_line()
    own = _drawing & {threading.get_ident()}
    _drawing.difference_update(own)
    try:
        yield
    finally:
        _drawing.update(own)


@contextmanager
def giving_way(visitor: str) -> Iterator[None]:
    """Pause now and then while others are drawing.

    A trace function is the one way to pause code that knows nothing of this. It about halves that
    code's speed, so a visitor who is alone goes without.
    """
    due = time.monotonic() + _PAUSE_SECONDS

    def on_call(*_event: object) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            while _drawing and time.monotonic() < now + _PAUSE_SECONDS:
                time.sleep(_WORK_SECONDS)
            due = time.monotonic() + _WORK_SECONDS

    since, usual = time.monotonic() - _COMPANY_SECONDS, sys.gettrace()
    if any(when > since and whose != visitor for when, whose in _recent.copy()):
        sys.settrace(on_call)
    sys.setswitchinterval(_BUSY_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.settrace(usual)
        sys.setswitchinterval(_USUAL_SWITCH_SECONDS)

"""Clicks are answered in turn: runs that share the interpreter would all end late."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_line: dict[int, threading.Event] = {}  # each thread's run, in order of arrival


@contextmanager
def taken(patience: float = 0.15) -> Iterator[None]:
    """Wait for the run before this one, but not for long: a slow run must hold nobody up."""
    ahead = list(_line.values())
    _line[threading.get_ident()] = threading.Event()
    try:
        if ahead:
            ahead[-1].wait(patience)
        yield
    finally:
        give_up()


def give_up() -> None:
    """Let the next run begin, if this thread has a turn."""
    if done := _line.pop(threading.get_ident(), None):
        done.set()

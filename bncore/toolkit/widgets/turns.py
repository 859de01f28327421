"""Clicks are answered in turn: runs that share the interpreter would all end late."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


_line: dict[int, _Turn] = {}  # each thread's run, in order of arrival
_guard = threading.Lock()


@contextmanager
def taken(patience: float = 0.15) -> Iterator[None]:
    """Wait for the runs before this one, but not long for each: a slow one must hold nobody up."""
    with _guard:
        ahead = next(reversed(_line.values()), None)
        turn = _line[threading.get_ident()] = _Turn()
    try:
        if ahead:
            ahead.begun.wait()
            ahead.over.wait(patience)
        turn.begun.set()
        yield
    finally:
        give_up()


def give_up() -> None:
    """Let the next run begin, if this thread has a turn."""
    with _guard:
        turn = _line.pop(threading.get_ident(), None)
    if turn:
        turn.begun.set()
        turn.over.set()

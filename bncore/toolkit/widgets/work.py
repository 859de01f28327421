"""Work shared by all visitors: a cache bounded in bytes, and a queue for heavy jobs."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bncore import limits
from bncore.errors import N_, Error
from bncore.toolkit.widgets import courtesy

T = TypeVar("T")
_ENTRY_BYTES = 2_000  # the key and the bookkeeping
_LEAST_BYTES = limits.CACHE_BYTES // limits.CACHE_ENTRIES
_cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(limits.CACHE_BYTES, lambda entry: entry[1])
_locks: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
_guard = threading.Lock()  # of those two
_slots = threading.Semaphore(limits.HEAVY_JOBS)
_thread = threading.local()


def _lock(key: Hashable) -> threading.RLock:
    with _guard:
        return _locks.setdefault(key, threading.RLock())


@contextmanager
def _held(lock: "threading.RLock | threading.Semaphore", since: float) -> Iterator[None]:
    if not lock.acquire(timeout=max(0, since + limits.HEAVY_WAIT_SECONDS - time.monotonic())):
        raise Error(N_("The server is busy with other large jobs. Try again in a moment."))
    try:
        yield
    finally:
        lock.release()


def _has_turn() -> bool:
    return getattr(_thread, "has_turn", False)


def _entry(key: Hashable) -> tuple[Any, int] | None:
    with _guard:
        return _cache.get(key)


def _alone(key: Hashable) -> AbstractContextManager[None]:
    # Whoever is making this value may be waiting for our turn to end, so we must not wait for them.
    return nullcontext() if _has_turn() else _held(_lock(("value", key)), time.monotonic())


def cached(key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
    """`make()`, remembered for everyone. `size` gives the bytes that the value keeps alive.

    The key must cover every input: a network by its digest, and the language if there are words.
    When a whole class asks at once, one of them computes and the others wait for that value.
    """
    if (entry := _entry(key)) is None:
        with _alone(key):
            if (entry := _entry(key)) is None:
                made = make()
                entry = made, max(size(made) + _ENTRY_BYTES, _LEAST_BYTES)
                if entry[1] <= limits.CACHE_BYTES:
                    with _guard:
                        _cache[key] = entry
    value: T = entry[0]
    return value


@contextmanager
def heavy(needed: bool = True) -> Iterator[None]:
    """Wait for a turn. For work of more than about 50 ms or 20 MB."""
    if not needed or _has_turn():
        yield
        return
    # Each click starts a thread, but a visitor gets one place in the queue however fast they click.
    visitor, since = _visitor(), time.monotonic()
    with (
        courtesy.standing_aside(),
        _held(_lock(("visitor", visitor)), since),
        _held(_slots, since),
        courtesy.giving_way(visitor),
    ):
        _thread.has_turn = True
        try:
            yield
        finally:
            _thread.has_turn = False


def light() -> AbstractContextManager[None]:
    """An ordinary run, to which heavy jobs give way."""
    return courtesy.drawing(_visitor())


def _visitor() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else str(threading.get_ident())

"""One call for work of any size: cached by key, and in a worker process if it is heavy."""

import copy
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar, TypeVarTuple, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bncore import limits
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import cache, internals, state, turns, workers
from bncore.toolkit.widgets.cache import Cache, Entry, Stopped
from bncore.toolkit.widgets.workers import Job, progress

__all__ = ["Stopped", "page", "privately", "progress", "retry", "run"]

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_QUIET_SECONDS = 0.7  # a shorter job shows nothing
# Sent with the bar, since few runs need it. It floats, so that nothing on the page moves.
_STYLE = """<style>
div:has(> [class*=st-key-job-panel]) { position: absolute; }
[class*=st-key-job-panel] {
  position: fixed; z-index: 1000300; left: 50%; bottom: 4.5rem; translate: -50%;
  width: max-content; max-width: calc(100vw - 1.5rem); padding: 0.6rem 1rem;
  background: Canvas; border: 1px solid #8886; border-radius: 0.5rem; box-shadow: 0 2px 12px #0004;
}
</style>"""


@dataclass
class _Visitor:
    private: Cache = field(default_factory=lambda: Cache(limits.PRIVATE_BYTES, keeps_latest=True))
    claimed: "weakref.ref[Job] | None" = None  # goes on between runs, until they ask for another
    stopped: dict[Hashable, Stopped] = field(default_factory=dict)  # not started again unasked


@dataclass
class _Page:
    place: DeltaGenerator  # for the bar
    panels: int = 0  # drawn so far; each needs keys of its own
    stopped: dict[Hashable, Stopped] = field(default_factory=dict)  # those that this run met


_page: ContextVar[_Page | None] = ContextVar("page", default=None)
_private: ContextVar[bool] = ContextVar("private", default=False)
_visitors: dict[int, _Visitor] = {}
_running: dict[tuple[Cache, Hashable], Job] = {}
_guard = threading.RLock()


def run(
    key: Hashable,
    function: Callable[[*Arguments], T],
    *arguments: *Arguments,
    heavy: bool = True,
    private: bool = False,
    seconds: float = limits.JOB_SECONDS,
) -> T:
    """`function(*arguments)`, in the caller's language. Its result or refusal is kept by `key`.

    The key must cover every input; with None, nothing is kept. A `private` result is kept for this
    visitor alone. Work of more than about 50 ms or 20 MB is `heavy`: it is pickled to a worker, and
    raises Stopped if it is cancelled, takes more than `seconds` or kills the worker.

    While a page is being drawn, the wait shows a bar and Cancel, and a newer click ends the wait
    but not the job. A callback or a download waits to the end, so that it is never half done.
    """
    make = partial(cast(Callable[..., T], function), *arguments)
    kept = _visitor().private if private or _private.get() else cache.shared
    if not heavy or workers.inside():
        return make() if key is None else kept.cached(key, make)
    entry = kept.get(key) or _awaited(kept, key, Job(make, seconds))
    value: T = entry.result()
    return value


@contextmanager
def page() -> Iterator[None]:
    """Round a whole run of the script: it takes its turn, and has a place for the bar."""
    with turns.taken():
        token = _page.set(drawn := _Page(st.empty()))
        try:
            yield
        finally:
            _page.reset(token)
        _visitor().stopped = drawn.stopped
        if drawn.stopped:
            _panel(drawn, _("Start the calculation again"), retry)


@contextmanager
def privately(on: bool) -> Iterator[None]:
    """Makes all that is run inside `private`, the work of shared widgets included."""
    token = _private.set(on)
    try:
        yield
    finally:
        _private.reset(token)


def retry() -> None:
    """Let the next run start this visitor's stopped jobs again."""
    _visitor().stopped.clear()


def _visitor() -> _Visitor:
    if internals.session_id() is None:
        return _Visitor()  # a download's thread: Streamlit would offer one session to them all
    visit = state.visit()
    with _guard:
        if id(visit) not in _visitors:
            _visitors[id(visit)] = _Visitor()
            weakref.finalize(visit, _visitors.pop, id(visit))
        return _visitors[id(visit)]


def _awaited(kept: Cache, key: Hashable, job: Job) -> Entry:
    if drawn := _page.get():
        _end_if_superseded()
        if refusal := _visitor().stopped.get(key):
            drawn.stopped[key] = refusal
            raise copy.copy(refusal)
    turns.give_up()
    claim = object()
    job = _joined(kept, key, job, claim)
    try:
        if drawn:
            _claim(_visitor(), None if key is None else job)
            _show_until_done(drawn, key, job)
        return job.outcome.result()
    except Stopped as refusal:
        if drawn:
            _visitor().stopped[key] = drawn.stopped[key] = copy.copy(refusal)
        raise copy.copy(refusal) from None
    finally:
        job.claims.discard(claim)


def _joined(kept: Cache, key: Hashable, job: Job, claim: object) -> Job:
    """The job that is running under this key, or else this one, started."""

    def finish(entry: Entry | None) -> None:
        with _guard:
            if entry and key is not None:
                kept.put(key, entry)
            if _running.get((kept, key)) is job:
                del _running[kept, key]

    with _guard:
        if (running := _running.get((kept, key))) and running.claimed_by(claim):
            return running
        job.claims.add(claim)
        if key is not None:
            _running[kept, key] = job
        job.start(finish)
        return job


def _claim(visitor: _Visitor, job: Job | None) -> None:
    if former := visitor.claimed and visitor.claimed():
        former.claims.discard(id(visitor))
    visitor.claimed = weakref.ref(job) if job else None
    if job:
        job.claims.add(id(visitor))


def _cancel(visitor: _Visitor, key: Hashable) -> None:
    visitor.stopped[key] = workers.cancelled()
    _claim(visitor, None)


def _end_if_superseded() -> None:
    """After a newer click, Streamlit ends a run at its next look at the session."""
    st.session_state.get("job")


def _show_until_done(drawn: _Page, key: Hashable, job: Job) -> None:
    bar, shown = None, None
    while not wait([job.outcome], workers.POLL_SECONDS).done:
        _end_if_superseded()
        if time.monotonic() - job.asked < _QUIET_SECONDS:
            continue
        if bar is None:
            bar = _panel(drawn, _("Cancel"), partial(_cancel, _visitor(), key))
        if (status := _status(job)) != shown:
            bar.progress(*(shown := status), width=220)
    if bar is not None:
        drawn.place.empty()


def _status(job: Job) -> tuple[int, str]:
    words = _("Calculating… {seconds} s") if job.running else _("Waiting for a turn… {seconds} s")
    percent = min(max(round(100 * (job.fraction or 0)), 0), 100)
    return percent, words.format(seconds=round(time.monotonic() - job.asked))


def _panel(drawn: _Page, label: str, on_click: Callable[[], None]) -> DeltaGenerator:
    """Returns the place for a bar. Always of one shape, or parts of the last panel would stay."""
    drawn.panels += 1
    key = f"job-panel-{drawn.panels}"
    with drawn.place.container(key=key, horizontal=True, vertical_alignment="center", wrap=False):
        st.html(_STYLE)
        bar = st.empty()
        st.button(label, key=f"job-button-{drawn.panels}", on_click=on_click)
    return bar

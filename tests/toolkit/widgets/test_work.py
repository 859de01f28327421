import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bncore import limits
from bncore.errors import Error
from bncore.toolkit.widgets import work


def test_a_class_that_asks_at_once_computes_once():
    key, made, together = object(), [], threading.Barrier(20)

    def make():
        made.append(object())
        threading.Event().wait(0.1)
        return made[-1]

    def ask(_):
        together.wait()
        return work.cached(key, make, lambda _: 0)

    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(ask, range(20))) == set(made)
    assert len(made) == 1


def test_the_cache_is_bounded_in_bytes():
    made = []

    def ask(key, share):
        work.cached((id(made), key), lambda: made.append(key), lambda _: share * limits.CACHE_BYTES)

    for key, share in [("a", 0.6), ("a", 0.6), ("b", 0.6), ("a", 0.6), ("c", 2), ("c", 2)]:
        ask(key, share)
    assert made == ["a", "b", "a", "c", "c"]


def test_heavy_jobs_take_turns_and_the_wait_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "HEAVY_WAIT_SECONDS", 0.05)

    def job():
        with work.heavy(), work.heavy():
            return "done"

    with ThreadPoolExecutor(1) as pool:
        with work.heavy(), pytest.raises(Error, match="busy"):
            pool.submit(job).result()
        assert pool.submit(job).result() == "done"


def test_a_heavy_job_does_not_wait_for_a_value_that_waits_for_it():
    key, begun = object(), threading.Event()

    def make():
        begun.set()
        with work.heavy():
            return 1

    with ThreadPoolExecutor(1) as pool:
        with work.heavy():
            other = pool.submit(work.cached, key, make, int)
            begun.wait()
            assert work.cached(key, make, int) == 1
        assert other.result() == 1

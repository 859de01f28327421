import sys
import threading

from bncore.toolkit.widgets import courtesy


def busy(until):
    while not until():
        pass


def test_a_heavy_job_pauses_while_another_visitor_is_drawing(monkeypatch):
    paused, started = threading.Event(), threading.Event()
    monkeypatch.setattr(courtesy.time, "sleep", lambda _seconds: paused.set())

    def draw():
        with courtesy.drawing("student"):
            started.set()
            paused.wait(20)

    other = threading.Thread(target=draw)
    other.start()
    started.wait()
    before = sys.gettrace()
    with courtesy.giving_way("analyst"):
        busy(lambda: paused.is_set() or not other.is_alive())
    other.join()
    assert paused.is_set()
    assert sys.gettrace() is before


def test_a_visitor_who_is_alone_runs_at_full_speed(monkeypatch):
    monkeypatch.setattr(courtesy, "_recent", type(courtesy._recent)())
    before = sys.gettrace()
    with courtesy.drawing("analyst"), courtesy.standing_aside(), courtesy.giving_way("analyst"):
        assert sys.gettrace() is before


def run_behind(order):
    def draw():
        with courtesy.drawing("second"):
            order.append("second")

    thread = threading.Thread(target=draw)
    thread.start()
    return thread


def test_a_run_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(courtesy, "_LINE_SECONDS", 60)
    order = []
    with courtesy.drawing("first"):
        behind = run_behind(order)
        behind.join(0.1)
        order.append("first")
    behind.join(20)
    assert order == ["first", "second"]


def test_nobody_waits_long_for_a_slow_run_or_at_all_for_a_heavy_job(monkeypatch):
    order = []
    with courtesy.drawing("slow"):
        run_behind(order).join(20)
        assert order == ["second"]
    monkeypatch.setattr(courtesy, "_LINE_SECONDS", 60)
    with courtesy.drawing("analyst"), courtesy.standing_aside():
        run_behind(order).join(20)
        assert order == ["second", "second"]

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

pytest_plugins = ["tests.faults"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no slow tests, and fewer examples")


def pytest_configure(config):
    # A run in the background ignores Ctrl+C, and the servers that it starts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "slow: takes a second or more, so --quick leaves it out")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name == "browser") or None


def pytest_collection_modifyitems(items, config):
    def is_slow(item):
        return item.get_closest_marker("slow") or "corpus" in getattr(item, "fixturenames", ())

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
        # One by one, since a profile would not reach the tests that ask for a number of their own.
        for test in filter(is_hypothesis_test, (getattr(item, "obj", None) for item in items)):
            usual = test._hypothesis_internal_use_settings
            test._hypothesis_internal_use_settings = settings(usual, max_examples=10)


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's files, which holds networks/ and files/."""
    if not (folder := os.environ.get("BNCORE_CORPUS")):
        pytest.skip("BNCORE_CORPUS does not name the folder of sample networks")
    return Path(folder)


@pytest.fixture(scope="module")
def forked():
    """A real server, for visitors without a browser."""
    from tests.forking import serving  # not above, where it would import the plugin too early

    with serving() as server:
        yield server


@pytest.fixture
def url(forked):
    return forked.url


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test is a test that went missing."""
    report = yield
    if report.skipped and os.environ.get("BNCORE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, though BNCORE_NO_SKIPS is set: {report.longrepr}"
    return report

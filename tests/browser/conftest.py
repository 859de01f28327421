import pytest
from playwright.sync_api import expect

from tests import faults
from tests.browser.visitors import Tabs
from tests.server import PROJECTOR, chromium, find_chromium, serving, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with serving() as process:
        yield process


@pytest.fixture(scope="session")
def tabs(browser, server):
    return Tabs(browser, server.url)


@pytest.fixture
def visit(tabs, server, request):
    """A new visitor at a path, an address or None. No request may leave this machine."""
    taken, failures = [], request.session.testsfailed

    def open_page(path="/", **options):
        address = server.url + path if path and path.startswith("/") else path
        taken.append(tab := tabs.take(PROJECTOR | {"locale": "en-GB"} | options, address))
        if address:
            tab.page.goto(address, timeout=90_000)
            settle(tab.page)
        return tab.page

    yield open_page
    for tab in reversed(taken):
        for page in tab.context.pages:
            faults.reported += page.get_by_test_id("stException").all_inner_texts()
        tab.reusable &= request.session.testsfailed == failures
        tabs.give_back(tab)

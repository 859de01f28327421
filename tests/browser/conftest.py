import pytest
from playwright.sync_api import expect

from tests import faults
from tests.server import PROJECTOR, chromium, find_chromium, serving, settle

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serving() as process:
        yield process


@pytest.fixture
def visit(browser, server):
    """Open a path or a full address as a new visitor. No page may throw or leave its origin."""
    contexts = []

    def stays_local(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.reported.append(f"A request left the site: {request.url}")

    def open_page(path="/", **options):
        contexts.append(browser.new_context(**(PROJECTOR | {"locale": "en-GB"} | options)))
        page = contexts[-1].new_page()
        page.on("request", stays_local)
        page.goto(server.url + path if path.startswith("/") else path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults.reported += page.get_by_test_id("stException").all_inner_texts()
        context.close()

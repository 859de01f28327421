"""A link to a host that has just woken up is the first visit of a fresh server."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from benchmarks.visitor import Visitor
from bncore.toolkit.workspace import links, stored
from tests.browser.tabs import button, go, link_of, ready, words
from tests.scenes import BLANK, PAGES, part
from tests.server import serving
from tests.toolkit.workspace.version1 import FULL


def path_of(name):
    return "/" if name == "network" else f"/{name}"


@pytest.mark.parametrize("name", PAGES)
def test_a_link_from_each_page_opens_for_another_visitor(visit, server, name):
    lecturer = ready(visit(path_of(name)))
    usual = words(lecturer)
    go(lecturer, links.address(server.url, stored.taken(FULL, name)))
    shown, link = words(lecturer), link_of(lecturer)
    if FULL.shows_network(name) or part(FULL, name) != part(BLANK, name):
        assert shown != usual
    assert words(ready(visit(link))) == shown


@pytest.mark.parametrize("name", ["network", "robot"])  # the root, and a path
def test_a_link_opens_the_same_on_a_fresh_server(visit, server, name):
    lecturer = ready(visit(links.address(server.url, stored.taken(FULL, name))))
    menu = lecturer.get_by_test_id("stTopNav").inner_text()
    shown, link = words(lecturer), link_of(lecturer)
    with serving() as second:
        student = ready(visit(link.replace(server.url, second.url)))
        assert words(student) == shown
        assert student.get_by_test_id("stTopNav").inner_text() == menu
        button(student, "Present").click()  # the first click is not lost
        expect(button(student, "Stop presenting")).to_be_visible()
        student.goto("about:blank")


@pytest.mark.parametrize("name", [name for name in PAGES if name not in ("network", "robot")])
def test_every_other_page_is_whole_on_a_fresh_server_and_takes_the_first_click(server, name):
    """Without a browser, which would cost more than the server does."""

    async def first_visit(url):
        visitor, link = Visitor(url), links.address(url, stored.taken(FULL, name))
        await visitor.open(name, link.partition("?")[2])
        shown = [(kind, body.body if kind == "html" else "") for kind, body in visitor.elements]
        await visitor.press("Present")
        assert visitor.can_press("Stop presenting")
        await visitor.close()
        own = rf"(?s)<style>.*</style>|{re.escape(url)}"
        return [(kind, re.sub(own, "", body)) for kind, body in shown]

    # Playwright keeps an event loop running in this thread.
    with serving() as fresh, ThreadPoolExecutor(1) as thread:
        first, usual = thread.map(asyncio.run, map(first_visit, (fresh.url, server.url)))
    assert first == usual

"""A link to a host that has just woken up is the first visit of a fresh server."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.visitor import Visitor
from bncore.toolkit.workspace import links, stored
from tests.browser.tabs import button, link_of, ready, turn_to, words
from tests.scenes import PAGES
from tests.server import finished
from tests.toolkit.workspace.version1 import FULL


def test_every_page_draws_the_work_in_a_link(visit, server):
    """What each page's own link holds is checked without a browser, in shell/test_share.py."""
    page = ready(visit(links.address(server.url, stored.taken(FULL, "network"))))
    expect(page.get_by_text(FULL.network.name).first).to_be_visible()
    for name in PAGES:
        turn_to(page, name)
        assert len(words(page).split()) > 8, name


@pytest.mark.parametrize("name", ["network", "robot"])  # the root, and a path
def test_a_link_opens_the_same_on_a_fresh_server(visit, server, serving, name):
    lecturer = ready(visit(links.address(server.url, stored.taken(FULL, name))))
    menu = lecturer.get_by_test_id("stTopNav").inner_text()
    shown, link = words(lecturer), link_of(lecturer)
    with serving() as second:
        student = ready(visit(link.replace(server.url, second.url)))
        assert words(student) == shown
        assert student.get_by_test_id("stTopNav").inner_text() == menu
        button(student, "Present").click()  # the first click is not lost
        expect(button(student, "Stop presenting")).to_be_visible()
        student.close()


@pytest.mark.parametrize("name", [name for name in PAGES if name not in ("network", "robot")])
def test_any_other_page_is_whole_on_a_fresh_server_and_takes_a_first_click(server, serving, name):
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

    with serving() as fresh:
        assert finished(first_visit(fresh.url)) == finished(first_visit(server.url))

"""A link to a host that has just woken up is the first visit of a fresh server."""

import pytest
from playwright.sync_api import expect

from bncore.toolkit.workspace import links, stored
from tests.browser.tabs import button, link_of, ready, words
from tests.scenes import PAGES
from tests.server import serving
from tests.toolkit.workspace.version1 import FULL


@pytest.mark.parametrize("name", PAGES)
def test_a_link_from_each_page_opens_on_a_second_fresh_server(visit, server, name):
    plain = ready(visit("/" if name == "network" else f"/{name}"))
    usual = words(plain)
    plain.close()
    lecturer = ready(visit(links.address(server.url, stored.taken(FULL, name))))
    shown, link = words(lecturer), link_of(lecturer)
    lecturer.close()
    assert shown != usual
    with serving() as second:
        student = ready(visit(link.replace(server.url, second.url)))
        assert words(student) == shown
        expect(student.get_by_test_id("stTopNavLink")).to_have_count(len(PAGES))
        button(student, "Present").click()  # the first click is not lost
        expect(button(student, "Stop presenting")).to_be_visible()
        student.goto("about:blank")

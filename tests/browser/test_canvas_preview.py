"""The bars move ahead of Streamlit's run, and are right with or without that."""

import re

from playwright.sync_api import expect

from tests.browser.canvas import row
from tests.browser.tabs import serving_under
from tests.server import settle

GAG = """() => {
  const [send, held] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
  window.ungag = () => { WebSocket.prototype.send = send; held.forEach((late) => late()); };
}"""
PREVIEWS = re.compile("/_preview/")


def with_john_alone(page):
    """Burglary opens with both calls. Given John's alone, the textbook has 0.016."""
    expect(row(page, "Burglary = true")).to_have_text("1.6%")
    expect(row(page, "MaryCalls = true")).to_have_attribute("aria-pressed", "false")


def test_the_bars_move_before_the_run_under_a_sub_path_too(visit):
    with serving_under("a/b") as server:
        page = visit(f"{server.url}/a/b/")
        for title in ("Robot", "Network"):
            page.get_by_role("link", name=title, exact=True).click()
            settle(page)
        page.evaluate(GAG)
        row(page, "MaryCalls = true").click()
        with_john_alone(page)
        expect(page.get_by_text("P(evidence) = 0.0521")).to_have_count(0)
        page.evaluate("ungag()")
        expect(page.get_by_text("P(evidence) = 0.0521")).to_be_visible()
        with_john_alone(page)


def test_a_click_counts_when_its_preview_fails(visit):
    page = visit()
    page.route(PREVIEWS, lambda route: route.abort())
    row(page, "MaryCalls = true").click()
    with_john_alone(page)


def test_a_late_preview_does_not_cover_what_came_after_it(visit):
    page, late = visit(), []
    page.route(PREVIEWS, lambda route: late.append((route, route.fetch())))
    row(page, "MaryCalls = true").click()
    with_john_alone(page)
    page.get_by_role("button", name="Clear evidence").click()
    expect(row(page, "Burglary = true")).to_have_text("0.1%")
    ((route, answer),) = late
    assert answer.json()["percentages"][0] == "1.6 98.4"
    route.fulfill(response=answer)
    settle(page)
    expect(row(page, "Burglary = true")).to_have_text("0.1%")


def test_a_ticket_is_good_for_one_run_and_for_states_that_exist(visit):
    page, asked = visit(), []
    page.evaluate(GAG)
    page.on("request", lambda request: PREVIEWS.search(request.url) and asked.append(request.url))
    row(page, "MaryCalls = true").click()
    with_john_alone(page)
    ticket = asked[0].rsplit("/", 2)[0]
    statuses = [page.request.get(f"{ticket}/{place}").status for place in ("0/1", "0/2", "5/0")]
    assert statuses == [200, 204, 204]
    page.evaluate("ungag()")
    expect(page.get_by_text("P(evidence) = 0.0521")).to_be_visible()
    assert page.request.get(f"{ticket}/0/1").status == 204

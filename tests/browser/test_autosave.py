import json

import pytest
from playwright.sync_api import expect

from bncore import limits
from tests.browser.tabs import (
    another_tab,
    expect_entry,
    go,
    press,
    ready,
    reload,
    stored,
    type_entry,
)
from tests.server import settle

NOT_SAVED = "your work is not being saved"


def test_a_reload_and_a_closed_tab_lose_nothing_and_others_see_none_of_it(visit, server):
    page = ready(visit())
    type_entry(page, "0.77")
    page.get_by_role("link", name="Robot").click()
    press(page, "Next", 2)
    expect(reload(page).get_by_text("Step 2 of 4")).to_be_visible()
    later = page.context.new_page()
    page.close()
    expect_entry(go(later, server.url), "0.77")
    expect(go(later, f"{server.url}/robot").get_by_text("Step 2 of 4")).to_be_visible()
    expect_entry(ready(visit()), "0.95")


def test_a_restart_with_the_tab_open_loses_nothing(visit, serving):
    with serving() as first:
        page = ready(visit(first.url))
        type_entry(page, "0.77")
        before = page.locator("html").get_attribute("data-bn-visit")
    with serving():
        expect(page.locator("html")).not_to_have_attribute("data-bn-visit", before, timeout=60_000)
        expect_entry(page, "0.77")
        type_entry(page, "0.66")
        expect_entry(reload(page), "0.66")


def test_two_tabs_keep_their_own_work_and_both_outlive_their_tabs(visit, server):
    one = ready(visit())
    type_entry(one, "0.11")
    two = another_tab(one, server.url)
    expect_entry(two, "0.11")
    type_entry(two, "0.22")
    expect_entry(reload(one), "0.11")
    expect_entry(reload(two), "0.22")
    three = one.context.new_page()
    one.close()
    two.close()
    expect_entry(go(three, server.url), "0.22")
    press(three, "My work")
    expect(three.locator(".bn-my-work li")).to_have_count(2)
    three.locator(".bn-my-work li").last.get_by_role("button", name="Open").click()
    expect_entry(three, "0.11")
    expect(three.locator(".bn-my-work")).to_be_hidden()


def test_a_duplicated_tab_does_not_write_over_the_first(visit, server):
    one = ready(visit())
    type_entry(one, "0.11")
    with one.expect_popup() as popup:  # like a duplicate, it starts with a copy of sessionStorage
        one.evaluate("void open(location.href)")
    type_entry(ready(popup.value), "0.22")
    expect_entry(reload(one), "0.11")


def test_a_click_costs_one_run_and_does_not_carry_the_network(visit, server, corpus):
    page = ready(visit())
    press(page, "Open")
    page.locator("input[type=file]").set_input_files(next(corpus.glob("networks/hepar2.*")))
    expect(page.get_by_role("button", name="alcoholism")).to_be_attached()
    settle(page)
    (network,) = [text for key, text in stored(page).items() if ":network:" in key]
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        socket.on("framereceived", lambda frame: received.append(frame))

    page.on("websocket", listen)
    go(page, f"{server.url}/robot")
    assert any(network.encode() in frame for frame in sent)
    sent.clear()
    received.clear()
    press(page, "Next", 2)
    assert len(sent) == 2
    assert not any(network[:200].encode() in frame for frame in sent + received)
    expect(go(page, server.url).get_by_role("button", name="alcoholism")).to_be_attached()


FULL = """const set = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
  if (key.startsWith("bayes")) throw new DOMException("", "QuotaExceededError");
  set.call(this, key, value);
};"""
BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.mark.parametrize(("script", "cause"), [(FULL, "is full"), (BLOCKED, "does not let")])
def test_storage_that_fails_is_reported_once(visit, script, cause):
    page = visit("/robot")
    page.add_init_script(script)
    press(reload(page), "Next")
    expect(page.get_by_text(NOT_SAVED)).to_contain_text(cause)
    press(page, "Next", 2)
    expect(page.get_by_text("Step 3 of 4")).to_be_visible()
    expect(page.get_by_text(NOT_SAVED)).to_be_hidden()


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:50], lambda text: text.replace('"version":2,"t', '"version":3,"t')]
)
def test_a_damaged_or_newer_save_is_kept(visit, spoil):
    page = ready(visit("/robot"))
    press(page, "Next")
    ((key, text),) = stored(page).items()
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, spoil(text)])
    expect(reload(page).get_by_text("left as it is")).to_be_visible()
    press(page, "Next", 2)
    assert stored(page)[key] == spoil(text)
    expect(reload(page).get_by_text("Step 2 of 4")).to_be_visible()


def test_storage_is_bounded_and_links_never_push_out_own_work(visit, server):
    page = ready(visit())
    type_entry(page, "0.11")
    page.wait_for_function("Object.keys(localStorage).some((key) => key.includes(':network:'))")
    own = stored(page)
    (save,) = [json.loads(text) for key, text in own.items() if ":slot:" in key]
    many = {
        f"bayes-workbench:slot:{n}": json.dumps(save | {"link": "x", "time": save["time"] + n})
        for n in range(1, 40)
    }
    page.evaluate("(items) => Object.assign(localStorage, items)", many)
    page.evaluate("localStorage.setItem('bayes-workbench:network:unused', 'x')")
    after = stored(another_tab(page, server.url))
    assert own.items() <= after.items()
    assert len(after) == len(own) + limits.AUTOSAVE_SLOTS + 1


def test_the_served_file_is_shown_first_and_edits_to_it_survive_a_reload(visit, serving, corpus):
    with serving() as plain:
        page = ready(visit(plain.url))
        type_entry(page, "0.11")
        page.goto("about:blank")
    with serving(env={"BNCORE_OPEN": str(next(corpus.glob("networks/asia.*")))}):
        smoker = go(page, plain.url).get_by_role("button", name="smoke = yes")
        smoker.click()
        expect(smoker).to_contain_text("100")
        settle(page)
        reload(page)
        expect(smoker).to_contain_text("100")
        press(page, "Back to my work")
        expect_entry(reload(page), "0.11")


def test_a_reload_does_not_make_old_work_the_newest(visit, server):
    one = ready(visit())
    type_entry(one, "0.11")
    two = go(one.context.new_page(), server.url)
    type_entry(two, "0.22")
    two.close()
    expect_entry(reload(one), "0.11")
    expect_entry(go(one.context.new_page(), server.url), "0.22")

"""Every page fits a projector and a phone."""

import json

import pytest
from playwright.sync_api import expect

from bncore.toolkit.workspace import links, stored
from bncore.toolkit.workspace.scene import with_example
from tests.browser.tabs import button, press, ready, turn_to, type_entry
from tests.scenes import BLANK, PAGES
from tests.server import PHONE, settle

# Text and controls that stick out sideways, other than in a box that scrolls, or lie under others.
FAULTS = """() => {
  const page = document.querySelector(".st-key-page"), faults = [];
  const scrolls = (box) => box !== page && (
    /auto|scroll/.test(getComputedStyle(box).overflowX) || scrolls(box.parentElement));
  // A slider's own input is there only for the keyboard, and is never seen.
  for (const one of page.querySelectorAll("button, input:not([type=range]), p, td, th")) {
    if (!one.checkVisibility({ visibilityProperty: true }) || one.closest("svg")) continue;
    const { left, right, width } = one.getBoundingClientRect();
    const cut = left < -1 || right > innerWidth + 1;
    if (width > 2 && cut && !scrolls(one.parentElement)) faults.push(`cut: ${one.outerHTML}`);
  }
  const last = [...page.querySelectorAll("button")].filter((one) => one.checkVisibility()).at(-1);
  if (last) {
    last.scrollIntoView({ block: "center" });
    const { x, y, width, height } = last.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    if (top?.closest(".st-key-top")) faults.push(`covered: ${last.textContent}`);
  }
  return faults;
}"""
FIRST_SCREEN = {
    "network": (".bn-canvas", ".bn-answer"),
    "inference": (".bn-canvas", ".bn-answer", ".st-key-inference-next"),
    "robot": (".bn-strip", ".bn-answer", ".st-key-drive-row"),
    "kalman": (".st-key-kalman-bells", ".bn-answer", ".st-key-drive-row"),
}


def test_presenting_clips_nothing_and_folds_no_navigation(visit):
    page, faults = ready(visit()), []
    press(page, "Present")
    for address in PAGES:
        turn_to(page, address)
        for width, height in (1920, 1080), (1366, 768):
            page.set_viewport_size({"width": width, "height": height})
            settle(page)
            faults += [(address, width, fault) for fault in page.evaluate(FAULTS)]
    assert faults == []
    navigation = page.get_by_test_id("stTopNav")
    page.keyboard.press("b")
    expect(button(page, "Reveal")).to_be_visible()
    for _ in range(2):
        expect(navigation.get_by_text("more")).to_be_hidden()
        for name in "Network", "Inference", "Robot":
            expect(navigation.get_by_role("link", name=name)).to_be_in_viewport()
        if button(page, "Stop presenting").count():
            press(page, "Stop presenting")


def test_the_fullest_top_bar_folds_no_navigation_in_either_language(visit, server):
    page = ready(visit())
    type_entry(page, "0.9")
    other = stored.on_screen(with_example(BLANK, "asia"), "network", hide=True)
    page.goto(links.address(server.url, other))
    expect(button(ready(page), "Back to my work")).to_be_visible()
    expect(button(page, "Reveal")).to_be_visible()
    navigation = page.get_by_test_id("stTopNav")
    for last_menu, switch in ("Class", "简体中文"), ("课堂", "English"):
        expect(navigation.get_by_text("more")).to_be_hidden()
        expect(navigation.get_by_text(last_menu).first).to_be_in_viewport()
        press(page, switch)


def test_a_phone_clips_and_covers_nothing(visit):
    page, faults = ready(visit(**PHONE)), []
    for address in PAGES:
        turn_to(page, address)
        for part in FIRST_SCREEN.get(address, ()):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
        faults += [(address, fault) for fault in page.evaluate(FAULTS)]
    assert faults == []


@pytest.mark.parametrize("name", ["Robot", "Network"], ids=["another page", "the open page"])
def test_the_drawer_closes_when_a_page_is_chosen(visit, name):
    page = ready(visit())
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_step_restyles_only_a_part_of_the_page(visit, browser):
    """One `:has()` in the wrong place makes every click a fifth slower: see shell.css."""
    page = ready(visit("/inference"))
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    press(page, "Next")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < page.locator("*").count() / 2

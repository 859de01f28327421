"""The canvas by keyboard and by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser import canvas
from tests.browser.canvas import arc, head, middle, node, places, row, tool
from tests.server import PHONE, settle


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_keyboard_does_everything(visit):
    page = visit()
    page.locator(".bn-stage").focus()
    press(page, "Tab", "Tab", "Space")
    expect(row(page, "Burglary = true")).to_have_attribute("aria-pressed", "true")
    press(page, "Delete")  # clears the finding, and deletes no node
    expect(row(page, "Burglary = true")).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".bn-node")).to_have_count(5)
    press(page, "d")
    expect(node(page, "Burglary")).to_have_attribute("data-marks", "intervened")
    press(page, "n", "X", "Enter")
    expect(node(page, "X")).to_be_visible()
    head(page, "Burglary").focus()
    press(page, "c", "ArrowRight", "Enter")
    expect(arc(page, "Burglary", "Earthquake")).to_be_attached()
    press(page, "a", "r")
    expect(arc(page, "Earthquake", "Burglary")).to_be_attached()
    press(page, "Delete")
    expect(page.locator(".bn-arc")).to_have_count(4)
    press(page, "/", "m", "a", "r", "Enter")
    expect(head(page, "MaryCalls")).to_be_focused()
    settle(page)
    x, y = places(page)["MaryCalls"]
    press(page, "Shift+ArrowRight", "F2", "X", "Enter")
    expect(page.locator(".bn-hint")).to_contain_text("already a node")
    press(page, "Y", "Enter")
    expect(node(page, "XY")).to_be_visible()
    assert places(page)["XY"] == pytest.approx([x + 25, y], abs=5)
    press(page, "Delete")
    expect(node(page, "XY")).to_have_count(0)


def swipe(page, *fingers):
    """Each finger is a start and an end."""
    screen = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"id": number, "x": x0 + (x1 - x0) * step / 8, "y": y0 + (y1 - y0) * step / 8}
            for number, ((x0, y0), (x1, y1)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(200)  # so that it is no fling
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)


def test_touch_does_everything_and_still_scrolls_the_page(visit):
    page = visit(**PHONE)
    tool(page, "intervene").tap()
    row(page, "Alarm = true").tap()
    expect(row(page, "Burglary = true")).to_have_text("0.1%")
    row(page, "Alarm = true").tap()
    row(page, "Earthquake = true").tap()
    expect(row(page, "Burglary = true")).to_have_text("0.3%")
    head(page, "Burglary").tap()
    press(page, "F2", "B", "Enter")
    expect(node(page, "B")).to_be_visible()
    for target in (tool(page, "connect"), head(page, "B"), row(page, "Earthquake = false")):
        page.touchscreen.tap(*middle(target))
    expect(arc(page, "B", "Earthquake")).to_be_attached()
    page.touchscreen.tap(*middle(arc(page, "Alarm", "MaryCalls")))
    tool(page, "reverse").tap()
    expect(arc(page, "MaryCalls", "Alarm")).to_be_attached()
    expect(page.locator(".bn-arc")).to_have_count(7)  # Mary gains the two parents of Alarm
    tool(page, "remove").tap()
    expect(page.locator(".bn-arc")).to_have_count(6)

    stage, (x, y) = page.locator(".bn-stage"), middle(head(page, "B"))
    top = stage.bounding_box()["y"]
    swipe(page, ((x, y), (x, y - 40)))
    assert middle(head(page, "B")) == pytest.approx((x, y - 40), abs=2)
    width = head(page, "B").bounding_box()["width"]
    x, y = canvas.on_stage(page, 0.5, 0.4)
    swipe(page, ((x - 100, y), (x - 50, y)), ((x + 100, y), (x + 50, y)))
    assert head(page, "B").bounding_box()["width"] == pytest.approx(width / 2, rel=0.1)
    assert stage.bounding_box()["y"] == top
    tool(page, "add").tap()
    press(page, "Enter")
    expect(node(page, "Node 1")).to_be_visible()
    x, y = canvas.on_stage(page, 0.04, 0.6)
    swipe(page, ((x, y), (x, y - 200)))
    assert stage.bounding_box()["y"] < top - 100

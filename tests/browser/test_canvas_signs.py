"""Interventions, decisions and unfilled tables on the canvas."""

from playwright.sync_api import expect

import bncore
from tests.browser import canvas
from tests.browser.canvas import arc, node, row


def test_doing_deciding_and_naming(visit, tmp_path):
    page = visit()
    bncore.save(bncore.example("sprinkler"), tmp_path / "sprinkler.json")
    canvas.open_file(page, tmp_path / "sprinkler.json", 4)
    row(page, "Sprinkler = true").click()
    expect(row(page, "Cloudy = true")).to_have_text("16.7%")
    row(page, "Sprinkler = true").click(modifiers=["Shift"])
    expect(row(page, "Cloudy = true")).to_have_text("50.0%")
    expect(arc(page, "Cloudy", "Sprinkler")).to_have_attribute("data-marks", "cut")
    expect(page.locator(".bn-cut")).to_have_count(1)
    for text in ("Rain = false", "Wet = true", "Sprinkler = false"):
        row(page, text).click()
    expect(page.get_by_role("alert")).to_contain_text("do(Sprinkler = false) was not applied")
    expect(row(page, "Sprinkler = true")).to_have_attribute("aria-pressed", "true")

    page.mouse.dblclick(*canvas.on_stage(page, 0.12, 0.1))
    page.mouse.click(*canvas.on_stage(page, 0.05, 0.9))
    expect(node(page, "Node 1")).to_contain_text("table not filled in")

    # Poole and Mackworth's umbrella, with no forecast: 0.7 × 20 + 0.3 × 70 against 0.7 × 100.
    nodes = [
        bncore.Node("Weather", ["dry", "rain"], [], [0.7, 0.3]),
        bncore.Node("Umbrella", ["take", "leave"], [], [0.5, 0.5], kind="decision"),
        bncore.Node("Joy", [], ["Weather", "Umbrella"], [20, 100, 70, 0], kind="utility"),
    ]
    bncore.save(bncore.Network(nodes), tmp_path / "umbrella.json")
    canvas.open_file(page, tmp_path / "umbrella.json", 3)
    best = node(page, "Umbrella").locator(".is-best")
    expect(row(page, "Umbrella = take")).to_have_text("EU 35")
    expect(best).to_contain_text("leave")
    row(page, "Weather = rain").click()
    expect(best).to_contain_text("take")
    row(page, "Umbrella = leave").click()
    expect(node(page, "Joy")).to_contain_text("EU 0")

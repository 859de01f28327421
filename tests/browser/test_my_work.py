"""Whatever was made can be found again, whatever was opened, followed or reloaded since."""

import json
import random

from playwright.sync_api import expect

from tests.browser.tabs import (
    another_tab,
    expect_entry,
    go,
    link_of,
    press,
    ready,
    reload,
    stored,
    type_entry,
)
from tests.server import settle
from tests.toolkit.workspace.version1 import FOLDER

ENTRY = "P(Alarm = true | Burglary = true, Earthquake = true)"


def rows(page):
    return page.locator(".bn-my-work li")


def open_example(page, title):
    press(page, "Examples")
    page.get_by_role("menuitem", name=title).first.click()
    settle(page)


def first_prior(page):
    return page.locator('.st-key-bayes-table input[data-row="1"][data-column="1"]')


def type_prior(page, text):
    first_prior(page).fill(text)
    first_prior(page).press("Enter")
    settle(page)


def test_work_outlives_an_example_and_can_be_renamed_opened_and_deleted(visit):
    page = ready(visit())
    type_entry(page, "0.11")
    type_entry(page, "0.12")
    open_example(page, "Wet grass")
    press(reload(page), "My work")
    expect(rows(page)).to_have_count(1)
    rows(page).get_by_label("Name").fill("<b>Thesis</b>")
    rows(page).get_by_role("button", name="Open").click()
    expect_entry(page, "0.12")
    type_entry(page, "0.13")
    press(page, "My work")
    expect(rows(page).get_by_label("Name")).to_have_value("<b>Thesis</b>")
    rows(page).get_by_role("button", name="Delete").click()
    expect(rows(page)).to_have_count(1)
    rows(page).get_by_role("button", name="Delete for good?").click()
    settle(page)
    assert not [key for key in stored(reload(page)) if ":piece:" in key]


def test_a_copy_that_is_edited_in_a_new_tab_keeps_the_name(visit, server):
    page = ready(visit())
    type_entry(page, "0.11")
    press(page, "My work")
    rows(page).get_by_label("Name").fill("Thesis")
    type_entry(later := another_tab(page, server.url), "0.22")
    press(later, "My work")
    expect(rows(later)).to_have_count(2)
    expect(rows(later).first.get_by_label("Name")).to_have_value("Thesis")


def test_random_edits_switches_links_tabs_and_reloads_lose_nothing(visit, server):
    """An edit may replace what it edits. Nothing else may remove anything."""
    chance, page = random.Random(3), ready(visit("/bayes"))
    link, made, editing = link_of(page), set(), None
    for turn in range(1, 19):
        move = chance.choice(["preset", "link", "tab", "reload"]) if turn % 2 == 0 else "edit"
        if move == "edit":
            made.discard(editing)
            made.add(editing := f"0.{turn}7")
            type_prior(page, editing)
        elif move == "reload":
            reload(page)
        else:
            editing = None
            if move == "preset":
                page.get_by_role("radio").nth(chance.randrange(3)).click()
                settle(page)
            elif move == "link":
                go(page, link)
            else:
                page = another_tab(page, f"{server.url}/bayes")
    pieces = [json.loads(text) for key, text in stored(page).items() if ":piece:" in key]
    priors = [json.loads(piece["scene"])["bayes"]["own"]["priors"][0] for piece in pieces]
    assert len(made) > 3
    assert sorted(map(str, priors)) == sorted(made)
    press(page, "My work")
    rows(page).last.get_by_role("button", name="Open").click()
    expect(first_prior(page)).to_have_value(min(made, key=lambda text: int(text[2:])))


def test_typing_and_reloading_at_once_keeps_the_number_and_its_undo(visit):
    page = ready(visit())
    page.get_by_label(ENTRY, exact=True).fill("0.31")
    page.get_by_label(ENTRY, exact=True).press("Enter")
    expect_entry(reload(page), "0.31")
    press(page, "Undo")
    expect_entry(page, "0.95")


def test_a_number_entered_while_the_server_is_down_is_applied(visit, serving):
    with serving() as first:
        page = ready(visit(first.url))
        type_entry(page, "0.77")
    page.get_by_label(ENTRY, exact=True).fill("0.55")
    page.get_by_label(ENTRY, exact=True).press("Enter")
    with serving():
        partner = page.get_by_label(ENTRY.replace("Alarm = true", "Alarm = false"), exact=True)
        expect(partner).to_have_value("0.45", timeout=90_000)


def test_what_version_1_saved_opens_and_stays_listed(visit, server):
    page = ready(visit("/robot"))
    record = (FOLDER / "autosave.json").read_text("utf-8").strip()
    items = {
        "bayes-workbench:slot:old": record,
        f"bayes-workbench:network:{json.loads(record)['network']}": (
            (FOLDER / "autosave-network.txt").read_text("utf-8").strip()
        ),
    }
    page.evaluate("(items) => Object.assign(localStorage, items)", items)
    later = another_tab(page, server.url)
    expect(later.get_by_text("Lawn").first).to_be_visible()
    open_example(later, "Wet grass")
    press(later, "My work")
    rows(later).get_by_role("button", name="Open").click()
    expect(later.locator(".bn-my-work")).to_be_hidden()
    later.get_by_role("link", name="Network").click()
    expect(later.get_by_text("Lawn").first).to_be_visible()

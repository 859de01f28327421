"""The Data page in a browser."""

import pandas as pd
from playwright.sync_api import expect

from tests.server import settle


def test_raw_penguins_become_a_checked_classifier_and_a_download(visit, corpus):
    page = visit("/data")
    page.locator("input[type=file]").set_input_files(corpus / "data/penguins_raw.csv")
    expect(page.get_by_text("Columns in use: 11 of 17")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Learn a network").click()
    settle(page)
    # The second half of a double click, which finds the next stage's button in the same place.
    page.get_by_role("button", name="Check its predictions").dispatch_event("click", {"detail": 2})
    settle(page)
    for label in ("Check its predictions", "Species"):
        page.get_by_role("button", name=label).click()
        settle(page)
    expect(page.locator(".bn-answer")).to_contain_text("of 344). Always guessing")
    page.get_by_role("button", name="Predict and download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download with predictions").click()
    scored = pd.read_csv(download.value.path())
    assert len(scored) == 344 and (scored["Predicted Species"] == scored["Species"]).mean() > 0.97
    page.reload()
    expect(page.get_by_text("was not kept")).to_be_visible(timeout=60_000)


def test_a_typed_table_survives_a_click_away_and_a_reload(visit):
    page = visit("/data")
    page.get_by_label("Row 16, column 1").fill("9")
    page.get_by_text("2 · Learn").click()
    expect(page.get_by_role("columnheader", name="9", exact=True)).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_role("columnheader", name="9", exact=True)).to_be_visible(timeout=60_000)

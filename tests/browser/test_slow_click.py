"""A click that the server is slow to answer, as in a full lecture hall."""

from playwright.sync_api import expect

from tests.browser.tabs import button, ready
from tests.server import ROOT

SCRIPT = """
import time
from pathlib import Path

from bncore.shell import frame

while Path(__file__).with_name("busy").exists():
    time.sleep(0.05)
frame.run()
"""


def test_the_old_numbers_are_dimmed_until_the_new_ones_come(visit, serving, tmp_path):
    (tmp_path / "app.py").write_text(SCRIPT)
    (tmp_path / "pages").symlink_to(ROOT / "pages")
    with serving(tmp_path / "app.py") as server:
        page = ready(visit(f"{server.url}/inference"))
        (tmp_path / "busy").touch()
        button(page, "Next").click()
        expect(page.locator(".st-key-page")).to_have_css("opacity", "0.5")
        (tmp_path / "busy").unlink()
        expect(page.get_by_text("Step 2 of 10")).to_be_visible()
        expect(page.locator(".st-key-page")).to_have_css("opacity", "1")
        page.close()

import time

import pytest

from tests.server import serving


@pytest.mark.slow
def test_a_desktop_gets_a_browser_on_the_app(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    with serving(options=["--server.headless=false"], env={"BROWSER": str(browser)}) as server:
        deadline = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    assert opened.read_text() == f"{server.url}/\n"

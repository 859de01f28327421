"""The recipe in docs/nginx.conf, with nothing changed but its ports."""

import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import button, link_of, press, ready
from tests.forking import serving
from tests.server import ROOT, free_port, wait_until_up

TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


@pytest.fixture
def proxy(tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("no nginx on PATH")
    with ExitStack() as stack:
        recipe, port = (ROOT / "docs/nginx.conf").read_text(), free_port()
        recipe = recipe.replace("listen 8080", f"listen 127.0.0.1:{port}")
        for usual in (8501, 8502):
            copy = stack.enter_context(serving(under="workbench"))
            recipe = recipe.replace(f"127.0.0.1:{usual}", copy.url.removeprefix("http://"))
        folders = "".join(f"{name}_temp_path {tmp_path}/{name};" for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {folders}"
            f"log_format copy '$upstream_addr $request_method'; access_log {tmp_path}/log copy;"
            f"\n{recipe} }}"
        )
        nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", tmp_path / "nginx.conf"])
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        wait_until_up(url := f"http://127.0.0.1:{port}/workbench", nginx)
        yield url


def test_uploads_downloads_and_links_work_on_both_copies(visit, proxy, corpus, tmp_path):
    def copies_uploaded_to():
        return {line for line in (tmp_path / "log").read_text().splitlines() if "PUT" in line}

    for _ in range(20):  # every visitor has the same address
        page = ready(visit(proxy))
        press(page, "Open")
        page.locator("input[type=file]").set_input_files(corpus / "networks/alarm.bif.gz")
        expect(button(page, "HISTORY")).to_be_attached()
        press(page, "Share")
        with page.expect_download() as download:
            button(page, "Download scene file").click()
        assert b"HISTORY" in download.value.path().read_bytes()
        if len(copies_uploaded_to()) == 2:
            break
        page.close()
    assert len(copies_uploaded_to()) == 2
    page.keyboard.press("Escape")
    link = link_of(page)
    assert link.startswith(f"{proxy}/?s=1")
    expect(button(ready(visit(link)), "HISTORY")).to_be_attached()

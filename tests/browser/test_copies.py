"""`bncore serve --copies`, under a sub-path."""

import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.servers import free_port, running, wait_until_up
from tests import faults
from tests.browser.tabs import button, link_of, press, ready

COMMAND = ["-m", "bncore.cli", "serve", "--copies=2"]


def copies_of(server):
    children = psutil.Process(server.pid).children()
    return [child for child in children if "streamlit" in child.cmdline()]


def port_of(copy):
    return next(word for word in copy.cmdline() if "--server.port" in word).partition("=")[2]


def visitors_of(copy):
    return [one for one in copy.net_connections() if one.status == psutil.CONN_ESTABLISHED]


@pytest.fixture(scope="module")
def hall():
    """Stopped as a service manager would, it must leave no process behind."""
    if not shutil.which("nginx"):
        pytest.skip("no nginx on PATH")
    port, env = free_port(), {"STREAMLIT_SERVER_BASE_URL_PATH": "workbench"}
    with running([*COMMAND, f"--port={port}"], port, env=env, under="workbench") as server:
        try:
            yield server
        finally:
            started = psutil.Process(server.pid).children(recursive=True)
            server.terminate()
            status = server.wait()
    assert (status, psutil.wait_procs(started, 30)[1]) == (0, [])


def shared_file(page, corpus):
    """Opens a file and downloads the scene, which both need the copy that has the visit."""
    press(page, "Open")
    page.locator("input[type=file]").set_input_files(corpus / "networks/alarm.bif.gz")
    expect(button(page, "HISTORY")).to_be_attached()
    press(page, "Share")
    with page.expect_download() as download:
        button(page, "Download scene file").click()
    assert b"HISTORY" in download.value.path().read_bytes()
    page.keyboard.press("Escape")
    return link_of(page)


def test_uploads_downloads_and_links_work_on_both_copies(visiting, hall, corpus):
    address, used = f"{hall.url}/workbench/", set()
    for _ in range(20):  # every visitor has the same address
        with visiting() as visit:
            page = ready(visit(address))
            if new := {copy.pid for copy in copies_of(hall) if visitors_of(copy)} - used:
                link, used = shared_file(page, corpus), used | new
        if len(used) == 2:
            break
    assert len(used) == 2
    assert link.startswith(f"{address}?s=1")
    with visiting() as visit:
        expect(button(ready(visit(link)), "HISTORY")).to_be_attached()


def test_a_copy_that_dies_comes_back_and_its_visitor_carries_on(visit, hall):
    page = ready(visit(f"{hall.url}/workbench/robot"))
    press(page, "Next", 2)
    before = page.locator("html").get_attribute("data-bn-visit")
    copy = max(copies_of(hall), key=lambda copy: len(visitors_of(copy)))
    port = port_of(copy)
    with faults.expected("upstream|leaked semlock"):
        copy.kill()
        copy.wait(30)
        wait_until_up(f"http://127.0.0.1:{port}/workbench", hall)
        expect(page.locator("html")).not_to_have_attribute("data-bn-visit", before, timeout=90_000)
    expect(ready(page).get_by_text("Step 2 of 4")).to_be_visible()
    press(page, "Share")
    with page.expect_download() as download:
        button(page, "Download scene file").click()
    assert b"robot" in download.value.path().read_bytes()


def test_a_port_in_use_is_named(hall):
    port = hall.url.rpartition(":")[2]
    command = [sys.executable, *COMMAND, f"--port={port}"]
    env = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    ended = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert f"Port {port} of 127.0.0.1 cannot be used" in ended.stderr

"""A real server and a real browser, for tests, benchmarks and pictures."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests import faults

ROOT = Path(__file__).parent.parent
PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SETTLE = (ROOT / "tests/settle.js").read_text()
PROTOCOL = {
    "rerun": BackMsg.RERUN_SCRIPT_FIELD_NUMBER,
    "finished": ForwardMsg.SCRIPT_FINISHED_FIELD_NUMBER,
    "early": ForwardMsg.FINISHED_EARLY_FOR_RERUN,
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_up(url, process):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(f"{url}/_stcore/health", timeout=5).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"no server came up at {url}")


def _python(command, folder, env, log):
    return subprocess.Popen(
        [sys.executable, *command], cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=log
    )


@contextmanager
def serving(script="app.py", port=None, options=(), env=None, under="", start=_python):
    """Yield a fresh server's process, with `.url`. It may be `under` a sub-path."""
    port = port or free_port()
    command = ["-m", "streamlit", "run", str(script), f"--server.port={port}", *options]
    command += [f"--server.baseUrlPath={under}"] if under else []
    with running(command, port, env=env, under=under, start=start) as process:
        yield process


@contextmanager
def running(command, port, folder=ROOT, env=None, under="", start=_python):
    """Python as a server. It logs errors only, so all that it logs is a fault."""
    settings = {
        "BNCORE_WARM": "0",
        "STREAMLIT_SERVER_ADDRESS": "127.0.0.1",
        "STREAMLIT_SERVER_HEADLESS": "true",
        "STREAMLIT_LOGGER_LEVEL": "error",
    }
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "log")
        with path.open("w") as log, path.open(encoding="utf-8") as unread:
            process = start(command, folder, os.environ | settings | (env or {}), log)
            process.url = f"http://127.0.0.1:{port}"
            try:
                with faults.watching(lambda: [text] if (text := unread.read()) else []):
                    wait_until_up(f"{process.url}/{under}".rstrip("/"), process)
                    yield process
            finally:
                process.kill()
                process.wait()
    faults.check()


def finished(coroutine):
    """On a thread, since after a browser test Playwright keeps an event loop running in this."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def find_chromium():
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *flags]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        browser.on("context", _report_faults)
        yield browser
        browser.close()


def _report_faults(context):
    def logged(message):
        # Streamlit catches what a component throws while it is drawn.
        if message.type == "error" and "BidiComponent Error" in message.text:
            faults.reported.append(message.text)

    context.on("weberror", lambda event: faults.reported.append(_described(event.error)))
    context.on("console", logged)


def _described(error):
    return f"JavaScript: {error.stack or error.message}"


def settle(page):
    """Wait until the page has been drawn, and every run that it asked for has ended."""
    page.get_by_test_id("stElementContainer").first.wait_for(state="attached", timeout=90_000)
    page.evaluate(SETTLE, PROTOCOL)

"""A fresh server for the load benchmarks, and what it uses. For Linux."""

import re
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.server import free_port, running, serving

_AS_HOSTED = {"BNCORE_WARM": "1"}


@contextmanager
def fresh(script="app.py", copies=1):
    """Yield its process, with `.url`, as soon as it answers."""
    if copies == 1:
        with serving(script, env=_AS_HOSTED) as process:
            yield process
        return
    port = free_port()
    main = "import sys, bncore.cli; sys.exit(bncore.cli.main())"
    command = ["-c", main, "serve", f"--copies={copies}", f"--port={port}"]
    with running(command, port, env=_AS_HOSTED) as process:
        try:
            yield process
        finally:
            process.terminate()  # so that it stops its copies
            process.wait()


def megabytes(server):
    """The resident memory of each server, and what each worker or proxy holds besides."""
    total = server.memory_info().rss
    for child in server.children(recursive=True):
        with suppress(psutil.Error):
            is_copy = "streamlit" in child.cmdline()
            total += child.memory_info().rss if is_copy else child.memory_full_info().uss
    return total / 2**20


def own_peak(server):
    """Exact, where readings can miss a brief one."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(server):
    """Of the server and all that it started, living and ended."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total

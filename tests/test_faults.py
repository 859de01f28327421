"""Planted faults, to prove that the other tests can see one."""

import shutil
import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from tests import faults
from tests.server import ROOT

TESTS = """
import logging
from tests import faults

def test_logs(): logging.getLogger("bncore").error("planted")
def test_comes_next(): pass
def test_expects():
    with faults.expected("planted"): test_logs()
def test_expects_another():
    with faults.expected("other"): test_logs()
def test_expects_in_vain():
    with faults.expected("planted"): pass
"""


def planted(folder, code):
    """A copy of the app, with this at the end of the robot's page."""
    shutil.copytree(ROOT / "pages", folder / "pages")
    with (folder / "pages/robot.py").open("a") as page:
        page.write(code)
    return shutil.copy(ROOT / "app.py", folder)


@pytest.mark.slow
def test_a_fault_fails_the_test_that_caused_it_and_no_other(tmp_path):
    (tmp_path / "test_planted.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-p", "tests.faults", "-rp", tmp_path]
    command.append("--disable-plugin-autoload")
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    passed = [line.split("::")[1] for line in output.splitlines() if line.startswith("PASSED")]
    assert passed == ["test_comes_next", "test_expects"]
    assert "3 failed" in output


def test_a_fault_that_the_shell_catches_is_seen(tmp_path):
    app = AppTest.from_file(planted(tmp_path, "{}['planted']"), default_timeout=120)
    app.run().switch_page("pages/robot.py").run()
    with pytest.raises(AssertionError, match="KeyError: 'planted'"):
        faults.check()


def test_a_fault_that_streamlit_catches_is_seen():
    with faults.expected("KeyError: 'planted'"):
        AppTest.from_string("{}['planted']", default_timeout=120).run()

"""A component's modules are joined into one script, in which no two may declare the same name."""

import re
import shutil
import subprocess

import pytest

from bncore.toolkit.widgets.components import bundle, script
from tests.server import ROOT

FOLDER = ROOT / "bncore/toolkit/widgets/js"
ENTRIES = sorted(
    path.relative_to(FOLDER).as_posix()
    for path in FOLDER.rglob("*.js")
    if re.search(r"(?m)^export default", path.read_text("utf-8"))
)


def node_says(script):
    if not (node := shutil.which("node")):
        pytest.skip("Node is not installed")
    check = [node, "--check", "--input-type=module"]
    return subprocess.run(check, input=script, capture_output=True, encoding="utf-8").stderr


@pytest.mark.slow
@pytest.mark.parametrize("entry", ENTRIES)
def test_the_joined_modules_are_one_valid_module(entry):
    joined = script(entry)
    assert not re.search(r"(?m)^import ", joined)
    assert node_says(joined) == ""


def test_a_name_declared_twice_would_be_found():
    assert "already been declared" in node_says(bundle("panel.js") + "\nfunction patch() {}")

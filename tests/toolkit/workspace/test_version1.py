"""Links, files and saves made by version 1 must open for good. Mend the code, not the samples."""

import json
from dataclasses import fields

import pytest

from bncore.toolkit.workspace import links, saves, stored
from bncore.toolkit.workspace.scene import Scene
from tests.toolkit.workspace.version1 import EXAMPLE, FOLDER, FULL, fingerprints


def sample(name):
    return (FOLDER / name).read_text(encoding="utf-8").strip()


@pytest.mark.parametrize(
    "read",
    [
        lambda: links.read(sample("token.txt")),
        lambda: stored.read(sample("scene.json").encode()),
        lambda: saves.read(sample("autosave.json"), sample("autosave-network.txt"))[1],
    ],
    ids=["link", "file", "autosave"],
)
def test_the_samples_open(read):
    shared = read()
    assert (shared.page, shared.concealed) == ("inference", True)
    assert stored.applied(Scene(), shared) == FULL


def test_a_link_that_names_an_example_opens():
    assert stored.applied(Scene(), links.read(sample("example-token.txt"))) == EXAMPLE


def test_no_example_and_no_default_has_changed():
    assert fingerprints() == json.loads(sample("fingerprints.json"))


def test_the_sample_fills_in_every_part():
    blank = Scene()
    empty = [f.name for f in fields(Scene) if getattr(FULL, f.name) == getattr(blank, f.name)]
    assert empty == []

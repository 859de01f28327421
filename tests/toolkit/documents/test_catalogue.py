"""The Chinese catalogues hold every sentence in the source, and nothing else."""

import re
from string import Formatter

import pytest

from tests.catalogue import NAME, PACKAGE, chinese, english, entries, sentences

CATALOGUES = sorted(PACKAGE.rglob(NAME))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parent.name)


@pytest.fixture(scope="module")
def source():
    return sentences()


def translations(path):
    return [(english(message), chinese(string)) for message, string in entries(path).items()]


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


@each_catalogue
def test_nothing_is_missing_or_stale(path, source):
    """`make catalogue` adds the new sentences and removes the old."""
    assert set(source[path]) == set(entries(path))


def test_no_sentence_hides_in_an_f_string():
    """Before Python 3.12 the extractor cannot see into one."""
    for path in PACKAGE.rglob("*.py"):
        assert not re.findall(r"""\bf["'].*\{[^{}]*\b_\(["']""", path.read_text("utf-8")), path


@each_catalogue
def test_every_sentence_is_translated(path):
    pairs = translations(path)
    assert not [en for en, zh in pairs if not zh]
    assert not [en for en, zh in pairs if re.search(r"[a-z]+ [a-z]+ ", en) and zh.isascii()]


@each_catalogue
def test_a_translation_keeps_its_placeholders(path):
    pairs = translations(path)
    assert not [en for en, zh in pairs if "{" in en + zh and placeholders(en) != placeholders(zh)]


def test_a_sentence_has_one_translation():
    """The catalogues are merged, so a second one would never be shown."""
    pairs = [pair for path in CATALOGUES for pair in translations(path)]
    merged = dict(pairs)
    assert not [en for en, zh in pairs if merged[en] != zh]

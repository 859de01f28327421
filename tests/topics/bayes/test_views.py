import re
from fractions import Fraction

import pytest

from bncore.toolkit.documents import html
from bncore.toolkit.documents.export import export
from bncore.topics.bayes import presets
from bncore.topics.bayes.rule import Observation, Puzzle, combined, crowd, solve
from bncore.topics.bayes.views import curve, people, working


def drawn(puzzle):
    return people.picture(puzzle, crowd(combined(solve(puzzle))), 0)


def squares(markup, kind):
    """How many squares each band's lines are dashed into, parts of a square included."""
    bands = re.findall(rf'class="bn-{kind}" d="([^"]*)"', markup)
    lines = [map(float, re.findall(r"h([\d.]+)", band)) for band in bands]
    return [sum(length // 1 + length % 1 / 0.8 for length in band) for band in lines]


def test_one_square_for_each_person():
    markup = drawn(presets.get("cancer-test").puzzle)
    assert (squares(markup, "matching"), squares(markup, "everyone")) == ([8, 999], [10, 9990])


def test_counts_that_are_not_whole_are_drawn_and_written_as_they_are():
    markup = drawn(Puzzle(("a", "b"), (0.5, 0.5), (Observation("e", (0.2468013, 1)),)))
    assert squares(markup, "matching") == pytest.approx([12.340065, 50], abs=1e-3)
    assert "≈12.34 of 50" in markup and "need not be whole" in markup


def test_extreme_numbers_are_never_shown_as_zero():
    puzzle = Puzzle(("<b>x</b>", "b"), (1e-300, 1), (Observation("$e$", (1e-300, 0.5)),))
    updates = solve(puzzle)
    assert updates[0].posteriors[0] == pytest.approx(Fraction(2, 10**600))
    for exact in False, True:
        assert "2e-600" in html.render(working.answer(puzzle, updates, 0, exact))
    assert "<b>" not in drawn(puzzle) + curve.figure(puzzle, updates, 0).layout.xaxis.title.text


@pytest.mark.parametrize("form", ["markdown", "latex", "html"])
def test_the_worked_solution(form):
    text = export(working.solution(presets.get("werewolf").puzzle, 0), form)
    assert all(number in text for number in ["0.18", "0.12", "0.32", "0.62", "0.2903"])
    assert "people" not in text


def test_the_value_on_the_curve_covers_the_lines_behind_it():
    puzzle = presets.get("cancer-test").puzzle
    (label,) = curve.figure(puzzle, solve(puzzle), 0).layout.annotations
    assert label.bgcolor and label.text == "0.007944"
    assert (label.x, label.y) == pytest.approx((-3, 8 / 1007))  # the axis is logarithmic

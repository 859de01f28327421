"""Exercises and worked solutions, against arithmetic done here from the rows."""

import math
from fractions import Fraction

import pytest
from pytest import approx

from bncore.learning.em import quiet
from bncore.toolkit.documents.export import FORMATS, export
from bncore.topics.data import presets, study, typed_table
from bncore.topics.data.exercises import KIND, pose
from bncore.topics.data.state import EXAMPLES, Plan
from bncore.topics.data.views.solution import solution


@pytest.mark.parametrize("level", [1, 2, 3])
def test_an_exercises_answers_follow_from_its_rows(level):
    for drawn in list(KIND.variants(level, 1, 100).values())[:8]:
        added, products, entries = drawn.pseudocount, [], []
        for label in (0, 1):
            rows = [row for row in drawn.rows if row[-1] == label]
            entries.append(
                [
                    Fraction(sum(row[i] == state for row in rows) + added)
                    / (len(rows) + added * len(drawn.states[i][1]))
                    for i, state in enumerate(drawn.case)
                ]
            )
            products.append((len(rows) + added) * math.prod(entries[-1]))
        exercise = pose(drawn)
        answers = [float(task.answer) for task in exercise.tasks]
        assert answers == approx([entries[0][0], products[0] / sum(products)])
        assert str(products[0] / sum(products)) in export(exercise.solution(), "markdown")


def worked(sheet, plan, network=None):
    opened = study.Study(study.source(sheet, ""), plan, network)
    return solution(
        sheet, study.result(opened, quiet).learned, opened.target, plan.case or {}, False
    )


@pytest.mark.parametrize(
    ("name", "figure"), list(zip(EXAMPLES, ["28/459", "0.668408", "0.536842", "Add "], strict=True))
)
def test_each_examples_solution_has_the_textbooks_figure(name, figure):
    preset = presets.get(name, "en")
    document = worked(preset.sheet, preset.plan, preset.network)
    assert figure in export(document, "html")
    assert all(export(document, form) for form in FORMATS)


def test_names_stay_text_in_a_solution():
    sheet = typed_table.sheet((("<b>A", "B"), ("<i>", "x"), ("y", "x")))
    page = export(worked(sheet, Plan("naive-bayes", "<b>A")), "html")
    assert "&lt;b&gt;A" in page and "<b>A" not in page and "<i>" not in page

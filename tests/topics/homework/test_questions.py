import math
import random
from dataclasses import replace

import pytest

from bncore import examples
from bncore.errors import Error, TooLarge
from bncore.model.network import Network, Node
from bncore.toolkit.documents import html, i18n
from bncore.toolkit.documents.export import export
from bncore.toolkit.marking import grading, variation
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.workspace.scene import intervened, observed, opened, with_example
from bncore.topics.data.state import DataScene
from bncore.topics.homework import posing
from bncore.topics.homework.assignment import Assignment
from bncore.topics.homework.views import sheets
from bncore.topics.robot.presets import PRESETS
from bncore.topics.robot.state import RobotScene
from tests.scenes import BLANK, PAGES, changed, first_scene
from tests.topics.homework.classroom import POSER, from_page

ASKING = [page for page in PAGES if posing.asks(BLANK, page)]


@pytest.mark.parametrize(
    ("page", "scene", "asked", "answer"),
    [
        ("bayes", None, None, 8 / 1007),
        ("network", None, None, 0.284172),
        ("inference", intervened(first_scene(), "Alarm", "true"), None, 0.001),
        ("inference", with_example(BLANK, "oil-wildcatter"), None, 22.5),
        (
            "explain",
            with_example(BLANK, "kidney-stones"),
            None,
            (81 / 87 * 357 + 192 / 263 * 343) / 700,
        ),
        ("hmm", None, "0 0", 0.5 * 0.9),
        ("robot", changed(BLANK, robot=RobotScene(step=1, cell=1)), None, 1 / 3),
        ("data", changed(BLANK, data=DataScene(stage="predict")), None, 28 / 43),
    ],
)
def test_a_page_asks_the_textbooks_question(page, scene, asked, answer):
    (task,) = POSER(from_page(page, scene, asked)).tasks
    assert float(task.answer) == pytest.approx(answer, rel=1e-5)


def scenes(page):
    if page == "robot":
        return [changed(BLANK, robot=RobotScene(p.world, p.script)) for p in PRESETS.values()]
    if page == "inference":
        soft = observed(first_scene(), "JohnCalls", {"true": 0.8, "false": 0.2})
        return [soft, *(with_example(BLANK, name) for name in examples.NAMES)]
    return [first_scene()]


@pytest.mark.slow
@pytest.mark.parametrize("page", ASKING)
def test_every_students_problem_is_valid_and_the_same_in_each_language(page):
    for scene in scenes(page):
        try:
            item = from_page(page, scene, id="a", varied=True)
        except TooLarge:
            continue
        for student in "123":
            exercise = POSER(item, student)
            assert html.render(*grading.statement(exercise))
            with i18n.speaking("zh"):
                twin = posing.Poser(BLANK)(item, f" {student} ")
            assert twin.tasks[0].answer == exercise.tasks[0].answer
        assert exercise.solution().sections


def test_a_varied_row_is_a_distribution_with_the_same_zeros():
    chance = random.Random(1)
    for seed in range(500):
        weights = [
            chance.choice([0, 1, chance.random() ** 9]) for _ in range(chance.randint(0, 40))
        ]
        old = [weight / (sum(weights) + 1) for weight in (1, *weights)]
        new = variation.row(Dice(seed), old)
        assert math.isclose(sum(new), 1, abs_tol=1e-12) and min(new) >= 0
        assert [p == 0 for p in new] == [p == 0 for p in old]


def test_a_question_that_cannot_be_set_is_refused_with_the_cause():
    chain = Network(Node(f"N{n}", ["a", "b"], [], [0.5, 0.5]) for n in range(41))
    certain = Network([Node(name, ["a", "b"], [], [1, 0]) for name in "AB"])
    for scene, cause in [
        (BLANK, "Nothing is asked"),
        (opened(BLANK, chain), "at most 600 numbers and 40 nodes"),
        (opened(BLANK, certain, ("A",), {"B": "b"}), "B = b"),
    ]:
        with pytest.raises(Error, match=cause):
            from_page("network", scene)
    with pytest.raises(Error, match="newer copy"):
        POSER(replace(from_page("bayes"), asked="9"))


def test_a_sheet_draws_the_graph_and_only_its_key_has_the_answer():
    quiz = Assignment(tasks=(from_page("network", words="<i>Mine</i>"),))
    sheet, key = (export(sheets.sheet(quiz, POSER, with_key=k), "html") for k in (False, True))
    assert "<svg" in sheet and "&lt;i&gt;Mine" in sheet
    assert "0.2842" in key and "0.284" not in sheet

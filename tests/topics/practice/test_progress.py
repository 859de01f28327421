from dataclasses import replace
from decimal import Decimal

from bncore.errors import Message
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.toolkit.marking.tasks import ClaimTask, NumberTask
from bncore.topics.practice import progress
from bncore.topics.practice.state import Attempt, PracticeScene, entered, with_attempt

CLAIM = ClaimTask("", True, ())


def claimed(*answers, seed=1):
    attempt = Attempt(seed=seed)
    for number, answer in enumerate(answers, 1):
        attempt = progress.scored(attempt, f"task-{number}", CLAIM, answer)
    return attempt


def after(*attempts):
    scene = PracticeScene()
    for attempt in attempts:
        scene = with_attempt(scene, attempt)
    return scene


def is_passed(*attempts):
    return progress.is_passed(after(*attempts), "bayes-rule", 1)


def test_a_row_runs_from_the_end_of_one_exercise_into_the_next():
    assert is_passed(claimed("no", "yes", "yes"), claimed("yes", seed=2))
    assert not is_passed(claimed("yes", "yes", "no"), claimed("yes", seed=2))


def test_a_passed_level_stays_passed():
    assert is_passed(claimed("yes", "yes", "yes"), claimed("no", seed=2))


def test_looking_at_an_old_solution_neither_makes_nor_breaks_a_row():
    tries = [claimed(answer, seed=n) for n, answer in enumerate(["yes", "no", "yes", "yes"])]
    for old in tries:
        scene = after(*tries, entered(old, "solution", True))
        assert progress.marks(scene, "bayes-rule", 1) == [True, False, True, True]
        assert replace(scene, seed=old.seed).attempt.shown == {"solution": True}


def test_both_slips_that_give_a_number_are_recorded():
    mistakes = tuple(Mistake(title, Decimal("0.125"), Message("")) for title in "AB")
    task = NumberTask("", Decimal("0.5"), Quantity(Decimal("0.5"), mistakes))
    scene = after(*(progress.scored(Attempt(seed=n), "task-1", task, "1/8") for n in (1, 2)))
    assert progress.repeated_slips(scene) == [("A", 2), ("B", 2)]

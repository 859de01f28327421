"""The samples of version 1 are never made again: hand-ins must keep their marks for good."""

import json
from pathlib import Path

import pytest

from bncore.errors import Error
from bncore.toolkit.marking import grading
from bncore.topics.homework import files, marks
from bncore.topics.homework.topic import HOMEWORK
from bncore.topics.homework.uploads import File
from tests.topics.homework.classroom import POSER, followed

SAMPLES = Path(__file__).parent / "samples"
ASSIGNMENT, HAND_IN, LINK, KEYS = (
    (SAMPLES / name).read_bytes()
    for name in ("assignment-1.json", "hand-in-1.json", "link-1.txt", "keys-1.json")
)


def test_the_samples_open_whole():
    assignment = files.read_assignment(ASSIGNMENT)
    assert files.write(assignment) == ASSIGNMENT
    assert files.write(files.read_hand_in(HAND_IN)) == HAND_IN
    assert followed(LINK.decode())[HOMEWORK].given == assignment


def test_a_student_gets_the_same_numbers_for_good():
    tasks, kept = files.read_assignment(ASSIGNMENT).tasks, json.loads(KEYS)
    for identifier, keys in kept["answers"].items():
        assert [list(map(grading.key, POSER(item, identifier).tasks)) for item in tasks] == keys
    problems = (getattr(task, "problem", None) for item in tasks for task in POSER(item).tasks)
    titles = {slip.title for problem in filter(None, problems) for slip in problem.slips}
    assert titles >= set(kept["slips"])  # an assignment gives credit by these titles


def test_the_sample_hand_in_keeps_its_marks():
    """Its first answer is the complement, which earns 20% of 2.5 points. The others are right."""
    assignment = files.read_assignment(ASSIGNMENT)
    (student,) = marks.mark(assignment, [File("a", HAND_IN)], POSER, lambda _done: None).students
    assert marks.task_points(assignment, student) == [0.5, *[1] * (len(assignment.tasks) - 1)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 2', "newer copy"),
        (b'"varied"', b'"shuffled"', "newer copy"),
        (b'"points": 2.5', b'"points": -1', "from 0 to"),
        (b'"points": 2.5', b'"points": "all"', "damaged"),
        (b'"id": "t1"', b'"id": "t0"', "damaged"),
        (b'"slip_percent": 40', b'"slip_percent": 400', "damaged"),
        (b"{", b"", "not a whole assignment"),
    ],
)
def test_a_changed_assignment_is_refused(old, new, cause):
    with pytest.raises(Error, match=cause):
        files.read_assignment(ASSIGNMENT.replace(old, new, 1))

"""Against the Moodle XML format's page on docs.moodle.org, and what Moodle's importer reads."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bncore.topics.homework.assignment import PERCENTS, Assignment, Item
from bncore.topics.homework.views import moodle
from tests.scenes import BLANK
from tests.topics.homework.classroom import POSER, from_page

# The importer stops at a grade that is not one of these, or one of their negatives.
GRADES = [100, 90, 80, 75, 70, 60, 50, 40, 30, 25, 20, 10, 5, 0, 500 / 6, 200 / 3]
GRADES += [100 / count for count in range(3, 10)]


def quiz(assignment, variants=2):
    content = moodle.quiz(assignment, variants, POSER, lambda _done: None)
    assert content.startswith(b"<?xml version='1.0' encoding='UTF-8'?>\n<quiz>")
    return ElementTree.fromstring(content)


def judged(question, number):
    """Moodle takes the first answer within whose tolerance the number lies."""
    for answer in question.iter("answer"):
        text = answer.findtext("text")
        if text == "*" or abs(float(text) - number) <= float(answer.findtext("tolerance")):
            return float(answer.get("fraction")), answer.findtext("feedback/text")
    raise AssertionError("No answer catches all other numbers.")


def test_numbers_tolerances_and_slips():
    item = from_page("network", points=4, words="]]> <b>&\x01")
    category, question = quiz(
        Assignment("A/B", tasks=(item,), slip_percents={"The complement": 20})
    )
    assert category.findtext("category/text") == "$course$/A//B/Task 1"
    assert float(question.findtext("defaultgrade")) == 4
    text = question.findtext("questiontext/text")
    assert "]]&gt; &lt;b&gt;&amp;" in text and "Burglary → Alarm" in text and "0.284" not in text
    assert [judged(question, x)[0] for x in (0.284, 0.28417, 0.285, 0.716, 0.111)] == [
        100,
        100,
        0,
        20,
        0,
    ]
    credit, feedback = judged(question, 0.000592)
    assert credit == 50 and "Not normalised" in feedback


@pytest.mark.parametrize("kind", BLANK.exercises)
def test_every_kind_has_the_documented_shape(kind):
    item = Item("a", kind, 2, varied=True, points=6)
    root = quiz(Assignment(tasks=(item, replace(item, id="b", varied=False))))
    questions = [one for one in root if one.get("type") != "category"]
    assert root[0].get("type") == "category" and {one.tag for one in root} == {"question"}
    assert sum(float(one.findtext("defaultgrade")) for one in questions) == pytest.approx(18)
    for question in questions:
        assert (
            question.findtext("name/text") and question.find("questiontext").get("format") == "html"
        )
        shares = [float(answer.get("fraction")) for answer in question.iter("answer")]
        assert all(any(abs(abs(share) - grade) < 1e-4 for grade in GRADES) for share in shares)
        if question.get("type") == "numerical":
            assert shares[0] == 100 and judged(question, 1e99)[0] == 0
        else:
            assert question.get("type") == "multichoice"
            assert question.findtext("single") in ("true", "false")
            assert sum(share for share in shares if share > 0) == pytest.approx(100, abs=1e-3)
    assert set(PERCENTS) <= set(GRADES)

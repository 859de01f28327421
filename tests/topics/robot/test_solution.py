import pytest

from bncore.errors import TooLarge
from bncore.toolkit.documents.export import export
from bncore.topics.robot.filter import run
from bncore.topics.robot.presets import PRESETS
from bncore.topics.robot.script import parse
from bncore.topics.robot.smoothing import look_back
from bncore.topics.robot.views.solution import solution
from bncore.topics.robot.world import World
from tests.topics.robot.textbook import ENDS


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("form", ["markdown", "latex", "html"])
def test_a_solution_holds_every_final_belief(name, form):
    given = PRESETS[name].world, parse(PRESETS[name].script)
    text = export(solution(run(*given), look_back(*given)), form).replace("\\.", ".")
    for belief in ENDS[name]:
        assert f"{belief:.8f}"[:6] in text


def test_a_solution_in_fractions():
    text = export(solution(run(World(), parse(PRESETS["ring"].script), exact=True)), "html")
    assert "1/9" in text
    assert "184/425" in text  # 0.4329411765


def test_a_very_long_solution_is_refused():
    with pytest.raises(TooLarge):
        solution(run(World(), parse("red x1000")))

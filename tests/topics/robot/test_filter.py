from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings

from bncore.errors import Error, TooLarge
from bncore.inference.query import query
from bncore.temporal.filtering import likeliest
from bncore.topics.robot.filter import run
from bncore.topics.robot.presets import PRESETS
from bncore.topics.robot.script import parse
from bncore.topics.robot.smoothing import look_back
from bncore.topics.robot.unroll import unroll
from bncore.topics.robot.world import Move, Sense, World
from tests.topics.robot.paths import marginal, paths, scripts, worlds
from tests.topics.robot.textbook import ENDS, RING_STEPS

quick = settings(max_examples=120, deadline=None, derandomize=True)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("exact", [False, True])
def test_each_preset_ends_at_the_textbook_belief(name, exact):
    result = run(PRESETS[name].world, parse(PRESETS[name].script), exact=exact)
    assert list(map(float, result.beliefs[-1])) == pytest.approx(ENDS[name], abs=6e-9)


def test_each_step_on_the_ring():
    beliefs = run(World(), parse(PRESETS["ring"].script)).beliefs
    for belief, expected in zip(beliefs[1:], RING_STEPS, strict=True):
        assert list(belief) == pytest.approx(expected, abs=6e-7)


def test_short_and_far_follow_the_direction_of_travel():
    world = World((("red",) * 7,), short=0.3, far=0.1, start=(0, 0, 0, 1, 0, 0, 0))
    right = [0, 0, 0, 0, 0.3, 0.6, 0.1]
    assert list(run(world, [Move(2)]).beliefs[-1]) == pytest.approx(right)
    assert list(run(world, [Move(-2)]).beliefs[-1]) == pytest.approx(right[::-1])


def test_a_typed_third_stays_a_third():
    world = World(short=1 / 3, far=1 / 3, start=(1, 0, 0, 0, 0))
    assert list(run(world, [Move(1)], exact=True).beliefs[-1]) == [Fraction(1, 3)] * 3 + [0, 0]


@quick
@given(worlds(), scripts)
def test_filtering_agrees_with_every_path(world, actions):
    exact, floats = run(world, actions, exact=True), run(world, actions)
    done = len(exact.steps)
    assert len(floats.steps) == done
    assert (exact.impossible is None) == (done == len(actions))
    if exact.impossible:
        assert not paths(world, actions[: done + 1])
    for step in range(done + 1):
        expected = marginal(world, paths(world, actions[:step]), step)
        assert list(exact.beliefs[step]) == expected
        assert all(isinstance(value, Fraction) for value in exact.beliefs[step])
        assert list(floats.beliefs[step]) == pytest.approx(expected)


@quick
@given(worlds(), scripts)
def test_looking_back_agrees_with_every_path(world, actions):
    chances = paths(world, run(world, actions).actions)
    exact, floats = look_back(world, actions, exact=True), look_back(world, actions)
    for step, belief in enumerate(exact.beliefs):
        assert list(belief) == marginal(world, chances, step)
        assert list(floats.beliefs[step]) == pytest.approx(list(belief))
    assert exact.chance == chances[tuple(exact.path)] == max(chances.values())
    assert floats.chance == pytest.approx(exact.chance) == float(chances[tuple(floats.path)])


@quick
@given(worlds(), scripts)
def test_elimination_on_the_unrolled_run_gives_the_same_belief(world, actions):
    result, back = run(world, actions), look_back(world, actions)
    for step in range(len(result.steps) + 1):
        for smoothing, beliefs in [(False, result.beliefs), (True, back.beliefs)]:
            made = unroll(world, result.actions, step=step, smoothing=smoothing)
            answer = query(made.network, made.query, made.evidence)
            assert list(answer.values()) == pytest.approx(list(beliefs[step]))


def test_a_reading_of_a_colour_that_is_gone_still_unrolls():
    made = unroll(World(), [Sense("blue"), Sense("red")])
    answer = query(made.network, made.query, made.evidence, exact=True)
    assert [9 * chance for chance in answer.values()] == [1, 3, 3, 1, 1]


def test_a_belief_too_small_for_a_float_can_recover():
    world = World(hit=0.999, miss=0.001)
    actions = [Sense("red")] * 400 + [Sense("green")] * 400
    result, back = run(world, actions), look_back(world, actions)
    assert 0 < result.beliefs[400][0] < Decimal("1e-1000")
    for belief in (result.beliefs[-1], back.beliefs[400]):
        assert list(map(float, belief)) == pytest.approx([0.2] * 5)
    assert float(back.chance) == pytest.approx(0.2)


def test_a_very_unlikely_reading_is_not_called_impossible():
    # Only 200 slips in a row, each with chance 0.001, keep the robot on red.
    world = World((("red", "green"),), wraps=False, hit=1, miss=0, short=0.001, far=0, start=(1, 0))
    actions = [Move(1)] * 200 + [Sense("red")]
    result = run(world, actions)
    assert result.impossible is None
    assert list(result.beliefs[-1]) == [1, 0]
    assert look_back(world, actions).path == [0] * 202


def test_rounding_error_breaks_no_tie():
    assert likeliest(run(World(short=0.3, far=0.07), [Move(1)] * 9).beliefs[-1]) == [0, 1, 2, 3, 4]


def test_oversize_work_is_refused():
    large = World((("red",) * 20,) * 20)
    for work in (
        lambda: run(World(), [Move(1)] * 1001),
        lambda: run(World(hit=1e-300), [Sense("red")] * 9, exact=True),
        lambda: unroll(large, [Move(1)] * 50),
        lambda: replace(large, rows=large.rows * 2),
    ):
        with pytest.raises(TooLarge):
            work()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": ()}, "from 1 to"),
        ({"rows": (("red",), ("red", "red"))}, "differ in length"),
        ({"rows": (("blue",),)}, "does not list"),
        ({"colours": ("red", "green", "<b>")}, "two different colours"),
        ({"hit": 0.0, "miss": 0.0}, "both be 0"),
        ({"hit": float("nan")}, "between 0 and"),
        ({"short": 0.95}, "1 or less"),
        ({"start": (1.0,)}, "needs 5 numbers"),
        ({"start": (0.0,) * 5}, "start somewhere"),
    ],
)
def test_a_broken_world_is_refused(fields, cause):
    with pytest.raises(Error, match=cause):
        World(**fields)

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings

from bncore.temporal.filtering import likeliest
from bncore.topics.robot.filter import run
from bncore.topics.robot.simulation import simulate
from bncore.topics.robot.world import Kidnap, Move, Sense, World
from tests.topics.robot.paths import paths, scripts, worlds


def test_a_seed_keeps_its_journey():
    """Links depend on this: the draws are the start, the reading, the move and the reading."""
    stream = Random(2)
    assert [round(stream.random(), 2) for _ in range(4)] == [0.96, 0.95, 0.06, 0.08]
    journey = simulate(World(), [Sense("red"), Move(1), Sense("green")], 2)
    assert journey.cells == (4, 4, 0, 0)
    assert journey.actions == (Sense("green"), Move(1), Sense("red"))


def test_it_slips_and_misreads_as_often_as_the_world_says():
    world = World(short=0.3, far=0.1)
    journey = simulate(world, [Move(-2), Sense("red")] * 4000, 1)
    lengths = Counter((a - b) % 5 for a, b in pairwise(journey.cells[::2]))
    assert [lengths[n] / 4000 for n in (1, 2, 3)] == pytest.approx([0.3, 0.6, 0.1], abs=0.025)
    readings = zip(journey.actions[1::2], journey.cells[2::2], strict=True)
    right = sum(action.colour == world.cells[cell] for action, cell in readings)
    assert right / 4000 == pytest.approx(0.75, abs=0.025)


@settings(deadline=None, derandomize=True)
@given(worlds(), scripts)
def test_its_path_is_possible_and_later_steps_do_not_change_it(world, actions):
    actions = [action for action in actions if action != Kidnap()]
    journey = simulate(world, actions, 7)
    assert journey.cells in paths(world, journey.actions)
    assert simulate(world, actions[:2], 7).cells == journey.cells[:3]


def test_the_belief_recovers_from_a_kidnap():
    world, lap = World(hit=0.99, miss=0.01, short=0.01, far=0.01), [Move(1), Sense("red")] * 10
    recovered = 0
    for seed in range(30):
        journey = simulate(world, [*lap, Kidnap(), *lap], seed)
        beliefs = run(world, journey.actions).beliefs
        assert journey.cells[21] != journey.cells[20]
        assert list(beliefs[21]) == list(beliefs[20])
        recovered += likeliest(beliefs[-1]) == [journey.cells[-1]]
    assert recovered >= 25

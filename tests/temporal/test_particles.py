import numpy as np
import pytest
from hypothesis import given, settings

from bncore.temporal import draws
from bncore.temporal.hmm import steps_of
from bncore.temporal.particles import particle_filter
from bncore.temporal.steps import Sparse, Step
from tests.temporal.paths import cases, marginal, paths, possible_steps

RAIN, CARRIES = np.array([[0.7, 0.3], [0.3, 0.7]]), np.array([[0.9, 0.1], [0.2, 0.8]])
DAY, EVEN = Step(RAIN, CARRIES[:, 0]), np.array([0.5, 0.5])


def listed(stages):
    return [(stage.kind, stage.particles.tolist()) for stage in stages]


def test_typed_random_numbers_give_the_steps_of_a_sheet():
    # The states' weights are 0.9 and 0.4, so state 0 is drawn below 9/13 = 0.692.
    numbers = [0.1, 0.5, 0.9, 0.7, 0.29, 0.3, 0.69, 0.7, 0.2]
    stages = list(particle_filter(EVEN, [DAY, DAY], 3, draws.given([*numbers, 0.5])))
    assert listed(stages) == [
        ("place", [0, 1, 1]),
        ("move", [1, 0, 1]),
        ("weigh", [1, 0, 1]),
        ("resample", [0, 1, 0]),
    ]
    assert list(stages[2].estimate(2)) == pytest.approx([9 / 13, 4 / 13])


def test_resampling_by_particle_follows_their_order():
    # The running totals are 2/13, 11/13 and 1.
    numbers, steps = draws.given([0.1, 0.7, 0.9]), [Step(None, DAY.weights)]
    *_, last = particle_filter(EVEN, steps, np.array([1, 0, 1]), numbers, by_particle=True)
    assert last.particles.tolist() == [1, 0, 1]


def test_particles_that_all_weigh_nothing_are_drawn_again():
    steps = [Step(None, np.array([0, 0.2, 0.6]))]
    stages = list(particle_filter(np.ones(3), steps, np.array([0, 0]), draws.given([0.2, 0.25])))
    assert stages[1].estimate(3) is None
    assert listed(stages)[2] == ("recover", [1, 2])


def test_a_sparse_move_is_drawn_in_the_order_of_the_states():
    ways = Sparse(np.array([1, 0, 0]), np.array([0, 1, 0]), np.array([1, 0.6, 0.4]))
    moved = draws.draw_next(np.array([0, 0, 1, 1]), ways, np.array([0.39, 0.4, 0, 1]))
    assert moved.tolist() == [0, 1, 0, 0]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(cases)
def test_many_particles_come_close_to_the_exact_belief(case):
    tables, seen = case
    seen = seen[: possible_steps(tables, seen)]
    start, transition, emission = (np.array(table, float) for table in tables)
    steps = steps_of(transition, emission, seen)
    last = {stage.time: stage for stage in particle_filter(start, steps, 20_000, draws.seeded(1))}
    for time in set(last) - {0}:
        expected = marginal(paths(tables, seen[:time]), time - 1, len(start))
        assert list(last[time].estimate(len(start))) == pytest.approx(expected, abs=0.04)


def test_a_simulation_follows_the_tables_and_only_grows():
    states, symbols = map(np.array, draws.simulate(EVEN, RAIN, CARRIES, 20_000, draws.seeded(2)))
    assert np.mean(states[1:] == states[:-1]) == pytest.approx(0.7, abs=0.015)
    assert np.mean(symbols[states == 1]) == pytest.approx(0.8, abs=0.015)
    assert draws.simulate(EVEN, RAIN, CARRIES, 9, draws.seeded(2))[1] == list(symbols[:9])

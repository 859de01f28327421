"""A world as a hidden Markov model, in floats, Fractions or Decimals."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from bncore.model.numbers import rational
from bncore.temporal.arithmetic import Arithmetic
from bncore.temporal.steps import Sparse, Step, Values
from bncore.topics.robot.world import Action, Move, Sense, World


def prior(world: World, number: Arithmetic = float) -> Values:
    weights = np.array([number(rational(weight)) for weight in world.start or [1] * world.size])
    return np.asarray(weights / weights.sum())


def likelihood(world: World, reading: str, number: Arithmetic = float) -> Values:
    """The weight that a reading gives each cell."""
    weights = {colour: number(rational(world.weight(reading, colour))) for colour in world.colours}
    return np.array([weights[colour] for colour in world.cells])


def sensor_table(world: World) -> tuple[tuple[float, ...], ...]:
    """P(reading | colour): each colour's weights, divided by their total."""

    def row(colour: str) -> tuple[float, ...]:
        weights = [rational(world.weight(reading, colour)) for reading in world.colours]
        return tuple(float(weight / sum(weights)) for weight in weights)

    return tuple(map(row, world.colours))


def _outcomes(world: World, move: Move) -> dict[str, tuple[Move, Fraction]]:
    right, down = int(np.sign(move.right)), int(np.sign(move.down))
    outcomes = {
        "as_told": (move, world.as_told),
        "short": (Move(move.right - right, move.down - down), rational(world.short)),
        "far": (Move(move.right + right, move.down + down), rational(world.far)),
        "stuck": (Move(), rational(world.stuck)),
    }
    return {name: (actual, chance) for name, (actual, chance) in outcomes.items() if chance}


def slips(world: World, move: Move) -> list[tuple[Move, Fraction]]:
    """What a move may turn into, with the chance of each. Short and far follow its direction."""
    return list(_outcomes(world, move).values())


def ways_between(world: World, move: Move, source: int, target: int) -> list[str]:
    """The outcomes that lead from one cell to another, named as the world names their chances."""
    outcomes = _outcomes(world, move).items()
    return [name for name, (actual, _p) in outcomes if landing(world, source, actual) == target]


def landing(world: World, cell: int, move: Move) -> int:
    """Where a move ends if it does not slip."""

    def within(place: int, length: int) -> int:
        return place % length if world.wraps else max(0, min(place, length - 1))

    row, column = divmod(cell, world.width)
    row, column = within(row + move.down, world.height), within(column + move.right, world.width)
    return row * world.width + column


def transition(world: World, move: Move, number: Arithmetic = float) -> Sparse:
    # At a wall or on a small ring, several slips end in one cell. They are one way to get there.
    chances: dict[tuple[int, int], Any] = defaultdict(int)
    for actual, exact in slips(world, move):
        chance = number(exact)
        for cell in range(world.size):
            chances[cell, landing(world, cell, actual)] += chance
    sources, targets = np.array(list(chances)).T
    return Sparse(sources, targets, np.array(list(chances.values())))


def steps_of(world: World, actions: Sequence[Action], number: Arithmetic = float) -> list[Step]:
    """The filter is not told of a kidnap, so to it the robot stays."""

    @cache
    def step(action: Action) -> Step:
        if isinstance(action, Sense):
            return Step(weights=likelihood(world, action.colour, number))
        return Step(transition(world, action if isinstance(action, Move) else Move(), number))

    return list(map(step, actions))

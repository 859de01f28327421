"""A world as a hidden Markov model, in floats, Fractions or Decimals."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bncore.model.numbers import Number, rational
from bncore.topics.robot.world import Move, World

Values = NDArray[Any]  # one number for each cell
Arithmetic = Callable[[Fraction], Number]  # `float`, `Fraction`, or one that makes Decimals


@dataclass(frozen=True, eq=False)
class Transition:
    """P(target | source) for one move. Each pair that can happen is listed once."""

    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    chances: Values


def prior(world: World, number: Arithmetic = float) -> Values:
    weights = np.array([number(rational(weight)) for weight in world.start or [1] * world.size])
    return np.asarray(weights / weights.sum())


def likelihood(world: World, colour: str, number: Arithmetic = float) -> Values:
    """The weight that a reading gives each cell."""
    hit, miss = number(rational(world.hit)), number(rational(world.miss))
    return np.array([hit if cell == colour else miss for cell in world.cells])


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


def transition(world: World, move: Move, number: Arithmetic = float) -> Transition:
    # At a wall or on a small ring, several slips end in one cell. They are one way to get there.
    chances: dict[tuple[int, int], Any] = defaultdict(int)
    for actual, exact in slips(world, move):
        chance = number(exact)
        for cell in range(world.size):
            chances[cell, landing(world, cell, actual)] += chance
    sources, targets = np.array(list(chances)).T
    return Transition(sources, targets, np.array(list(chances.values())))

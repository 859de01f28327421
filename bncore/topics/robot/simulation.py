"""A simulated robot that slips and misreads, as often as the world's numbers say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random

from bncore.topics.robot.model import landing, slips
from bncore.topics.robot.world import Action, Move, Sense, World


@dataclass(frozen=True)
class Journey:
    actions: tuple[Action, ...]  # as asked for, but with the robot's own readings
    cells: tuple[int, ...]  # where it is after 0, 1, 2... steps


def simulate(world: World, actions: Sequence[Action], seed: int) -> Journey:
    """Links replay this, so a seed must give the same journey for good.

    Each step takes one `random()`, the only stream that Python promises to keep.
    """
    stream, colours = Random(seed), world.cells
    outcomes = cache(lambda move: [(actual, float(p)) for actual, p in slips(world, move)])

    def draw(weights: Sequence[float]) -> int:
        sums = list(accumulate(weights))
        point = stream.random()
        return next(index for index, reached in enumerate(sums) if point < reached / sums[-1])

    cells = [draw(world.start or [1] * world.size)]
    done: list[Action] = []
    for action in actions:
        cell = cells[-1]
        if isinstance(action, Sense):
            weights = [world.weight(reading, colours[cell]) for reading in world.colours]
            action = Sense(world.colours[draw(weights)])
        elif isinstance(action, Move):
            moves, chances = zip(*outcomes(action), strict=True)
            cell = landing(world, cell, moves[draw(chances)])
        else:
            cell = draw([other != cell or world.size == 1 for other in range(world.size)])
        cells.append(cell)
        done.append(action)
    return Journey(tuple(done), tuple(cells))

"""A run as a Bayesian network: a chain of positions, with the readings hanging from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bncore import limits
from bncore.errors import N_, Message, TooLarge
from bncore.model.network import Network, Node
from bncore.model.numbers import rational
from bncore.topics.robot.model import prior, transition
from bncore.topics.robot.world import Action, Move, Sense, World


@dataclass(frozen=True)
class Unrolled:
    network: Network
    query: str
    evidence: dict[str, str]


def unroll(
    world: World,
    actions: Sequence[Action],
    say: Callable[[Message], str] = str,
    *,
    step: int | None = None,
    smoothing: bool = False,
) -> Unrolled:
    """The question is where the robot is after `step` steps, by default all of them.

    Later readings are evidence only with `smoothing`. `say` puts names into the reader's language.
    """
    _check_size(world, _count(actions, Move))
    # A run may hold a reading of a colour that has since been taken out of the world.
    read = [action.colour for action in actions if isinstance(action, Sense)]
    colours = {colour: say(Message(colour)) for colour in (*world.colours, *read)}
    cells = [world.label(cell) for cell in range(world.size)]
    sensor = _sensor_table(world, list(colours))

    def position(moves: int) -> str:
        return say(Message(N_("Position {number}"), number=moves))

    nodes = [Node(position(0), cells, [], prior(world, Fraction))]
    readings: list[tuple[str, str]] = []
    moves = 0
    for action in actions:
        if isinstance(action, Sense):
            name = say(Message(N_("Reading {number}"), number=len(readings) + 1))
            nodes.append(Node(name, list(colours.values()), [position(moves)], sensor))
            readings.append((name, colours[action.colour]))
        elif isinstance(action, Move):
            ways, table = transition(world, action, Fraction), np.zeros((world.size, world.size))
            table[ways.sources, ways.targets] = ways.chances
            nodes.append(Node(position(moves + 1), cells, [position(moves)], table))
            moves += 1
    evidence = dict(readings if smoothing else readings[: _count(actions[:step], Sense)])
    network = Network(nodes, say(Message(N_("Robot"))))
    return Unrolled(network, position(_count(actions[:step], Move)), evidence)


def _count(actions: Sequence[Action], kind: type) -> int:
    return sum(isinstance(action, kind) for action in actions)


def _sensor_table(world: World, colours: Sequence[str]) -> list[list[float]]:
    """Every cell matches one colour, so all rows share a total and the belief is unchanged."""
    hit, miss = rational(world.hit), rational(world.miss)
    total = hit + miss * (len(colours) - 1)
    right, wrong = float(hit / total), float(miss / total)
    return [[right if colour == cell else wrong for colour in colours] for cell in world.cells]


def _check_size(world: World, moves: int) -> None:
    if (cells := moves * world.size**2) > limits.ROBOT_NETWORK_CELLS:
        raise TooLarge(
            N_(
                "As a network, these moves would need {cells:,} numbers, and the limit is "
                "{limit:,}. Use fewer moves or a smaller world."
            ),
            cells=cells,
            limit=limits.ROBOT_NETWORK_CELLS,
        )

"""A run as a Bayesian network, or as a hidden Markov model with one transition table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bncore import limits
from bncore.errors import N_, Error, Message, TooLarge
from bncore.model.network import Network
from bncore.temporal import unrolling
from bncore.temporal.hmm import HMM
from bncore.temporal.steps import dense
from bncore.toolkit.sequences import limits as own_limits
from bncore.toolkit.sequences.handover import Observed
from bncore.topics.robot.model import prior, sensor_table, transition
from bncore.topics.robot.world import Action, Move, Sense, World

Say = Callable[[Message], str]  # puts a name into the reader's language


@dataclass(frozen=True)
class Unrolled:
    network: Network
    query: str
    evidence: dict[str, str]


def _colours(world: World, actions: Sequence[Action], say: Say) -> dict[str, str]:
    """A run may hold a reading of a colour that has since been taken out of the world."""
    read = [action.colour for action in actions if isinstance(action, Sense)]
    return {colour: say(Message(colour)) for colour in (*world.colours, *read)}


def unroll(
    world: World,
    actions: Sequence[Action],
    say: Say = str,
    *,
    step: int | None = None,
    smoothing: bool = False,
) -> Unrolled:
    """The question is where the robot is after `step` steps, by default all of them.

    Later readings are evidence only in `smoothing`.
    """
    _check_size(world, _count(actions, Move))
    colours = _colours(world, actions, say)

    def position(moves: int) -> str:
        return say(Message(N_("Position {number}"), number=moves))

    here: list[str] = []
    slices, readings = [unrolling.Slice(position(0), None, here)], list[tuple[str, str]]()
    for action in actions:
        if isinstance(action, Sense):
            here.append(say(Message(N_("Reading {number}"), number=len(readings) + 1)))
            readings.append((here[-1], colours[action.colour]))
        elif isinstance(action, Move):
            here, ways = [], transition(world, action, Fraction)
            slices.append(unrolling.Slice(position(len(slices)), ways, here))
    start, sensor = prior(world, Fraction), sensor_table(world, list(colours), world.cells)
    nodes = unrolling.unroll(world.labels, list(colours.values()), start, sensor, slices)
    evidence = dict(readings if smoothing else readings[: _count(actions[:step], Sense)])
    network = Network(nodes, say(Message(N_("Robot"))))
    return Unrolled(network, position(_count(actions[:step], Move)), evidence)


def as_hmm(world: World, actions: Sequence[Action], say: Say = str) -> Observed:
    """A step of the model is a move and the reading that follows it, if one does."""
    if world.size > own_limits.TRELLIS_STATES:
        raise TooLarge(
            N_("A trellis has room for {limit} cells. Use a smaller world, or open a network."),
            limit=own_limits.TRELLIS_STATES,
        )
    moves = {action for action in actions if isinstance(action, Move)} - {Move()}
    colours = _colours(world, actions, say)
    seen: list[int | None] = [None]
    regular = len(moves) <= 1
    for action in actions:
        if isinstance(action, Sense):
            regular = regular and seen[-1] is None
            seen[-1] = list(colours).index(action.colour)
        elif action in moves:
            seen.append(None)
    if not regular:
        raise Error(
            N_(
                "A hidden Markov model has one transition table, so every move must be the same, "
                "with at most one reading after each. Change the steps, or open a network."
            )
        )
    hmm = HMM(
        [label.strip("()").replace(", ", ":") for label in world.labels],  # commas part names
        list(colours.values()),
        prior(world, Fraction),
        dense(transition(world, next(iter(moves), Move()), Fraction), world.size),
        sensor_table(world, list(colours), world.cells),
    )
    return Observed(hmm, tuple(seen))


def _count(actions: Sequence[Action], kind: type) -> int:
    return sum(isinstance(action, kind) for action in actions)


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

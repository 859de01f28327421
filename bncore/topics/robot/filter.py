"""The histogram filter: sensing multiplies, and moving adds up.

>>> result = run(World(), [Sense("red")], exact=True)
>>> [str(chance) for chance in result.beliefs[-1]]
['1/9', '1/3', '1/3', '1/9', '1/9']
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.model.numbers import Number, rational
from bncore.temporal import filtering
from bncore.temporal.arithmetic import Arithmetic, without_underflow
from bncore.temporal.steps import Transition, Values, ways_into
from bncore.topics.robot.model import prior, steps_of
from bncore.topics.robot.world import Action, Kidnap, Move, Sense, World


@dataclass(frozen=True, eq=False)
class Sensed:
    action: Sense
    before: Values
    weights: Values
    products: Values
    total: Number
    after: Values


@dataclass(frozen=True, eq=False)
class Moved:
    action: Move | Kidnap
    before: Values
    transition: Transition
    after: Values

    def terms(self, cell: int) -> list[tuple[int, Number, Number]]:
        """The sum for one cell: each source, the chance of coming from it, and its belief."""
        sources, chances = ways_into(self.transition, cell)
        return list(zip(sources.tolist(), chances, self.before[sources], strict=True))


@dataclass(frozen=True, eq=False)
class Run:
    """The steps up to the first reading that cannot happen, which is then `impossible`."""

    world: World
    start: Values
    steps: tuple[Sensed | Moved, ...]
    impossible: Sense | None = None

    @property
    def beliefs(self) -> list[Values]:
        """The belief after 0, 1, 2... steps."""
        return [self.start, *(step.after for step in self.steps)]

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)


def forward(world: World, actions: Sequence[Action], number: Arithmetic) -> Run:
    start = belief = prior(world, number)
    steps, done = steps_of(world, actions, number), list[Sensed | Moved]()
    for action, step, found in zip(actions, steps, filtering.forward(start, steps), strict=False):
        if isinstance(action, Sense):
            assert step.weights is not None
            done.append(Sensed(action, belief, step.weights, *found[1:]))
        else:
            assert step.transition is not None
            done.append(Moved(action, belief, step.transition, found.belief))
        belief = found.belief
    left = (action for action in actions[len(done) :] if isinstance(action, Sense))
    return Run(world, start, tuple(done), next(left, None))


def run(world: World, actions: Sequence[Action], *, exact: bool = False) -> Run:
    check_run(world, len(actions), exact=exact)
    return without_underflow(lambda number: forward(world, actions, number), exact=exact)


def check_run(world: World, steps: int, *, exact: bool = False) -> None:
    if steps > limits.ROBOT_STEPS:
        raise TooLarge(
            N_("A run has at most {limit:,} steps. Go back, reset or shorten the script."),
            limit=limits.ROBOT_STEPS,
        )
    if exact and not fits_fractions(world, steps):
        raise TooLarge(N_("This run is too large for exact fractions. Use fewer steps or cells."))


def fits_fractions(world: World, steps: int) -> bool:
    def digits(*values: float) -> int:
        return sum(len(str(max(rational(value).as_integer_ratio()))) for value in set(values))

    sensing = digits(*chain(*world.sensor)) or digits(world.hit, world.miss)
    each = max(sensing, digits(world.short, world.far, world.stuck))
    return (
        world.size * steps <= limits.ROBOT_EXACT_VALUES
        and digits(*world.start) + each * steps <= limits.ROBOT_EXACT_DIGITS
    )

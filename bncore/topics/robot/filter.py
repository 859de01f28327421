"""The histogram filter: sensing multiplies, and moving adds up.

>>> result = run(World(), [Sense("red")], exact=True)
>>> [str(chance) for chance in result.beliefs[-1]]
['1/9', '1/3', '1/3', '1/9', '1/9']
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from typing import TypeVar

import numpy as np

from bncore import limits
from bncore.errors import N_, ImpossibleEvidence, TooLarge
from bncore.model.numbers import Number, rational
from bncore.model.wide import UNBOUNDED
from bncore.topics.robot.model import Arithmetic, Transition, Values, likelihood, prior, transition
from bncore.topics.robot.world import Action, Kidnap, Move, Sense, World

T = TypeVar("T")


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
        ways = self.transition.targets == cell
        sources = self.transition.sources[ways]
        columns = sources.tolist(), self.transition.chances[ways], self.before[sources]
        return list(zip(*columns, strict=True))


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


def sense(action: Sense, belief: Values, weights: Values) -> Sensed:
    products = weights * belief
    total = products.sum()
    if not total:
        raise ImpossibleEvidence(N_("That reading has probability 0 wherever the robot may be."))
    return Sensed(action, belief, weights, products, total, products / total)


def move(action: Move | Kidnap, belief: Values, ways: Transition) -> Moved:
    after = belief - belief  # zeros of the belief's own kind
    np.add.at(after, ways.targets, ways.chances * belief[ways.sources])
    return Moved(action, belief, ways, after)


def forward(world: World, actions: Sequence[Action], number: Arithmetic) -> Run:
    weights = cache(lambda colour: likelihood(world, colour, number))
    ways = cache(lambda told: transition(world, told, number))
    start = belief = prior(world, number)
    steps: list[Sensed | Moved] = []
    for action in actions:
        if isinstance(action, Sense):
            try:
                steps.append(sense(action, belief, weights(action.colour)))
            except ImpossibleEvidence:
                return Run(world, start, tuple(steps), action)
        else:
            steps.append(move(action, belief, ways(action if isinstance(action, Move) else Move())))
        belief = steps[-1].after
    return Run(world, start, tuple(steps))


def run(world: World, actions: Sequence[Action], *, exact: bool = False) -> Run:
    check_run(world, len(actions), exact=exact)
    return without_underflow(lambda number: forward(world, actions, number), exact=exact)


def without_underflow(compute: Callable[[Arithmetic], T], *, exact: bool) -> T:
    """In floats, or again in Decimals if a chance gets too small for a float.

    Normalising is not enough: a cell that rounds to zero could never win back its belief.
    """
    if exact:
        return compute(Fraction)
    try:
        with np.errstate(under="raise", over="raise"):
            return compute(float)
    except FloatingPointError:
        with localcontext(UNBOUNDED):
            return compute(lambda value: Decimal(value.numerator) / value.denominator)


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

    each = max(digits(world.hit, world.miss), digits(world.short, world.far, world.stuck))
    return (
        world.size * steps <= limits.ROBOT_EXACT_VALUES
        and digits(*world.start) + each * steps <= limits.ROBOT_EXACT_DIGITS
    )


def likeliest(belief: Values) -> list[int]:
    """The cells with the highest belief. Rounding error does not break a tie."""
    top = belief.max()
    floor = top if isinstance(top, Fraction) else top - top / 10**12
    return [int(cell) for cell in np.flatnonzero(belief >= floor)]

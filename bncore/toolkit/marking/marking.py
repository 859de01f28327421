"""An answer marked to the precision typed and, if it is wrong, the slips that give it."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from bncore import limits
from bncore.toolkit.marking.calculation import Typed, decimal
from bncore.toolkit.marking.problems import BeliefProblem, Problem, total
from bncore.toolkit.marking.slips import Replays, Slip, replay
from bncore.toolkit.marking.slips.route import Route

# "nearly" has its first few digits right, and claims more. "vague" has too few to tell.
Verdict = Literal["exact", "right", "nearly", "vague", "wrong"]
NEARLY_DIGITS = 4
_CROWDS = 100, 1_000, 10_000  # a division may count people


def verdict(typed: Typed, answer: Decimal) -> Verdict:
    """
    >>> from bncore.toolkit.marking.calculation import read
    >>> [verdict(read(text), Decimal("0.28417")) for text in ["28%", "0.3", "0.29", "0.284169"]]
    ['right', 'vague', 'wrong', 'nearly']
    """
    if typed.equals(answer):
        return "exact"
    if typed.rounds(answer):
        return "right" if typed.digits > 1 else "vague"
    leading = Typed(typed.value, NEARLY_DIGITS, answer.adjusted() + 1 - NEARLY_DIGITS)
    return "nearly" if answer and leading.rounds(answer) else "wrong"


@dataclass(frozen=True)
class Side:
    """The numerator or the denominator of a typed division."""

    typed: Decimal
    right: Decimal
    fits: bool


@dataclass(frozen=True)
class Marking:
    typed: Typed
    answer: Decimal
    verdict: Verdict
    fits: tuple[tuple[Slip, Route], ...] = ()
    complete: bool = True  # every slip was tried in every place
    sides: tuple[Side, Side] | None = None
    elsewhere: tuple[int, str] | None = None  # if no slip fits, a step and cell where it is right


def mark(problem: Problem, typed: Typed, replays: Callable[[Problem], Replays] = replay) -> Marking:
    found = verdict(typed, problem.value)
    if found != "wrong":
        return Marking(typed, problem.value, found)
    tried, fits = replays(problem), dict[str, tuple[Slip, Route]]()
    for slip, route in sorted(tried.routes, key=lambda pair: not typed.equals(pair[1].value)):
        if typed.fits(route.value):
            fits.setdefault(str(route.story), (slip, route))
    sides = _sides(problem, typed)
    place = _elsewhere(problem, typed) if isinstance(problem, BeliefProblem) and not fits else None
    return Marking(typed, problem.value, found, tuple(fits.values()), tried.complete, sides, place)


def _elsewhere(problem: BeliefProblem, typed: Typed) -> tuple[int, str] | None:
    """Only the nearest beliefs are tried, as among many one would fit by chance."""
    asked, size = len(problem.actions), problem.world.size
    ahead = min(limits.SLIP_VARIANTS, max(0, limits.CHECKED_BELIEFS // size - asked))
    beliefs = replace(problem, actions=problem.actions + problem.later[:ahead]).run.beliefs
    places = heapq.nsmallest(
        limits.SLIP_VARIANTS,
        itertools.product(range(len(beliefs)), range(size)),
        key=lambda place: (place[1] != problem.row, abs(place[0] - asked)),
    )
    for step, cell in places:
        if typed.fits(decimal(beliefs[step][cell])):
            return step, problem.world.label(cell)
    return None


def _sides(problem: Problem, typed: Typed) -> tuple[Side, Side] | None:
    """Against the right division, on whichever usual scale agrees best with the typed one."""
    if not (typed.division and problem.divides):
        return None
    right = problem.weights[problem.row], total(problem.weights)
    parts = typed.division

    def side(part: Typed, number: Decimal) -> Side:
        return Side(part.value, number, part.fits(number))

    scaled = [
        (side(parts[0], right[0] * scale), side(parts[1], right[1] * scale))
        for scale in (Decimal(1), *problem.scales, *map(Decimal, _CROWDS))
    ]
    return max(scaled, key=lambda pair: pair[0].fits + pair[1].fits)

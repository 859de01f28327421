"""A problem replayed with one slip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from bncore.errors import Message
from bncore.toolkit.marking.problems import Numbers, Problem

_ROWS = 8


@dataclass(frozen=True)
class Row:
    label: Message | str
    right: Decimal
    theirs: Decimal | None  # None where their route has no number


@dataclass(frozen=True)
class Route:
    value: Decimal  # where it ends
    story: Message  # what was done, and what should have been
    step: Message  # where it parts from the right route
    rows: tuple[Row, ...] = ()  # the numbers of that step


Routes = Iterator[Route | None]  # None for a replay that came to no number


def compared(problem: Problem, right: Numbers, theirs: Numbers) -> tuple[Row, ...]:
    """Of many rows, the asked one and the first that differ."""
    rows = sorted(range(len(right)), key=lambda i: (i != problem.row, right[i] == theirs[i]))
    return tuple(Row(problem.label(i), right[i], theirs[i]) for i in sorted(rows[:_ROWS]))


def to_places(places: int) -> Callable[[Decimal], Decimal]:
    return lambda value: value.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)


def to_digits(digits: int) -> Callable[[Decimal], Decimal]:
    return lambda value: to_places(digits - 1 - value.adjusted())(value)

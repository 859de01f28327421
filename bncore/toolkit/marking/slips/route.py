"""What the replays of slips share."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from bncore.toolkit.marking.problems import Numbers, Problem, Row

_ROWS = 8


def compared(problem: Problem, right: Numbers, theirs: Numbers) -> tuple[Row, ...]:
    """Of many rows, the asked one and the first that differ."""
    rows = sorted(range(len(right)), key=lambda i: (i != problem.row, right[i] == theirs[i]))
    return tuple(Row(problem.label(i), right[i], theirs[i]) for i in sorted(rows[:_ROWS]))


def to_places(places: int) -> Callable[[Decimal], Decimal]:
    return lambda value: value.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)


def to_digits(digits: int) -> Callable[[Decimal], Decimal]:
    return lambda value: to_places(digits - 1 - value.adjusted())(value)

"""A cell and a prediction as problems to mark, with the usual slips in counting."""

import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from bncore import query
from bncore.errors import N_, Message
from bncore.learning.em import Fitted
from bncore.model.numbers import rational
from bncore.toolkit.documents.numbers import shown
from bncore.toolkit.marking.problems import Row
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.topics.data import arithmetic
from bncore.topics.data.arithmetic import Cell, Entry

Ratio = tuple[Fraction, Fraction]
Way = Callable[[Entry], Ratio]

_FORGOT = N_("Forgot the pseudocount")
_DENOMINATOR = N_("Wrong denominator")
# Each is a slip in every cell that is worked out.
_SMOOTHING: tuple[tuple[str, str, Way], ...] = (
    (
        _FORGOT,
        N_("You used the bare counts. Add the pseudocount to every cell before dividing."),
        lambda cell: (cell.count, cell.total),
    ),
    (
        _DENOMINATOR,
        N_("You added the pseudocount once below the line. It goes there once for each state."),
        lambda cell: (cell.count + cell.added, cell.total + cell.added),
    ),
    (
        _DENOMINATOR,
        N_("You added the pseudocount above the line only. Below it goes once for each state."),
        lambda cell: (cell.count + cell.added, cell.total),
    ),
)
_OF_ALL = N_("You divided by all the cases. Divide by those that have the parents' states.")
_OF_STATE = N_(
    "You divided by the cases that have this state, which turns the condition round. Divide by "
    "those that have the parents' states."
)


def _decimal(value: Fraction) -> Decimal:
    return Decimal(shown(value, False))  # type: ignore[arg-type]


def _right(cell: Entry) -> Ratio:
    return cell.count + cell.added, cell.total + cell.total_added


def _distinct(right: Fraction, found: list[Mistake]) -> Quantity:
    value = _decimal(right)
    return Quantity(value, tuple(mistake for mistake in found if mistake.value != value))


def cell_problem(fitted: Fitted, cell: Cell) -> Quantity:
    entry = arithmetic.entry(fitted, cell)
    if entry is None:
        return Quantity(_decimal(arithmetic.value(fitted, cell)))
    counts, (top, bottom) = fitted.counts[cell.name], _right(entry)
    every, alike = rational(counts.sum()), rational(counts[:, cell.place].sum())
    tried = [(title, story, way(entry)) for title, story, way in _SMOOTHING] + [
        (_DENOMINATOR, _OF_ALL, (top, every + entry.total_added)),
        (_DENOMINATOR, _OF_STATE, (top, alike + entry.total_added)),
        (_DENOMINATOR, _OF_STATE, (top, alike + entry.added * len(counts))),
    ]
    found = {}
    for title, story, (above, below) in tried:
        rows = (
            Row(Message(N_("Above the line")), _decimal(top), _decimal(above)),
            Row(Message(N_("Below the line")), _decimal(bottom), _decimal(below)),
        )
        if below:
            found[story, below] = Mistake(title, _decimal(above / below), Message(story), rows)
    return _distinct(entry.value, list(found.values()))


def prediction_problem(
    fitted: Fitted, target: str, case: Mapping[str, str], place: int
) -> Quantity:
    states = fitted.network[target].states
    posterior = query(fitted.network, target, case)[states[place]]  # or the refusal of the case
    cells = arithmetic.factors(fitted.network, target, case)
    if cells is None:
        return Quantity(Decimal(posterior))
    right, found = arithmetic.products(fitted, cells), []

    def replay(title: str, story: str, first: Way, rest: Way) -> None:
        theirs = [
            math.prod(_worked(fitted, cell, rest if i else first) for i, cell in enumerate(row))
            for row in cells
        ]
        if total := sum(theirs):
            pairs = zip(states, right, theirs, strict=True)
            rows = tuple(Row(s, _decimal(r), _decimal(Fraction(t))) for s, r, t in pairs)[:8]
            found.append(
                Mistake(title, _decimal(Fraction(theirs[place] / total)), Message(story), rows)
            )

    story = N_("That is this class's product. Divide it by the sum of all the classes' products.")
    found.append(Mistake(N_("Not normalised"), _decimal(right[place]), Message(story)))
    for title, story, way in _SMOOTHING:
        replay(title, story, way, way)
    story = N_("You left the pseudocount out of the class's own table. It goes there too.")
    replay(_FORGOT, story, _SMOOTHING[0][2], _right)
    story = N_("You left out the class's own probability. Multiply by it as well.")
    replay(N_("The prior ignored"), story, lambda _cell: (Fraction(1), Fraction(1)), _right)
    return _distinct(right[place] / sum(right), found)


def _worked(fitted: Fitted, cell: Cell, way: Way) -> Fraction:
    entry = arithmetic.entry(fitted, cell)
    top, bottom = way(entry) if entry else (Fraction(), Fraction())
    return top / bottom if bottom else arithmetic.value(fitted, cell)

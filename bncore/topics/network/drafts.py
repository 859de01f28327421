"""Typing in a table. A row reaches the network once it sums to 1, and is a draft until then."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bncore.errors import Error
from bncore.model.network import Node
from bncore.model.numbers import parse_number, rational

Typed = Mapping[int, str]  # column → text
Cells = Mapping[tuple[int, int], str]  # (row, column) → text
_CLOSE = Fraction(1, 10**6)  # 0.333333 three times is meant as thirds


@dataclass(frozen=True)
class Draft:
    rows: Mapping[int, Typed] = field(default_factory=dict)
    # The last number whose partner was filled in. If the partner is typed next, both were meant.
    latest: Cells = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """What a row says: its numbers, or else what is wrong in each column."""

    values: tuple[Fraction, ...]
    faults: Mapping[int, Error]
    # A number above 1 beside probabilities: most likely a percentage without its sign.
    mixed: bool

    @property
    def total(self) -> Fraction:
        return sum(self.values, Fraction(0))

    @property
    def complete(self) -> bool:
        return not self.faults and abs(self.total - 1) <= _CLOSE


def read_row(stored: Sequence[float], typed: Typed) -> Reading:
    """One blank cell takes what is left, and so does the untyped cell of a two-state row."""
    values = [rational(value) for value in stored]
    faults: dict[int, Error] = {}
    for column, text in typed.items():
        try:
            values[column] = parse_number(text, at_most_one=True) if text else Fraction(0)
        except Error as error:
            faults[column] = error.with_traceback(None)
    blanks = [column for column, text in typed.items() if not text]
    if len(stored) == 2 and len(typed) == 1 and not blanks:
        blanks = [column for column in (0, 1) if column not in typed]
    if len(blanks) == 1 and not faults and (rest := sum(values) - values[blanks[0]]) <= 1:
        values[blanks[0]] = 1 - rest
    return Reading(tuple(values), faults, max(values) > 1 and len(typed) < len(stored))


def type_in(node: Node, draft: Draft, cells: Cells) -> tuple[dict[int, list[float]], Draft]:
    """The rows that these cells complete, and the draft that is left."""
    touched: dict[int, dict[int, str]] = {}
    for (row, column), text in cells.items():
        if row not in touched:
            earlier = {c: t for (r, c), t in draft.latest.items() if r == row and len(cells) == 1}
            touched[row] = {**earlier, **draft.rows.get(row, {})}
        touched[row][column] = text
    readings = {row: read_row(node.table[row], typed) for row, typed in touched.items()}
    done = {row: _shares(reading) for row, reading in readings.items() if reading.complete}
    rows = {row: typed for row, typed in {**draft.rows, **touched}.items() if row not in done}
    alone = len(cells) == 1 and all(len(touched[row]) == 1 for row in touched)
    filled = alone and len(node.states) == 2 and done and all(cells.values())
    return done, Draft(rows, cells if filled else {})


def normalised(node: Node, draft: Draft, rows: Sequence[int]) -> dict[int, list[float]]:
    """Those of the draft rows that can be scaled to sum to 1, scaled."""
    readings = {row: read_row(node.table[row], draft.rows[row]) for row in rows}
    return {row: _shares(found) for row, found in readings.items() if can_normalise(found)}


def can_normalise(reading: Reading) -> bool:
    return not reading.faults and not reading.mixed and reading.total > 0


def without(draft: Draft, rows: Sequence[int]) -> Draft:
    gone = set(rows)
    return Draft({row: typed for row, typed in draft.rows.items() if row not in gone})


def _shares(reading: Reading) -> list[float]:
    total = reading.total
    return [float(value / total) for value in reading.values]

"""The arithmetic behind one cell of a learned table, and behind one prediction."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import reduce

import numpy as np

from bncore.inference.engine.cases import BLANK, RowEngine
from bncore.learning.cases import Cases
from bncore.learning.cases.sheet import Floats
from bncore.learning.counting import combination
from bncore.learning.em import Fitted
from bncore.learning.regression import with_estimates
from bncore.model.factor import assignment_at, row_of
from bncore.model.network import Network
from bncore.model.numbers import rational
from bncore.model.wide import UNBOUNDED
from bncore.topics.data.densities import Density, density

_LISTED_ROWS = 10


@dataclass(frozen=True)
class Cell:
    name: str
    row: int
    place: int  # of the state; or for a continuous node, of the number in its row


Factor = Cell | Density
Amount = Fraction | Decimal


@dataclass(frozen=True)
class Entry:
    """(count + added) / (total + total_added)."""

    count: Fraction
    added: Fraction
    total: Fraction
    total_added: Fraction
    states: int

    @property
    def empty(self) -> bool:
        return not self.total + self.total_added

    @property
    def value(self) -> Fraction:
        if self.empty:
            return Fraction(1, self.states)
        return (self.count + self.added) / (self.total + self.total_added)


def after_round(fitted: Fitted, number: int) -> Fitted:
    """What a kept round of EM made. Round 0 is its start."""
    if not number:
        start = with_estimates(fitted.network, fitted.rounds[0].before, {})
        return Fitted(start, {}, {}, estimates=fitted.estimates)
    step = fitted.rounds[number - 1]
    counts = {name: step.counts[name] for name in fitted.counts}
    network = with_estimates(fitted.network, step.after, {})
    return replace(fitted, network=network, counts=counts, prior=step.prior)


def entry(fitted: Fitted, cell: Cell) -> Entry | None:
    """None for a table that was not learned."""
    if cell.name not in fitted.prior:
        return None
    counts, added = (
        [rational(value) for value in table[cell.name][cell.row]]
        for table in (fitted.counts, fitted.prior)
    )
    total, total_added = sum(counts, Fraction()), sum(added, Fraction())
    return Entry(counts[cell.place], added[cell.place], total, total_added, len(counts))


def given(network: Network, name: str, row: int) -> dict[str, str]:
    """The discrete parents' states in one row of a table."""
    parents = [parent for parent in network[name].parents if parent not in network.gaussians]
    return assignment_at(network.variables_of(parents), row)


def shape(network: Network, name: str) -> tuple[int, ...]:
    """The rows and places of a node's cells."""
    return (
        network.gaussians[name].rows if name in network.gaussians else network[name].table
    ).shape


def cell_of(network: Network, name: str, states: Mapping[str, str]) -> Cell:
    row = row_of(network.variables_of(network[name].parents), states)
    return Cell(name, row, network[name].states.index(states[name]))


@dataclass(frozen=True)
class Share:
    """What one row of the cases adds to a cell: its weight times its chance of belonging there."""

    line: int
    states: Mapping[str, str]
    weight: float
    chance: float


@dataclass(frozen=True)
class Shares:
    listed: tuple[Share, ...]  # the first few
    rows: int
    names: tuple[str, ...]  # of the columns


def _shares(cases: Cases, rows: np.ndarray, chances: Floats) -> Shares:
    def share(row: int) -> Share:
        shown = {name: codes[row] for name, codes in cases.codes.items() if codes[row] != BLANK}
        states = {name: cases.states[name][code] for name, code in shown.items()}
        return Share(int(cases.lines[row]), states, cases.weights[row], float(chances[row]))

    return Shares(tuple(map(share, rows[:_LISTED_ROWS])), len(rows), tuple(cases.codes))


def counted_rows(network: Network, cases: Cases, cell: Cell) -> Shares:
    """The rows in the cell's denominator. Those in its numerator too have the chance 1."""
    places, filled = combination(cases, [*network[cell.name].parents, cell.name])
    row, place = np.divmod(places, len(network[cell.name].states))
    return _shares(cases, np.flatnonzero(filled & (row == cell.row)), 1.0 * (place == cell.place))


def expected_rows(network: Network, cases: Cases, cell: Cell) -> Shares:
    """The rows that may belong in the cell, each with P(the cell's states | what the row shows)."""
    node = network[cell.name]
    wanted = given(network, cell.name, cell.row) | {cell.name: node.states[cell.place]}
    places = {name: network[name].states.index(state) for name, state in wanted.items()}
    agree = np.ones(len(cases), bool)
    for name in places.keys() & cases.codes.keys():
        agree &= np.isin(cases.codes[name], (BLANK, places[name]))
    rows, chances = np.flatnonzero(agree), np.zeros(len(cases))
    if len(first := cases.rows(rows[:_LISTED_ROWS])):
        fixed = {**first.codes, **{name: np.full(len(first), at) for name, at in places.items()}}
        both, seen = (RowEngine(network, c).log_likelihoods(network) for c in (fixed, first.codes))
        with np.errstate(invalid="ignore"):
            chances[rows[:_LISTED_ROWS]] = np.nan_to_num(np.exp(both - seen))
    family_first = sorted(cases.codes.items(), key=lambda pair: pair[0] not in places)
    return _shares(replace(cases, codes=dict(family_first)), rows, chances)


def factors(network: Network, target: str, case: Mapping[str, str]) -> list[list[Factor]] | None:
    """For each state of the target, the factors whose product is in proportion to its posterior.

    None if something would first have to be summed out.
    """
    shown, relevant = {target, *case}, network.ancestral(case)
    needed = [target, *(child for child in network.children[target] if child in relevant)]
    if any(not {name, *network[name].parents} <= shown for name in needed):
        return None
    if not all(network.gaussians[n].variance.all() for n in needed if n in network.gaussians):
        return None

    def factor(name: str, whole: Mapping[str, str]) -> Factor:
        node = network.gaussians.get(name)
        return density(network, node, whole) if node else cell_of(network, name, whole)

    return [
        [factor(n, {**case, target: state}) for n in needed] for state in network[target].states
    ]


def value(fitted: Fitted, cell: Cell) -> Fraction:
    found = entry(fitted, cell)
    stored = fitted.network[cell.name].table[cell.row, cell.place]
    return found.value if found else rational(stored)


def decimal(number: Amount) -> Decimal:
    if isinstance(number, Decimal):
        return number
    return UNBOUNDED.divide(number.numerator, number.denominator)


def product(numbers: Sequence[Amount]) -> Amount:
    """It is exact unless there is a density among them."""
    exact = math.prod((one for one in numbers if isinstance(one, Fraction)), start=Fraction(1))
    rest = [one for one in numbers if isinstance(one, Decimal)]
    return reduce(UNBOUNDED.multiply, rest, decimal(exact)) if rest else exact


def products(fitted: Fitted, rows: Sequence[Sequence[Factor]]) -> list[Amount]:
    return [
        product([one.value if isinstance(one, Density) else value(fitted, one) for one in row])
        for row in rows
    ]


def normalised(amounts: Sequence[Amount]) -> list[Amount] | None:
    """None if they are all 0."""
    if not any(amounts):
        return None
    if exact := [one for one in amounts if isinstance(one, Fraction)]:
        return [one / sum(exact) for one in exact]
    total = reduce(UNBOUNDED.add, map(decimal, amounts))
    return [UNBOUNDED.divide(decimal(one), total) for one in amounts]

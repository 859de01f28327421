"""Nodes whose table comes from a few numbers or a rule, and the arithmetic of their cells."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real

from bncore.errors import N_, Error
from bncore.model.checks import check_type
from bncore.model.factor import assignment_at
from bncore.model.network import Network
from bncore.model.node import Node
from bncore.model.noisy import Cause, NoisyMax, Row
from bncore.model.numbers import rational
from bncore.model.rule_words import condition_text
from bncore.model.rules import Rule


def noisy_or(name: str, causes: Mapping[str, float], leak: float = 0.0) -> Node:
    """A node that is true or false, as its parents are, each in that order.

    `causes` has the probability that each parent makes it true by itself, the leak aside. `leak`
    is the probability that it is true when every parent is false.

    >>> noisy_or("Fever", {"Cold": 0.4, "Flu": 0.8}).table[:, 0].tolist()
    [0.88, 0.4, 0.8, 0.0]
    """
    check_type(causes, Mapping)

    def row(source: str, chance: object) -> Row:
        if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
            template = N_("The number for “{source}” in “{name}” must lie between 0 and 1.")
            raise Error(template, source=source, name=name)
        return float(chance), float(1 - rational(float(chance)))

    rows = tuple(Cause((row(parent, chance), (0.0, 1.0)), 1) for parent, chance in causes.items())
    form = NoisyMax(rows, row("leak", leak), (0, 1))
    return Node(name, ("true", "false"), tuple(causes), None, form=form)


@dataclass(frozen=True)
class Source:
    """A cause in the state that the row gives it, or the leak."""

    parent: str | None  # None for the leak
    state: str | None
    at_most: Fraction  # the chance that it brings about nothing stronger than the cell's state
    below: Fraction  # the chance that it brings about only something weaker


@dataclass(frozen=True)
class NoisyCell:
    """The product of every `at_most`, less the product of every `below`.

    In a noisy-OR, that is 1 − Π(1 − p) for the one state and Π(1 − p) for the other.
    """

    sources: tuple[Source, ...]  # those that can act; the others would only multiply by 1
    at_most: Fraction
    below: Fraction

    @property
    def value(self) -> Fraction:
        return self.at_most - self.below


@dataclass(frozen=True)
class RuleCell:
    """The row's state is that of the first condition that holds."""

    tried: tuple[tuple[str, bool], ...]  # conditions in words, up to the first that holds
    state: str
    value: Fraction


def cell_working(network: Network, name: str, row: int, column: int) -> NoisyCell | RuleCell | None:
    """How one cell of a generated table comes about. None in a plain table."""
    node = network[name]
    if isinstance(node.form, NoisyMax):
        return _noisy_cell(network, node, node.form, row, column)
    if isinstance(node.form, Rule):
        tried = []
        for case in node.form.cases:
            holds = bool(node.form.holds(case.condition)[row])
            tried.append((condition_text(network, name, case.condition), holds))
            if holds:
                break
        state = int(node.table[row].argmax())
        return RuleCell(tuple(tried), node.states[state], Fraction(state == column))
    return None


def _noisy_cell(network: Network, node: Node, form: NoisyMax, row: int, column: int) -> NoisyCell:
    given = assignment_at(network.variables_of(node.parents), row)
    weaker = form.order[form.order.index(column) + 1 :]

    def source(parent: str | None, state: str | None, numbers: Row) -> Source:
        total = sum(map(rational, numbers))
        below = sum((rational(numbers[place]) for place in weaker), Fraction(0)) / total
        return Source(parent, state, below + rational(numbers[column]) / total, below)

    acting = [
        (parent, state, cause.rows[network[parent].variable.index(state)])
        for (parent, state), cause in zip(given.items(), form.causes, strict=True)
    ]
    sources = [
        source(*each) for each in [*acting, (None, None, form.leak)] if each[2] != form.off_row
    ]
    at_most = math.prod((each.at_most for each in sources), start=Fraction(1))
    below = math.prod((each.below for each in sources), start=Fraction(bool(weaker)))
    return NoisyCell(tuple(sources), at_most, below)

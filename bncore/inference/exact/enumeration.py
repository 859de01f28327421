"""Inference by enumeration. It uses no factor product, so it is a check on elimination."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.inference.exact.planning import check_exact
from bncore.inference.exact.steps import Normalise, Step, Term, Total, start
from bncore.inference.question import Question, impossible
from bncore.model.checks import magnitude
from bncore.model.factor import Factor
from bncore.model.network import Network
from bncore.model.wide import UNBOUNDED


def term_count(question: Question) -> int:
    names = question.targets + question.hidden
    return math.prod(len(question.network[name].states) for name in names)


def enumerate_terms(
    question: Question, order: Sequence[str] = (), *, exact: bool = False, memory: int | None = None
) -> Iterator[Step]:
    """Add up one product of table entries for each combination of the hidden variables.

    All orders cost the same, so `order` is ignored.
    """
    _check_size(question)
    if exact:
        check_exact(question, term_count(question) * len(question.kept))
    network, hidden = question.network, set(question.hidden)
    outermost_first = [name for name in network.topological if name in hidden]
    first = start(question, tuple(reversed(outermost_first)), exact=exact)
    yield first
    factors = [*first.tables.values(), *first.likelihoods.values()]
    # Decimals have exponents without bound, so a long product cannot underflow.
    number: Callable[[Any], Any] = Fraction if exact else UNBOUNDED.create_decimal
    add, multiply, divide = _EXACT if exact else _DECIMAL
    totals = []
    for asked in _assignments(network, question.targets):
        subtotal = number(0)
        for summed in _assignments(network, outermost_first):
            assignment = question.fixed | asked | summed
            entries = tuple([factor[assignment] for factor in factors])
            value = reduce(multiply, map(number, entries))
            yield Term(assignment, entries, value)
            subtotal = add(subtotal, value)
        yield Total(asked, subtotal)
        totals.append(subtotal)
    if (evidence := reduce(add, totals)) == 0:
        raise impossible(question, memory)
    shares = [divide(subtotal, evidence) for subtotal in totals]
    yield Normalise(_factor(question, totals), evidence, _factor(question, shares))


_Operations = tuple[Callable[[Any, Any], Any], ...]
_EXACT: _Operations = Fraction.__add__, Fraction.__mul__, Fraction.__truediv__
_DECIMAL: _Operations = UNBOUNDED.add, UNBOUNDED.multiply, UNBOUNDED.divide


def _assignments(network: Network, names: Sequence[str]) -> Iterator[dict[str, str]]:
    for states in itertools.product(*(network[name].states for name in names)):
        yield dict(zip(names, states, strict=True))


def _factor(question: Question, cells: list[Decimal | Fraction]) -> Factor:
    variables = question.network.variables_of(question.targets)
    shape = [len(variable.states) for variable in variables]
    return Factor(variables, np.array(cells, dtype=object).reshape(shape))


def _check_size(question: Question) -> None:
    terms = term_count(question)
    if terms * len(question.kept) > limits.ENUMERATION_ENTRIES:
        raise TooLarge(
            N_(
                "Enumeration would add up {terms} terms of {length:,} numbers each, and the limit "
                "is {limit:,} numbers in all. Use elimination instead."
            ),
            terms=magnitude(terms),
            length=len(question.kept),
            limit=limits.ENUMERATION_ENTRIES,
        )

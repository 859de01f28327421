"""An estimate or a weight as a problem to mark, with the slips that students make in it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bncore.errors import N_, Error, Message
from bncore.model.numbers import rational
from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.topics.inference.by_hand.tally import Sample, Tally, tally
from bncore.topics.inference.computing import answer, combinations

States = tuple[str, ...]
_Slip = tuple[str, Fraction | None, str]  # its title, where it ends, and its story
_EXACT_JOINT = 100_000  # cells; of a larger network nobody has the exact answer by mistake


def _quantity(right: Fraction, slips: Iterable[_Slip], *, probability: bool = True) -> Quantity:
    mistakes = [
        Mistake(title, decimal(value), Message(story))
        for title, value, story in slips
        if value is not None and value != right
    ]
    return Quantity(decimal(right), tuple(mistakes), probability)


def _share(found: Tally, states: States, weights: Iterable[Fraction]) -> Fraction | None:
    """The estimate if the samples had these weights."""
    pairs = list(zip(found.samples, weights, strict=True))
    total = sum(weight for _sample, weight in pairs)
    own = (w for s, w in pairs if tuple(map(s.states.get, found.question.targets)) == states)
    return sum(own, Fraction(0)) / total if total else None


def _entries(found: Tally, states: Mapping[str, str], names: Iterable[str]) -> Fraction:
    """The product of these nodes' entries, as far as the sample says which they are."""
    tables = map(found.question.network.factor, names)
    known = (table for table in tables if states.keys() >= set(table.scope))
    return math.prod((rational(float(table[states])) for table in known), start=Fraction(1))


def _of_weighting(found: Tally, states: States) -> Iterator[_Slip]:
    count, weight = len(found.samples), found.estimate.weight(states)
    yield (
        N_("Counted the samples without their weights"),
        _share(found, states, [Fraction(1)] * count),
        N_("You counted each sample once. In likelihood weighting it counts by its weight."),
    )
    yield (
        N_("Divided by the number of samples"),
        weight / count,
        N_("You divided by the number of samples. Divide by the total of all the weights."),
    )
    yield (
        N_("Did not divide by the total weight"),
        weight,
        N_(
            "That is the weight of the matching samples. Divide it by the total of all the weights."
        ),
    )
    joints = (_entries(found, sample.states, found.order) for sample in found.samples)
    yield (
        N_("Weighed by every node"),
        _share(found, states, joints),
        N_("You multiplied the entries of all the nodes. Only the observed ones make the weight."),
    )


def _of_rejection(found: Tally, states: States) -> Iterator[_Slip]:
    count = len(found.samples)
    yield (
        N_("Divided by the number of samples"),
        found.estimate.weight(states) / count,
        N_("You divided by all the samples. Divide by the number of those that were kept."),
    )
    yield (
        N_("Counted the rejected samples"),
        _share(found, states, [Fraction(1)] * count),
        N_("You counted every sample. Leave out those that disagree with the evidence."),
    )


def _of_any_method(found: Tally, states: States) -> Iterator[_Slip]:
    question = found.question
    if combinations(question, question.kept) <= _EXACT_JOINT:
        with suppress(Error):
            exact = answer(question, exact=False).result
            yield (
                N_("Gave the exact answer for the estimate"),
                Fraction(float(exact[dict(zip(question.targets, states, strict=True))])),
                N_("That is the exact answer. The estimate comes from these samples alone."),
            )
    if found.drawn:
        mirrored = tuple(max(0, 1 - number - 1e-9) for number in found.sheet.randoms)
        sheet = replace(found.sheet, randoms=mirrored)
        other = tally(question, found.method, sheet, True, found.interventions)
        yield (
            N_("Laid the states out in reverse"),
            other.estimate.probability(states),
            N_("You gave the small random numbers to the last state. Here they pick the first."),
        )


def estimate(found: Tally, states: States) -> Quantity:
    if (right := found.estimate.probability(states)) is None:
        raise Error(N_("No sample has counted yet, so there is no estimate."))
    own = {"rejection": _of_rejection, "likelihood-weighting": _of_weighting}.get(found.method)
    others = (
        N_("Counted the other samples"),
        1 - right,
        N_("You counted the samples in which the asked state does not hold."),
    )
    slips = [*(own(found, states) if own else ()), *_of_any_method(found, states), others]
    return _quantity(right, slips)


def _of_weight(found: Tally, sample: Sample) -> Iterator[_Slip]:
    factors = [rational(step.factor) for step in sample.factors]
    yield (
        N_("Weighed by every node"),
        _entries(found, sample.states, found.order),
        N_("You multiplied the entries of all the nodes. Only the observed ones make the weight."),
    )
    drawn = [name for name in found.order if name not in found.question.evidence]
    yield (
        N_("Weighed by the drawn nodes"),
        _entries(found, sample.states, drawn),
        N_("You multiplied the entries of the drawn nodes. The observed ones make the weight."),
    )
    yield (
        N_("Added the entries of a weight"),
        sum(factors, Fraction(0)),
        N_("You added the observed nodes' entries. Multiply them."),
    )
    for factor in factors:
        yield (
            N_("Weighed by one observation only"),
            factor,
            N_("That is the entry of one observed node. Multiply the entries of them all."),
        )


def weight(found: Tally, place: int) -> Quantity:
    right = found.estimate.weights[place]
    return _quantity(right, _of_weight(found, found.samples[place]), probability=right <= 1)

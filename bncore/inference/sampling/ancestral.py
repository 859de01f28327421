"""Sampling from parents to children, many samples at a time: rejection and likelihood weighting."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bncore import limits
from bncore.inference.engine.arithmetic import Floats
from bncore.inference.evidence import likelihood
from bncore.inference.question import Question
from bncore.inference.sampling.sample_steps import Check, Draw, Outcome, SampleStep, Weigh
from bncore.model.factor import row_of
from bncore.model.network import Network
from bncore.model.wide import UNBOUNDED, narrowed

Indices = NDArray[np.intp]
Source = Callable[[str], float]  # a node → its random number
_BATCH = 2**14  # samples; more would take memory and be no quicker


class Batch(NamedTuple):
    """Samples side by side. A rejected sample has the weight 0, whose logarithm is -inf."""

    states: dict[str, Indices]
    log_weights: Floats


def parents_first(question: Question) -> list[str]:
    kept = set(question.kept)
    return [name for name in question.network.topological if name in kept]


def position(network: Network, names: Sequence[str], states: Mapping[str, NDArray[Any]]) -> Indices:
    """Each sample's place among the combinations of these nodes' states, the last one fastest."""
    place: Indices = np.zeros(1, np.intp)
    for name in names:
        place = place * len(network[name].states) + states[name]
    return place


def pick(rows: Floats, random: Floats) -> Indices:
    """For each row, the first state whose running share passes the row's random number."""
    totals = rows.cumsum(axis=1)
    chosen: Indices = (totals / totals[:, -1:] > random[:, None]).argmax(axis=1)
    return chosen


def batch_size(question: Question) -> int:
    widest = max(len(question.network[name].states) for name in question.kept)
    numbers = 2 * len(question.kept) + len(question.evidence) + 4 * widest
    return max(1, min(_BATCH, limits.SAMPLE_BATCH_BYTES // (8 * numbers)))


def random_numbers(question: Question, generator: np.random.Generator, count: int) -> Floats:
    """One for each node, then one for each finding, with a column for each sample.

    They are drawn sample by sample, so the size of a batch does not change any sample.
    """
    return generator.random((count, len(question.kept) + len(question.evidence))).T


def forward(question: Question, randoms: Floats, *, rejecting: bool) -> Batch:
    network, evidence, order = question.network, question.evidence, parents_first(question)
    spare = dict(zip(evidence, randoms[len(order) :], strict=True))
    states: dict[str, Indices] = {}
    log_weights = np.zeros(randoms.shape[1])
    for name, random in zip(order, randoms, strict=False):
        node, finding = network[name], evidence.get(name)
        rows = position(network, node.parents, states)
        if isinstance(finding, str) and not rejecting:
            states[name] = np.full(len(random), state := node.states.index(finding))
            log_weights += log(node.table[rows, state])
            continue
        states[name] = pick(node.table[rows], random)
        if finding is not None:
            weights = likelihood(node.variable, finding)
            fit = weights[states[name]]
            log_weights += log(1.0 * (spare[name] < fit / weights.max()) if rejecting else fit)
    return Batch(states, log_weights)


def log(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(values)


def batches(
    question: Question, samples: int, generator: np.random.Generator, *, rejecting: bool
) -> Iterator[Batch]:
    size = batch_size(question)
    for done in range(0, samples, size):
        count = min(size, samples - done)
        yield forward(question, random_numbers(question, generator, count), rejecting=rejecting)


def pick_one(row: Floats, random: float) -> int:
    """As `pick`; but a typed number that equals a running total passes it, despite rounding."""
    nudged = min(random * (1 + 1e-12), math.nextafter(1, 0))
    return int(pick(row[None], np.array([nudged]))[0])


def seeded_moves(
    question: Question, generator: np.random.Generator, *, rejecting: bool
) -> Iterator[SampleStep]:
    """The sample that `batches` would draw next."""
    order, randoms = parents_first(question), random_numbers(question, generator, 1)[:, 0].tolist()
    drawing = dict(zip(order, randoms, strict=False))
    checking = dict(zip(question.evidence, randoms[len(order) :], strict=True))
    return moves(question, order, drawing.__getitem__, checking.__getitem__, rejecting=rejecting)


def moves(
    question: Question, order: Sequence[str], drawing: Source, checking: Source, *, rejecting: bool
) -> Iterator[SampleStep]:
    """One sample, told node by node. Only likelihood evidence needs a number to be checked."""
    states: dict[str, str] = {}
    weight = Decimal(1)
    for name in order:
        node, finding = question.network[name], question.evidence.get(name)
        if isinstance(finding, str) and not rejecting:
            states[name] = finding
        else:
            parents, row = _row(question.network, name, states)
            states[name] = node.states[pick_one(np.array(row), random := drawing(name))]
            yield Draw(name, parents, row, random, states[name])
        if finding is not None and rejecting:
            weights = likelihood(node.variable, finding)
            chance = float(weights[node.states.index(states[name])] / weights.max())
            spare = None if isinstance(finding, str) else checking(name)
            yield Check(name, states[name], chance, spare, accepted := (spare or 0) < chance)
            if not accepted:
                weight = Decimal(0)
                break
        elif finding is not None:
            step, weight = weighed(question, name, states, weight)
            yield step
    yield Outcome(states, narrowed(weight))


def weighed(
    question: Question, name: str, states: Mapping[str, str], weight: Decimal
) -> tuple[Weigh, Decimal]:
    """The step for one finding, and the sample's weight after it."""
    node, finding = question.network[name], question.evidence[name]
    if isinstance(finding, str):
        parents, row = _row(question.network, name, states)
    else:
        parents = {parent: states[parent] for parent in node.parents if parent in states}
        row = tuple(likelihood(node.variable, finding).tolist())
    factor, soft = row[node.states.index(states[name])], not isinstance(finding, str)
    weight = UNBOUNDED.multiply(weight, Decimal(factor))
    return Weigh(name, parents, row, soft, states[name], factor, narrowed(weight)), weight


def _row(
    network: Network, name: str, states: Mapping[str, str]
) -> tuple[dict[str, str], tuple[float, ...]]:
    """The parents' states, and the row of the node's table that they choose."""
    parents = {parent: states[parent] for parent in network[name].parents}
    row = row_of(network.variables_of(parents), parents)
    return parents, tuple(network[name].table[row].tolist())

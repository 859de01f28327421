"""Sampling from parents to children, many samples at a time: rejection and likelihood weighting."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bncore import limits
from bncore.inference.arithmetic import Floats
from bncore.inference.evidence import likelihood
from bncore.inference.question import Question
from bncore.inference.sample_steps import Check, Draw, Outcome, SampleStep, Weigh
from bncore.model.network import Network
from bncore.model.wide import UNBOUNDED, narrowed

Indices = NDArray[np.intp]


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
    return max(1, limits.SAMPLE_BATCH_BYTES // (8 * numbers))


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


def moves(
    question: Question, generator: np.random.Generator, *, rejecting: bool
) -> Iterator[SampleStep]:
    """The next sample, told node by node."""
    network, evidence, order = question.network, question.evidence, parents_first(question)
    randoms = random_numbers(question, generator, 1)
    states = forward(question, randoms, rejecting=rejecting).states
    spare = dict(zip(evidence, randoms[len(order) :, 0].tolist(), strict=True))
    assignment: dict[str, str] = {}
    weight = Decimal(1)
    for name, random in zip(order, randoms[:, 0].tolist(), strict=False):
        node, finding, index = network[name], evidence.get(name), states[name].item()
        parents = {parent: assignment[parent] for parent in node.parents}
        row = tuple(node.table[position(network, node.parents, states).item()].tolist())
        assignment[name] = state = node.states[index]
        if rejecting or not isinstance(finding, str):
            yield Draw(name, parents, row, random, state)
        if finding is None:
            continue
        soft = not isinstance(finding, str)
        weights = tuple(likelihood(node.variable, finding).tolist())
        if rejecting:
            chance = weights[index] / max(weights)
            yield Check(name, state, chance, spare[name] if soft else None, spare[name] < chance)
            if spare[name] >= chance:
                weight = Decimal(0)
                break
        else:
            row = weights if soft else row
            weight = UNBOUNDED.multiply(weight, Decimal(row[index]))
            yield Weigh(name, parents, row, soft, state, row[index], narrowed(weight))
    yield Outcome(assignment, narrowed(weight))

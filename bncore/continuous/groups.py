"""The joint normal of connected continuous nodes, for each combination of their discrete parents.

It is held as mean + root · z, for independent standard normals z, so that the covariance is
root · rootᵀ. A variance then never comes out negative, and keeps its digits beside far larger ones.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bncore import limits
from bncore.continuous.mixture import log_density
from bncore.errors import N_, Error, TooLarge, some
from bncore.inference.budget import FLOAT_BYTES, bytes_for
from bncore.model.checks import magnitude
from bncore.model.factor import Variable
from bncore.model.gaussian import Floats, Gaussian
from bncore.model.network import Network

# For a node with no noise of its own: a smaller share of the spreads that add up in it is none,
# and a smaller share of its size is no gap between a reading and the value that it must have.
_NO_SPREAD, _NO_GAP = 3e-14, 1e-10
_NO_MEAN = 1e-15  # a smaller share of the terms of a mean is what rounding left of 0
_COPIES = 4  # of a group's matrices, held at one time


@dataclass(frozen=True, eq=False)
class Normal:
    """The first axis is the combination."""

    mean: Floats
    root: Floats

    @property
    def variances(self) -> Floats:
        return np.asarray(np.vecdot(self.root, self.root))

    @property
    def covariance(self) -> Floats:
        return self.root @ self.root.mT


@dataclass(frozen=True, eq=False)
class Group:
    names: tuple[str, ...]  # parents first
    parents: tuple[Variable, ...]  # the discrete ones; the last changes fastest
    prior: Normal
    # For a node with no noise of its own, the spread that is only rounding; otherwise -1.
    rounding: Floats
    size: Floats  # of the terms that add up in each node

    @cached_property
    def places(self) -> Mapping[str, int]:
        return {name: at for at, name in enumerate(self.names)}

    @property
    def combinations(self) -> Iterator[tuple[str, ...]]:
        return itertools.product(*(parent.states for parent in self.parents))


class Conditional(NamedTuple):
    normal: Normal
    log_density: Floats  # of the readings, for each combination
    certain: NDArray[np.int64]  # how many of them had no spread left, and so add no density


@dataclass(frozen=True, eq=False)
class Conditioned:
    """One reading is taken in. Each array has an entry for each combination."""

    name: str
    value: float
    expected: Floats  # its mean and variance, given the readings before it
    variance: Floats
    gain: Floats  # for each node: its covariance with this one, over that variance
    # Where the variance is 0 there is no density: this is 0 if the value is the one expected.
    log_density: Floats
    result: Normal


def groups(network: Network, memory: int) -> list[Group]:
    members = [[network.gaussians[name] for name in names] for names in _connected(network)]
    parents = [_discrete_parents(network, nodes) for nodes in members]
    counts = [math.prod(len(parent.states) for parent in own) for own in parents]
    for nodes, count in zip(members, counts, strict=True):
        if count > limits.GAUSSIAN_COMBINATIONS:
            raise TooLarge(
                N_(
                    "The discrete parents of {names} have {count} combinations together, and the "
                    "limit is {limit:,}. Remove some of those arcs, or turn a node into bins."
                ),
                names=some(node.name for node in nodes),
                count=magnitude(count),
                limit=limits.GAUSSIAN_COMBINATIONS,
            )
    cells = sum(count * len(nodes) ** 2 for nodes, count in zip(members, counts, strict=True))
    _check_budget(cells, 0, memory)
    return list(map(_group, members, parents))


def _check_budget(cells: int, readings: int, memory: int) -> None:
    if (needed := bytes_for(_COPIES * FLOAT_BYTES * cells, readings * cells)) > memory:
        raise TooLarge(
            N_(
                "The continuous nodes need {needed} MB, and the budget is {budget} MB. Connect "
                "fewer of them, or raise the budget (BNCORE_MEMORY_MB)."
            ),
            needed=magnitude(-(-needed // 2**20)),
            budget=f"{memory / 2**20:,.6g}",
        )


def _connected(network: Network) -> list[list[str]]:
    """The continuous nodes that arcs between them join, each set with parents first."""
    heads = {name: name for name in network.gaussians}

    def head(name: str) -> str:
        while heads[name] != name:
            heads[name] = heads[heads[name]]
            name = heads[name]
        return name

    for name, node in network.gaussians.items():
        for parent in node.weights:
            heads[head(parent)] = head(name)
    found: dict[str, list[str]] = {}
    for name in filter(heads.__contains__, network.topological):
        found.setdefault(head(name), []).append(name)
    return list(found.values())


def _discrete_parents(network: Network, nodes: Sequence[Gaussian]) -> tuple[Variable, ...]:
    names = dict.fromkeys(parent for node in nodes for parent in node.discrete_parents)
    return network.variables_of(names)


def row_places(parents: Sequence[Variable], own: Sequence[str]) -> NDArray[np.intp]:
    """For each combination of the parents, its row in a table over `own`, some of them."""
    sizes = {parent.name: len(parent.states) for parent in parents}
    places = np.zeros(1, np.intp)
    for name, size in sizes.items():
        stride = math.prod(map(sizes.__getitem__, own[own.index(name) + 1 :])) if name in own else 0
        places = (places[:, None] + stride * np.arange(size)).ravel()
    return places


def _group(nodes: Sequence[Gaussian], parents: tuple[Variable, ...]) -> Group:
    """x = intercept + W x + noise, so x = (I − W)⁻¹ (intercept + noise)."""
    places = {node.name: place for place, node in enumerate(nodes)}
    rows = {own: row_places(parents, own) for own in {node.discrete_parents for node in nodes}}
    numbers = np.hstack([node.rows.take(rows[node.discrete_parents], 0) for node in nodes])
    ends = np.cumsum([len(node.weights) + 2 for node in nodes])
    firsts, lasts = np.append(0, ends[:-1]), ends - 1
    arcs = [(places[parent], at) for at, node in enumerate(nodes) for parent in node.weights]
    tails, heads = np.array(arcs, np.intp).reshape(-1, 2).T
    weights = np.delete(numbers, np.append(firsts, lasts), axis=1)
    # Transposed it is upper triangular, so no rows are swapped and every zero stays exact.
    matrix = np.tile(np.eye(len(nodes)), (len(numbers), 1, 1))
    matrix[:, tails, heads] = -weights
    with np.errstate(all="ignore"):
        effects = np.linalg.inv(matrix).mT
        intercept, noise = numbers[:, firsts, None], np.sqrt(numbers[:, lasts])
        prior = Normal((effects @ intercept)[..., 0], effects * noise[:, None])
        reach = np.abs(effects) @ np.concatenate([np.abs(intercept), noise[..., None]], axis=2)
        size, spreads = reach.sum(axis=2), reach[..., 1]
        prior.mean[np.abs(prior.mean) < _NO_MEAN * reach[..., 0]] = 0
    if not size.max() <= limits.CONTINUOUS_VALUE:  # a NaN fails
        template = N_("The values of {names} grow past {limit:g}. Make their weights smaller.")
        raise Error(template, names=some(places), limit=limits.CONTINUOUS_VALUE)
    return Group(tuple(places), parents, prior, np.where(noise, -1, _NO_SPREAD * spreads), size)


def condition(
    group: Group, normal: Normal, values: Mapping[str, float], memory: int
) -> Conditional:
    """The Kalman filter's update, for several readings at once.

    QR splits the readings, parents first, into what each adds to those before it. So R's diagonal
    has their standard deviations, and Q the directions of z that they fix.
    """
    seen = np.array(sorted(group.places[name] for name in values if name in group.places))
    if not len(seen):
        return Conditional(normal, np.zeros(len(normal.mean)), np.zeros(len(normal.mean), np.int64))
    _check_budget(normal.root.size, len(seen), memory)
    wanted = np.array([values[group.names[at]] for at in seen.tolist()])
    rounding = group.rounding.take(seen, 1)
    rows, gaps = normal.root.take(seen, 1), wanted - normal.mean.take(seen, 1)
    certain, count = np.zeros(gaps.shape, bool), len(group.names)
    while True:
        q, r = np.linalg.qr(rows.mT)
        spread = np.abs(r.diagonal(0, 1, 2))
        if not (settled := spread <= rounding).any():
            break
        # The first that the others settle adds nothing. It gets a direction of its own.
        certain |= settled & (settled.cumsum(axis=1) == 1)
        spare = certain[..., None] * np.eye(len(seen))
        rows = np.concatenate([normal.root[:, seen] * ~certain[..., None], spare], axis=2)
        gaps, rounding = np.where(certain, 0, gaps), np.where(certain, -1, rounding)
    surprises, directions = np.linalg.solve(r.mT, gaps[..., None]), q[:, :count]
    moved = normal.root @ directions
    mean, root = normal.mean + (moved @ surprises)[..., 0], normal.root - moved @ directions.mT
    logs = np.maximum(log_density(surprises[..., 0] * spread, 0, spread**2), -1e290)
    if certain.any():
        agrees = np.abs(wanted - mean[:, seen]) <= _NO_GAP * (group.size[:, seen] + abs(wanted))
        logs[certain] = np.where(agrees, 0, -np.inf)[certain]
    mean[:, seen], root[:, seen] = wanted, 0
    return Conditional(Normal(mean, root), logs.sum(axis=1), certain.sum(axis=1))


def conditioning(group: Group, values: Mapping[str, float], memory: int) -> Iterator[Conditioned]:
    """The same, one reading at a time, with the numbers that a textbook shows."""
    normal = group.prior
    _check_budget(normal.root.size, len(values.keys() & group.places), memory)
    for name in filter(values.__contains__, group.names):
        at, found = group.places[name], condition(group, normal, {name: values[name]}, memory)
        covariances = (normal.root @ normal.root[:, at, :, None])[..., 0]
        variance = np.where(found.certain, 0, covariances[:, at])
        gain = covariances / np.where(found.certain, np.inf, variance)[:, None]
        expected, normal = normal.mean[:, at], found.normal
        yield Conditioned(name, values[name], expected, variance, gain, found.log_density, normal)

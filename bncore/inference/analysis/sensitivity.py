"""How an answer moves with each single entry of the tables.

When an entry changes, the rest of its row keeps its proportions; if the rest is all 0, it shares
alike. The answer is then a ratio of two linear functions of the entry.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from bncore.inference.arguments import state_name
from bncore.inference.engine.arithmetic import Floats
from bncore.inference.engine.engine import Engine, network_of
from bncore.inference.engine.gradients import cause_rows, gradients, parameters
from bncore.inference.evidence import Evidence, checked
from bncore.inference.sampling.ancestral import Indices
from bncore.model import edits
from bncore.model.factor import assignment_at, row_of
from bncore.model.network import Network, Node
from bncore.model.noisy import NoisyMax
from bncore.model.numbers import rational

_ROUNDING = 1e-13  # of a difference, beside the numbers that it came from


_NARROW = 8  # states; a wider table is worth more calls for less arithmetic
_NEARLY_ALL = 0.999


@dataclass(frozen=True)
class Entry:
    """P(node = state | given). A noisy node's are given one cause alone, or none for the leak."""

    node: str
    given: Mapping[str, str]
    state: str
    value: float
    derivative: float  # of the answer


class Curves(NamedTuple):
    """For each entry, P(asked state, evidence) and P(any other, evidence) with it at 0 and at 1.

    They are in units of the present P(evidence).
    """

    asked_at_0: Floats
    asked_at_1: Floats
    other_at_0: Floats
    other_at_1: Floats

    def of(self, place: int | Indices) -> "Curves":
        return Curves(*(np.asarray(numbers[place]) for numbers in self))

    def at(self, value: ArrayLike) -> Floats:
        """The answer with the entry at this value; NaN where the evidence would be impossible."""
        share = np.asarray(value, float)
        asked = (1 - share) * self.asked_at_0 + share * self.asked_at_1
        other = (1 - share) * self.other_at_0 + share * self.other_at_1
        with np.errstate(invalid="ignore"):
            return np.asarray(asked / (asked + other))

    def reaching(self, goal: float) -> Floats:
        """The value at which the answer is `goal`; NaN where there is not just one."""
        low = (1 - goal) * self.asked_at_0 - goal * self.other_at_0
        high = (1 - goal) * self.asked_at_1 - goal * self.other_at_1
        with np.errstate(all="ignore"):
            value = low / (low - high) + 0.0  # never -0.0
            right = (np.sign(low) != np.sign(high)) & ~np.isnan(self.at(value))
        return np.where(right, value, np.nan)


class Sensitivity(Sequence[Entry]):
    """Every entry, the steepest first. An `Entry` is made only when it is looked at.

    The arrays cover just the nodes that can matter, and an entry's place is its index in them.
    """

    def __init__(
        self, engine: Engine, target: str, state: str | bool, evidence: Evidence | None = None
    ) -> None:
        network = self.network = network_of(engine)
        state = state_name(network[target].variable, state)
        self._gradients = found = gradients(engine, target, state, checked(network, evidence))
        self.answer, complement = found.totals
        self._rows = {name: parameters(network[name]) for name in found.nodes}
        slopes = [np.empty(0)]
        for name, (asked, other) in found.nodes.items():
            # Beside a rare finding both terms are huge, and so is the rounding in their difference.
            gain = complement * asked
            noise = _ROUNDING * gain
            gradient = _above(noise, gain - self.answer * other)
            slopes.append(_above(noise, _slopes(self._rows[name], gradient)))
        self.derivatives = np.concatenate(slopes, axis=None)

    @cached_property
    def values(self) -> Floats:
        return np.concatenate([np.empty(0), *self._rows.values()], axis=None)

    @cached_property
    def curves(self) -> Curves:
        ends = [np.empty((4, 0))]
        for name, pair in self._gradients.nodes.items():
            node, rows, four = self.network[name], self._rows[name], []
            for gradient, total in zip(pair, self._gradients.totals, strict=True):
                rest = _other_rows(node, (rows * gradient).sum(axis=1), total)[:, None]
                four += [rest + _mean_of_others(rows, gradient), rest + gradient]
            ends.append(np.reshape(four, (4, -1)))
        return Curves(*np.concatenate(ends, axis=1))

    def entry(self, place: int) -> Entry:
        names, starts = self._layout
        node = self.network[names[at := bisect_right(starts, place) - 1]]
        row, column = divmod(place - starts[at], len(node.states))
        derivative = float(self.derivatives[place]) if place < len(self.derivatives) else 0.0
        value = float(parameters(node)[row, column])
        return Entry(
            node.name, given(self.network, node, row), node.states[column], value, derivative
        )

    def places(self, name: str) -> Indices:
        """The places of a node's entries, in the shape of its parameters."""
        names, starts = self._layout
        at = names.index(name)
        return np.arange(starts[at], starts[at + 1]).reshape(-1, len(self.network[name].states))

    @property
    def nodes(self) -> tuple[str, ...]:
        """Those whose tables can matter."""
        return tuple(self._rows)

    @cached_property
    def _layout(self) -> tuple[list[str], list[int]]:
        names = list(dict.fromkeys([*self._rows, *self.network.names]))
        return names, [0, *accumulate(parameters(self.network[name]).size for name in names)]

    @cached_property
    def _steepest_first(self) -> Indices:
        moving = np.argsort(-np.abs(self.derivatives), kind="stable")
        return np.concatenate([moving, np.arange(len(moving), len(self))])

    def __len__(self) -> int:
        return self._layout[1][-1]

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        places = self._steepest_first[index].tolist()
        return list(map(self.entry, places)) if isinstance(index, slice) else self.entry(places)

    def __repr__(self) -> str:
        return f"<{len(self):,} entries, the steepest first: {self[:3]}>"


def sensitivity(
    network: Network,
    target: str,
    state: str | bool,
    evidence: Evidence | None = None,
    *,
    memory: int | None = None,
) -> Sequence[Entry]:
    """Every entry with the derivative of P(target = state | evidence) by it, the steepest first.

    >>> from bncore import example
    >>> calls = {"JohnCalls": "true", "MaryCalls": "true"}
    >>> first = sensitivity(example("burglary"), "Burglary", "true", calls)[0]
    >>> first.node, first.state, first.value, round(first.derivative, 2)
    ('Burglary', 'true', 0.001, 203.62)
    """
    return Sensitivity(Engine(network, memory=memory), target, state, evidence)


def given(network: Network, node: Node, row: int) -> dict[str, str]:
    """The parents' states that a row of a node's parameters is for."""
    if isinstance(node.form, NoisyMax):
        causes = [(node.parents[at], state) for at, state in cause_rows(node.form)[row : row + 1]]
        return {parent: network[parent].states[state] for parent, state in causes}
    return assignment_at(network.variables_of(node.parents), row)


def varied(network: Network, entry: Entry, value: float) -> Network:
    """The network with one entry at a new value, and the rest of its row making room."""
    node = network[entry.node]
    if isinstance(node.form, NoisyMax):
        count = len(parameters(node))
        row = next(row for row in range(count) if given(network, node, row) == entry.given)
    else:
        row = row_of(network.variables_of(node.parents), entry.given)
    # In fractions, so that 0.7 leaves just 0.3.
    column, new = node.variable.index(entry.state), rational(value)
    others = [rational(cell) * (at != column) for at, cell in enumerate(parameters(node)[row])]
    if not any(others):
        others = [rational(at != column) for at in range(len(others))]
    scale = (1 - new) / sum(others)
    cells = [float(new if at == column else cell * scale) for at, cell in enumerate(others)]
    if not isinstance(node.form, NoisyMax):
        return edits.set_rows(network, node.name, {row: cells})
    for parent, state in entry.given.items():
        return edits.set_cause(network, node.name, parent, state, cells)
    return edits.set_leak(network, node.name, cells)


def _above(noise: Floats, values: Floats) -> Floats:
    return np.where(np.abs(values) > noise, values, 0.0)


def _other_rows(node: Node, shares: Floats, total: float) -> Floats:
    """What the total owes to all but each row. A table's rows' shares add up to the total."""
    if isinstance(node.form, NoisyMax):
        return np.where(total - shares > _ROUNDING * total, total - shares, 0)
    padded = np.pad(shares, 1)
    return np.asarray(padded[:-2].cumsum() + padded[:1:-1].cumsum()[::-1])


def _mean_of_others(rows: Floats, gradient: Floats) -> Floats:
    """For each entry, the mean gradient of the rest of its row, weighted as they share the room."""
    if (width := rows.shape[1]) <= 2:
        return gradient[:, ::-1]
    # Summed afresh: taking an entry away from its row's total would lose the small ones beside it.
    others = 1 - np.eye(width)
    room, sums = rows @ others, (rows * gradient) @ others
    if room.all():
        return np.asarray(sums / room)
    alike = gradient @ others / (width - 1)
    return np.asarray(np.divide(sums, room, out=alike, where=room > 0))


def _slopes(rows: Floats, gradient: Floats) -> Floats:
    """The derivative by each entry with the rest of its row following, from the plain gradient."""
    if rows.shape[1] <= _NARROW:
        return gradient - _mean_of_others(rows, gradient)
    found: Floats = gradient - np.vecdot(rows, gradient)[:, None]
    with np.errstate(all="ignore"):
        found /= 1 - rows
    # An entry that is nearly its whole row makes that 0 / 0, so the rest of the row is summed.
    row, column = np.divmod(np.flatnonzero(rows > _NEARLY_ALL), rows.shape[1])
    shares, own = rows[row], (np.arange(len(row)), column)
    shares[own] = 0
    shares[~shares.any(axis=1)] = 1
    shares[own] = 0
    found[row, column] = gradient[row, column] - np.vecdot(shares, gradient[row]) / shares.sum(
        axis=1
    )
    return found

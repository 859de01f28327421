"""How far one probability or utility can move before the next decision's best choice changes.

Moving the number blends two networks. For a fixed policy, P(evidence) × expected utility is a
straight line in the blend, so the best policy changes only where two such lines cross. The
crossings are found exactly, one after another, by solving the network at a few blends.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bncore import limits
from bncore.decisions.arithmetic import TIE
from bncore.decisions.policy import Policy, following
from bncore.decisions.problem import Problem, pose
from bncore.decisions.solution import Outcome, solve
from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge
from bncore.inference.evidence import Evidence
from bncore.model.factor import aligned, row_of
from bncore.model.network import Network


@dataclass(frozen=True)
class End:
    value: float  # infinite for a utility that can move for ever
    beyond: Policy | None  # what is best just past it; None if nothing changes on this side


@dataclass(frozen=True)
class Range:
    value: float  # as it is now
    policy: Policy  # of the next decision; of tied options, the range is that of the first
    low: End
    high: End


def stable_range(
    network: Network,
    name: str,
    given: Mapping[str, str],
    state: str | None = None,
    evidence: Evidence | None = None,
) -> Range:
    """The range of P(name = state | given), or of a utility given its parents' states.

    The rest of a probability's row moves in proportion, and later decisions adapt.
    """
    problem, node = pose(network, evidence), network[name]
    if not problem.decisions:
        raise Error(N_("No decision is left to make. Clear a chosen option, or add a decision."))
    if node.kind == "decision" or (node.kind == "chance" and len(node.states) < 2):
        raise Error(N_("“{name}” has no number that can move. Choose another node."), name=name)
    if set(given) != set(node.parents):
        raise Error(N_("Give a state for each parent of “{name}”, and no others."), name=name)
    row = row_of(network.variables_of(node.parents), given)
    now = solve(problem)
    if node.kind == "utility":
        value = float(node.table[row, 0])
        low, high = (_utility_end(now, name, row, sign) for sign in (-1, 1))
    else:
        column = node.variable.index(state)
        value = float(node.table[row, column])
        low, high = (_probability_end(now, name, row, column, bound) for bound in (0, 1))
    return Range(value, now.policies[problem.decisions[0]], low, high)


def _probability_end(now: Outcome, name: str, row: int, column: int, bound: int) -> End:
    table = now.problem.network[name].table.copy()
    value, own = Fraction(table[row, column]), np.arange(table.shape[1]) == column
    rest = table[row] * ~own if table[row, ~own].any() else ~own
    table[row] = own if bound else rest / rest.sum()
    share, beyond = _Blend(now, {name: table}).change()
    return End(float(value + share * (bound - value)), beyond)


def _utility_end(now: Outcome, name: str, row: int, sign: int) -> End:
    """Scaling all utilities changes no choice, so the far network holds this one number alone."""
    network = now.problem.network
    far = {other: np.zeros_like(network[other].table) for other in network.utilities}
    far[name][row] = step = sign * (float(now.last.size) or 1.0)
    share, beyond = _Blend(now, far).change()
    if beyond is None:
        return End(sign * np.inf, None)
    value, moved = Fraction(network[name].table[row, 0]), Fraction(step) * share / (1 - share)
    return End(float(value + moved) if abs(value + moved) > TIE * abs(moved) else 0.0, beyond)


class _Line(NamedTuple):
    """P(evidence) × one policy's expected utility, and × its size, at the two ends of a blend."""

    values: tuple[Fraction, ...]
    sizes: tuple[Fraction, ...]


def _between(ends: tuple[Fraction, ...], share: Fraction) -> Fraction:
    return (1 - share) * ends[0] + share * ends[1]


class _Blend:
    """The networks between the present one, at 0, and one with some other tables, at 1."""

    def __init__(self, now: Outcome, far: Mapping[str, Any]) -> None:
        self._now, self._far, self._solved = now, far, 0
        self._ends = now.problem, self._problem(Fraction(1))

    def change(self) -> tuple[Fraction, Policy | None]:
        """Where the next decision's choice first changes, and to what."""
        start, line = Fraction(0), self._line(self._now)
        while crossing := self._crossing(line, start):
            start, line, inside = crossing
            found = self._solve(inside)
            if not _same_choice(self._now, found):
                return start, found.policies[found.problem.decisions[0]]
        return Fraction(1), None

    def _crossing(self, line: _Line, start: Fraction) -> tuple[Fraction, _Line, Fraction] | None:
        """Where a line that is best at `start` stops being so; the next, and a place on that."""
        share, found = Fraction(1), None
        while True:
            try:
                rival = self._line(self._solve(share))
            except ImpossibleEvidence:
                return None  # every line ends at zero, so no two cross on the way
            gain = _between(rival.values, share) - _between(line.values, share)
            size = _between(rival.sizes, share) + _between(line.sizes, share)
            if gain <= Fraction(TIE) * size:
                return found
            lead = max(_between(line.values, start) - _between(rival.values, start), Fraction(0))
            crossing = start + (share - start) * lead / (lead + gain)
            share, found = crossing, (crossing, rival, (crossing + share) / 2)
            if crossing == start:
                return found

    def _problem(self, share: Fraction) -> Problem:
        network = self._now.problem.network
        nodes = [
            replace(node, table=float(1 - share) * node.table + float(share) * self._far[node.name])
            if node.name in self._far
            else node
            for node in network
        ]
        return replace(self._now.problem, network=replace(network, nodes=tuple(nodes)))

    def _solve(self, share: Fraction) -> Outcome:
        self._solved += 1
        if self._solved > limits.RANGE_SOLUTIONS:
            raise TooLarge(
                N_(
                    "The best policy changes too often as this number moves. Observe more nodes, "
                    "or choose another number."
                )
            )
        return solve(self._problem(share))

    def _line(self, found: Outcome) -> _Line:
        values, sizes, policies = [], [], found.policies
        for end in self._ends:
            fixed = following(end, policies, utilities=True)
            try:
                last = solve(pose(fixed, end.evidence)).last
                weight = Fraction(last.evidence)
                values.append(weight * Fraction(last.expected_utility))
                sizes.append(weight * Fraction(last.size))
            except ImpossibleEvidence:
                values.append(Fraction(0))
                sizes.append(Fraction(0))
        return _Line(tuple(values), tuple(sizes))


def _same_choice(now: Outcome, other: Outcome) -> bool:
    """Whether today's choice is still among the best, in each case that both allow."""
    decision = now.problem.decisions[0]
    if decision not in now.maximised:
        return True
    before = now.maximised[decision].best
    old: Any = before.values
    new = aligned(other.maximised[decision].best, before.variables)
    kept = np.take_along_axis(new, old.argmax(axis=-1, keepdims=True), axis=-1)[..., 0]
    return bool((kept | ~old.any(axis=-1) | ~new.any(axis=-1)).all())

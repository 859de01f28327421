"""What can happen in one step: the state moves, and then it is observed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[Any]  # one number for each state


@dataclass(frozen=True, eq=False)
class Sparse:
    """P(target | source), where few pairs can happen. Each of those is listed once."""

    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    chances: Values


Transition = NDArray[Any] | Sparse  # an array has a row for each source


class Step(NamedTuple):
    transition: Transition | None = None  # None if the state stays as it is
    weights: Values | None = None  # P(observation | state); None if nothing is observed


def sparse(transition: Transition) -> Sparse:
    if isinstance(transition, Sparse):
        return transition
    sources, targets = np.nonzero(transition)
    return Sparse(sources, targets, transition[sources, targets])


def dense(transition: Transition, states: int) -> NDArray[np.float64]:
    ways, table = sparse(transition), np.zeros((states, states))
    table[ways.sources, ways.targets] = ways.chances
    return table


def ways_into(transition: Transition, target: int) -> tuple[NDArray[np.intp], Values]:
    """The sources of one state, and the chance of coming from each."""
    if isinstance(transition, Sparse):
        ways = transition.targets == target
        return transition.sources[ways], transition.chances[ways]
    return np.arange(len(transition)), transition[:, target]

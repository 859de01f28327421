"""Where a Markov chain settles."""

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from bncore.temporal.steps import Values


def _graph(transition: NDArray[Any]) -> "nx.DiGraph[int]":
    return nx.DiGraph([(source, target) for source, target in np.argwhere(transition).tolist()])


def closed_classes(transition: NDArray[Any]) -> list[list[int]]:
    """The groups of states that lead to one another and are never left."""
    return sorted(map(sorted, nx.attracting_components(_graph(transition))))


def is_periodic(transition: NDArray[Any], states: list[int]) -> bool:
    """Whether a closed class goes round in a cycle, so that a forecast need not settle."""
    return not nx.is_aperiodic(_graph(transition[np.ix_(states, states)]))


def stationary(transition: NDArray[Any]) -> Values | None:
    """The distribution that a step leaves unchanged, or None if there are several.

    This is the elimination of Grassmann, Taksar and Heyman. It never subtracts, so it stays
    accurate when a state is rarely left.

    >>> stationary(np.array([[0.9, 0.1], [0.3, 0.7]])).round(9).tolist()
    [0.75, 0.25]
    """
    states, *others = closed_classes(transition)
    if others:
        return None
    table = transition[np.ix_(states, states)]
    for last in range(len(states) - 1, 0, -1):
        table[:last, last] /= table[last, :last].sum()
        table[:last, :last] += np.outer(table[:last, last], table[last, :last])
    weights = table[0] - table[0] + 1
    for state in range(1, len(states)):
        weights[state] = weights[:state] @ table[:state, state]
    result: Values = transition[0] - transition[0]
    result[states] = weights / weights.sum()
    return result

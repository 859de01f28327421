"""Turning random numbers into states, as on paper.

A number from 0 up to 1 picks the first state whose running total is more than it.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bncore.temporal.steps import Transition, sparse

States = NDArray[np.intp]
Floats = NDArray[np.float64]
Randoms = Callable[[int], Floats]  # the next so many numbers, or fewer if they have run out

# Whole ticks, so that a typed 0.3 is not below 0.1 + 0.2.
_TICKS = 10**12


def seeded(seed: int) -> Randoms:
    """Links replay this, and NumPy promises to keep only the streams of `RandomState`."""
    return np.random.RandomState(seed).random_sample


def given(numbers: Iterable[float]) -> Randoms:
    left = iter(numbers)
    return lambda count: np.fromiter(islice(left, count), float)


def _ticks(shares: ArrayLike) -> NDArray[np.int64]:
    return np.rint(np.multiply(shares, _TICKS)).astype(np.int64)


def _points(randoms: Floats) -> NDArray[np.int64]:
    return np.minimum(_ticks(randoms), _TICKS - 1)


def _bounds(weights: Floats) -> NDArray[np.int64]:
    totals = np.cumsum(weights, axis=-1)
    return _ticks(totals / totals[..., -1:])


def draw(weights: Floats, randoms: Floats) -> States:
    """One state for each random number, in proportion to the weights.

    >>> draw(np.array([0.1, 0.2, 0.0, 0.7]), np.array([0.0, 0.1, 0.29, 0.3])).tolist()
    [0, 1, 1, 3]
    """
    return np.searchsorted(_bounds(weights), _points(randoms), side="right")


def draw_next(states: States, transition: Transition, randoms: Floats) -> States:
    """Where each of the states moves, by its own random number."""
    ways = sparse(transition)
    order = np.lexsort((ways.targets, ways.sources))
    sources, chances = ways.sources[order], ways.chances[order].astype(float)
    places = np.arange(len(sources)) - np.searchsorted(sources, sources)
    rows = np.zeros((sources[-1] + 1, places.max() + 1))
    rows[sources, places] = chances
    # With the rows laid end to end, one search serves all the states.
    bounds = _bounds(rows)[sources, places] + sources * _TICKS
    found = np.searchsorted(bounds, _points(randoms) + states * _TICKS, side="right")
    return ways.targets[order][found]


def simulate(
    start: Floats, transition: Floats, emission: Floats, steps: int, randoms: Randoms
) -> tuple[list[int], list[int]]:
    """The states, and the symbols that they emit. More steps only add on to the same run."""
    moves, emits = _bounds(transition).tolist(), _bounds(emission).tolist()
    row, states, symbols = _bounds(start).tolist(), [], []
    for move, emit in _points(randoms(2 * steps)).reshape(steps, 2).tolist():
        states.append(state := bisect_right(row, move))
        symbols.append(bisect_right(emits[state], emit))
        row = moves[state]
    return states, symbols

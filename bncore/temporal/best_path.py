"""Viterbi over a long sequence with one transition table, in logarithms.

Rounding decides between paths that are equally likely. So every score here is, to the last bit,
what adding one step after another gives, and the path does not depend on how the work is cut up.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bncore.temporal.chains import Logs
from bncore.temporal.viterbi import Pointers

_FEW_STATES = 5  # with more, a step's arithmetic costs too much to be done several times
_FEW_STEPS = 1_000
_ROUNDS = 16


def best_path(start: Logs, transition: Logs, weights: Logs) -> tuple[Logs, list[int]]:
    """The scores, with a column for each step, and the path. A tie goes to the first state.

    >>> stays, seen = np.log([[0.7, 0.3], [0.3, 0.7]]), np.log([[0.9, 0.1, 0.1], [0.2, 0.8, 0.8]])
    >>> best_path(np.log([0.5, 0.5]), stays, seen)[1]
    [0, 1, 1]
    """
    states, steps = weights.shape
    first, rest = start + weights[:, 0], weights.T[1:]
    cut = states <= _FEW_STATES and steps > _FEW_STEPS
    found = _in_blocks(first, transition, rest) if cut else None
    after, pointers = found or _by_steps(first, transition, rest)
    scores = np.vstack([first, after.reshape(-1, states)[: steps - 1]])
    path = [state := int(scores[-1].argmax())]
    came_from = pointers.ravel().data
    for row in range((steps - 2) * states, -1, -states):
        path.append(state := came_from[row + state])
    return scores.T, path[::-1]


def _by_steps(latest: Logs, transition: Logs, weights: Logs) -> tuple[Logs, Pointers]:
    scores, pointers = np.empty(weights.shape), np.empty(weights.shape, np.intp)
    into, rows = transition.T.copy(), np.arange(0, transition.size, len(transition))
    for seen, score, came_from in zip(weights, scores, pointers, strict=True):
        ways = latest + into
        latest = np.add(ways.take(rows + ways.argmax(1, came_from)), seen, score)
    return scores, pointers


def _in_blocks(first: Logs, transition: Logs, weights: Logs) -> tuple[Logs, Pointers] | None:
    """Guess where each block starts, and correct that until it is where the one before ends.

    The axes are block, step and state; meanwhile the block is last, since NumPy is slow along a
    short axis. None if the guesses do not settle.
    """
    length = math.isqrt(len(weights) // 16)
    padded = np.pad(weights, [(0, -len(weights) % length), (0, 0)])
    blocks = padded.reshape(-1, length, len(first)).transpose(1, 2, 0).copy()
    scores = np.zeros((1 + length, *blocks.shape[1:]))
    scores[0, :, 0] = first
    moves, ends, next_starts = transition[:, :, None], scores[-1, :, :-1], scores[0, :, 1:]
    for _round in range(_ROUNDS):
        for before, seen, after in zip(scores, blocks, scores[1:], strict=False):
            np.add(np.maximum.reduce(before[:, None] + moves), seen, after)
        pointers = _pointers(scores[:-1], moves)
        if np.array_equal(ends, next_starts):
            return scores[1:].transpose(2, 0, 1), pointers.transpose(2, 0, 1).astype(np.intp)
        next_starts[:] = ends + _carried(ends, next_starts, pointers[:, :, :-1])
    return None


def _pointers(before: Logs, moves: Logs) -> NDArray[np.int8]:
    """For all steps at once. With few states, this is much quicker than `argmax`."""
    best, pointers = before[:, :1] + moves[0], np.zeros(before.shape, np.int8)
    way = np.empty_like(best)
    for state in range(1, len(moves)):
        np.add(before[:, state, None], moves[state], way)
        np.maximum(pointers, (way > best) * np.int8(state), out=pointers)
        np.maximum(best, way, out=best)
    return pointers


def _carried(ends: Logs, next_starts: Logs, pointers: NDArray[np.int8]) -> Logs:
    """What each end gains if the gaps between all earlier blocks on its best path are closed."""
    blocks = ends.shape[1]
    origins = np.arange(ends.size).reshape(ends.shape)
    for came_from in pointers[::-1] * np.int32(blocks) + np.arange(blocks, dtype=np.int32):
        origins = came_from.take(origins)
    gaps = np.subtract(ends, next_starts, np.zeros(ends.shape), where=next_starts > -np.inf)
    # With a zero in front, a block's origin is the place of the gap before it.
    origins[:, 0] = 0
    links, gains = np.append(0, origins), np.append(0.0, gaps)
    for _doubling in range(blocks.bit_length()):
        gains, links = gains + gains[links], links[links]
    return gains[origins]

"""Finding a short rule for a table in which every row is certain."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bncore import limits
from bncore.model.rules import ALWAYS, NEVER, Case, Condition, Rule, combined, is_state
from bncore.model.truth import true_state


def rule_for(
    outcomes: NDArray[np.intp], sizes: Sequence[int], states: Sequence[str]
) -> Rule | None:
    """`outcomes` has each row's state. None if the rule would be longer than is worth reading."""
    counts, true = np.bincount(outcomes, minlength=len(states)), true_state(states)
    if true is not None:
        otherwise = 1 - true
    else:  # of two states, one that holds only once is best left over: the other is then an "or"
        otherwise = int(counts.argmin() if len(states) == 2 and counts.all() else counts.argmax())
    budget = iter(range(min(limits.FOUND_RULE_PARTS, limits.RULE_WORK // 8 // len(outcomes))))
    try:
        cases = [
            Case(_condition(outcomes == state, sizes, 0, budget), int(state))
            for state in np.flatnonzero(counts)
            if state != otherwise
        ]
    except _TooLong:
        return None
    return Rule(tuple(cases), otherwise, tuple(sizes), len(states))


class _TooLong(Exception):
    pass


def _condition(
    holds: NDArray[np.bool_], sizes: Sequence[int], parent: int, budget: Iterator[int]
) -> Condition:
    """Shannon's expansion on one parent after another."""
    if holds.all() or not holds.any():
        return ALWAYS if holds.all() else NEVER
    while sizes[parent] == 1:
        parent += 1
    slices = holds.reshape(sizes[parent], -1)
    terms = []
    for rest in {row.tobytes(): row for row in slices if row.any()}.values():
        # A state that holds wherever this one does need not be ruled out.
        allowed = np.asarray((slices | ~rest).all(axis=1))
        test = _test(parent, allowed, budget)
        terms.append(combined("and", [test, _condition(rest, sizes, parent + 1, budget)]))
    return combined("or", sorted(terms, key=_first_parent))


def _first_parent(condition: Condition) -> int:
    return _first_parent(condition.parts[0]) if condition.parts else condition.parent


def _test(parent: int, allowed: NDArray[np.bool_], budget: Iterator[int]) -> Condition:
    """That the parent is in one of the allowed states, by the shorter list."""
    negated = 2 * allowed.sum() > len(allowed)
    listed = np.flatnonzero(allowed != negated).tolist()
    if any(next(budget, None) is None for _ in listed):
        raise _TooLong
    test = combined("or", [is_state(parent, state) for state in listed])
    return combined("not", [test]) if negated else test

"""The forward pass: moving adds up, and observing multiplies.

>>> rain, umbrella = np.array([[0.7, 0.3], [0.3, 0.7]]), np.array([0.9, 0.2])
>>> days = forward(np.array([0.5, 0.5]), [Step(rain, umbrella)] * 2)
>>> [round(float(day.belief[0]), 3) for day in days]
[0.818, 0.883]
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bncore.temporal.steps import Sparse, Step, Transition, Values


class Filtered(NamedTuple):
    predicted: Values  # after the move
    products: Values  # that, times the weights
    total: Any  # their sum: P(this observation | the earlier ones); None if there is none
    belief: Values


def predict(belief: Values, transition: Transition) -> Values:
    if not isinstance(transition, Sparse):
        return belief @ transition
    after = belief - belief  # zeros of the belief's own kind
    np.add.at(after, transition.targets, transition.chances * belief[transition.sources])
    return after


def forward(start: Values, steps: Iterable[Step]) -> Iterator[Filtered]:
    """One record for each step. They end before an observation that cannot happen."""
    belief = start
    for transition, weights in steps:
        predicted = belief if transition is None else predict(belief, transition)
        if weights is None:
            products, total, belief = predicted, None, predicted
        else:
            products = weights * predicted
            if not (total := products.sum()):
                return
            belief = products / total
        yield Filtered(predicted, products, total, belief)


def forecast(belief: Values, transition: Transition, steps: int) -> list[Values]:
    """The belief 1, 2... steps ahead, with nothing more observed."""
    return [ahead.belief for ahead in forward(belief, [Step(transition)] * steps)]


def likeliest(belief: Values) -> list[int]:
    """The states with the highest belief. Rounding error does not break a tie."""
    top = belief.max()
    floor = top if isinstance(top, Fraction) else top - top / 10**12
    return [int(state) for state in np.flatnonzero(belief >= floor)]

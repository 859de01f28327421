"""Looking back on a whole run: where the robot was at each step, and its most likely path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bncore.model.numbers import Number
from bncore.topics.robot.filter import Moved, Run, Sensed, check_run, forward, without_underflow
from bncore.topics.robot.model import Arithmetic, Values
from bncore.topics.robot.world import Action, World


@dataclass(frozen=True, eq=False)
class Smoothing:
    """Both lists have an entry for the start and for each step."""

    beliefs: list[Values]
    path: list[int]
    chance: Number  # of that path, given all the readings


def look_back(world: World, actions: Sequence[Action], *, exact: bool = False) -> Smoothing:
    """Like the filter, this stops before a reading that cannot happen."""

    def compute(number: Arithmetic) -> Smoothing:
        run = forward(world, actions, number)
        return Smoothing(smooth(run), *viterbi(run))

    check_run(world, len(actions), exact=exact)
    return without_underflow(compute, exact=exact)


def smooth(run: Run) -> list[Values]:
    """Forward-backward: each belief times the chance of the later readings from that cell."""
    smoothed = [run.beliefs[-1]]
    later = run.start - run.start + 1
    for step in reversed(run.steps):
        if isinstance(step, Sensed):
            later = later * step.weights / step.total
        else:
            ways, earlier = step.transition, later - later
            np.add.at(earlier, ways.sources, ways.chances * later[ways.targets])
            later = earlier
        products = step.before * later
        smoothed.append(products / products.sum())
    return smoothed[::-1]


def viterbi(run: Run) -> tuple[list[int], Number]:
    """The filter with max in place of sum, then back from the best last cell."""
    scores = [run.start]
    for step in run.steps:
        if isinstance(step, Sensed):
            scores.append(scores[-1] * step.weights / step.total)
        else:
            ways, best = step.transition, scores[-1] - scores[-1]
            np.maximum.at(best, ways.targets, ways.chances * scores[-1][ways.sources])
            scores.append(best)
    path = [int(scores[-1].argmax())]
    for step, before in zip(reversed(run.steps), reversed(scores[:-1]), strict=True):
        path.append(_came_from(step, before, path[-1]) if isinstance(step, Moved) else path[-1])
    return path[::-1], scores[-1].max()


def _came_from(step: Moved, scores: Values, cell: int) -> int:
    source, _chance, _belief = max(step.terms(cell), key=lambda term: term[1] * scores[term[0]])
    return source

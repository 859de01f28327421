"""Looking back on a whole run: where the robot was at each step, and its most likely path."""

from collections.abc import Sequence
from dataclasses import dataclass

from bncore.model.numbers import Number
from bncore.temporal.arithmetic import Arithmetic, without_underflow
from bncore.temporal.filtering import forward
from bncore.temporal.smoothing import backward, smooth
from bncore.temporal.steps import Step, Values
from bncore.temporal.viterbi import viterbi
from bncore.topics.robot.filter import check_run
from bncore.topics.robot.model import prior, steps_of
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
        start, steps = prior(world, number), [Step(), *steps_of(world, actions, number)]
        filtered = list(forward(start, steps))
        steps = steps[: len(filtered)]
        scores, _pointers, path = viterbi(start, steps, [step.total for step in filtered])
        return Smoothing(list(smooth(filtered, backward(steps, filtered))), path, scores[-1].max())

    check_run(world, len(actions), exact=exact)
    return without_underflow(compute, exact=exact)

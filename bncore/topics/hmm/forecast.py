"""Where the chain goes after the last observation, and where it settles."""

from dataclasses import dataclass
from decimal import localcontext

from bncore.model.wide import UNBOUNDED
from bncore.temporal.filtering import forecast
from bncore.temporal.stationary import closed_classes, is_periodic, stationary
from bncore.temporal.steps import Values
from bncore.topics.hmm.passes import Passes


@dataclass(frozen=True, eq=False)
class Outlook:
    ahead: list[Values]  # 1, 2... steps after the last
    stationary: Values | None
    classes: list[list[int]]  # with several, each has a stationary distribution of its own
    periodic: bool


def outlook(passes: Passes, steps: int) -> Outlook:
    transition = passes.tables.transition
    classes = closed_classes(transition)
    with localcontext(UNBOUNDED):
        ahead = forecast(passes.filtered[-1].belief, transition, steps)
        return Outlook(ahead, stationary(transition), classes, is_periodic(transition, classes[0]))

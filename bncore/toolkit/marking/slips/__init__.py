"""The table of common slips, and their replay within a time limit."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.toolkit.marking.problems import BeliefProblem, Problem, Query
from bncore.toolkit.marking.slips import ending, network
from bncore.toolkit.marking.slips.route import Route, Routes
from bncore.topics.robot import slips


@dataclass(frozen=True)
class Slip:
    title: str
    in_query: Callable[[Query], Routes] | None
    in_robot: Callable[[BeliefProblem], Routes] | None

    def routes(self, problem: Problem) -> Routes:
        if isinstance(problem, Query):
            return self.in_query(problem) if self.in_query else iter(())
        return self.in_robot(problem) if self.in_robot else iter(())


SLIPS = (
    Slip(N_("Not normalised"), ending.not_normalised, slips.not_normalised),
    Slip(N_("The conditional reversed"), network.reversed_conditional, slips.reversed_conditional),
    Slip(N_("The prior ignored"), network.prior_ignored, slips.prior_ignored),
    Slip(N_("The complement"), ending.complement, ending.complement),
    Slip(N_("A term missing from the denominator"), ending.term_missing, slips.term_missing),
    Slip(N_("An observation left out"), network.observation_left_out, slips.observation_left_out),
    Slip(N_("Observations treated as independent"), network.treated_as_independent, None),
    Slip(N_("Two parents swapped"), network.parents_swapped, None),
    Slip(N_("Sense and move in the wrong order"), None, slips.wrong_order),
    Slip(N_("A move the wrong way"), None, slips.wrong_way),
    Slip(N_("Rounding before dividing"), ending.rounded_early, slips.rounded_early),
    Slip(N_("A hidden variable not summed out"), network.not_summed, None),
    Slip(N_("The motion misread"), None, slips.motion_misread),
    Slip(N_("The answer to another question"), ending.another_row, ending.another_row),
    Slip(N_("Cut off, not rounded"), ending.cut_off, ending.cut_off),
    Slip(N_("A missing % sign"), ending.percent_sign, ending.percent_sign),
)


@dataclass(frozen=True)
class Replays:
    routes: tuple[tuple[Slip, Route], ...] = ()  # in the table's order
    complete: bool = True  # every slip was tried in every place


def replay(problem: Problem) -> Replays:
    """The slips take turns, so that one with many places to try cannot use up the time."""
    deadline, complete = time.monotonic() + limits.REPLAY_SECONDS, True
    found: dict[Slip, list[Route]] = {slip: [] for slip in SLIPS}
    waiting = deque((slip, slip.routes(problem)) for slip in SLIPS)
    while waiting and time.monotonic() < deadline:
        slip, routes = waiting.popleft()
        try:
            route = next(routes)
        except StopIteration:
            continue
        except TooLarge:
            complete = False
            continue
        if len(found[slip]) == limits.SLIP_VARIANTS:
            complete = False
            continue
        found[slip] += [route] if route else []
        waiting.append((slip, routes))
    pairs = tuple((slip, route) for slip in SLIPS for route in found[slip])
    return Replays(pairs, complete and not waiting)

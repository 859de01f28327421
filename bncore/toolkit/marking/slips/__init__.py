"""The replay of a problem's slips, within a time limit."""

import time
from collections import deque
from dataclasses import dataclass

from bncore import limits
from bncore.errors import TooLarge
from bncore.toolkit.marking.problems import Problem, Route, Slip


@dataclass(frozen=True)
class Replays:
    routes: tuple[tuple[Slip, Route], ...] = ()  # in the order of the problem's slips
    complete: bool = True  # every slip was tried in every place


def replay(problem: Problem) -> Replays:
    """The slips take turns, so that one with many places to try cannot use up the time."""
    deadline, complete = time.monotonic() + limits.REPLAY_SECONDS, True
    slips = problem.slips
    found: dict[Slip, list[Route]] = {slip: [] for slip in slips}
    waiting = deque((slip, slip.routes(problem)) for slip in slips)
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
    pairs = tuple((slip, route) for slip in slips for route in found[slip])
    return Replays(pairs, complete and not waiting)

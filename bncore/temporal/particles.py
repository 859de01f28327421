"""The particle filter: move each particle, weigh it, and draw a new set by those weights."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bncore.temporal.draws import Floats, Randoms, States, draw, draw_next
from bncore.temporal.steps import Step, Values

Kind = Literal["place", "move", "weigh", "resample", "recover"]


@dataclass(frozen=True, eq=False)
class Stage:
    """The particles after one part of a step.

    "recover" stands in for "resample" when every weight is 0. The new particles are then drawn
    by the observation's weights alone.
    """

    kind: Kind
    time: int  # how many steps have been begun
    particles: States
    randoms: Floats | None = None  # one for each particle, if they were drawn
    weights: Floats | None = None  # one for each particle, if they were just weighed

    def totals(self, states: int) -> Floats:
        """The number of particles in each state, or their weight."""
        return np.bincount(self.particles, self.weights, states).astype(float)

    def estimate(self, states: int) -> Floats | None:
        totals = self.totals(states)
        return totals / totals.sum() if totals.any() else None


def particle_filter(
    start: Values,
    steps: Iterable[Step],
    particles: int | States,
    randoms: Randoms,
    *,
    by_particle: bool = False,
) -> Iterator[Stage]:
    """From so many particles, or from these. The stages end where the random numbers do.

    Resampling draws a state by its particles' total weight or, `by_particle`, one of the particles
    in their order. The chances are the same, but the same random numbers pick differently.
    """
    numbers = None
    if isinstance(particles, int):
        if len(numbers := randoms(particles)) < particles:
            return
        particles = draw(start.astype(float), numbers)
    count = len(particles)
    yield Stage("place", 0, particles, numbers)
    for time, (transition, weights) in enumerate(steps, 1):
        if transition is not None:
            if len(numbers := randoms(count)) < count:
                return
            particles = draw_next(particles, transition, numbers)
            yield Stage("move", time, particles, numbers)
        if weights is not None:
            likelihood = weights.astype(float)
            yield (weighed := Stage("weigh", time, particles, weights=likelihood[particles]))
            if len(numbers := randoms(count)) < count or not likelihood.any():
                return
            yield (drawn := _resample(weighed, likelihood, numbers, by_particle))
            particles = drawn.particles


def _resample(weighed: Stage, likelihood: Floats, numbers: Floats, by_particle: bool) -> Stage:
    old, totals = weighed.particles, weighed.totals(len(likelihood))
    if not totals.any():
        return Stage("recover", weighed.time, draw(likelihood, numbers), numbers)
    new = old[draw(likelihood[old], numbers)] if by_particle else draw(totals, numbers)
    return Stage("resample", weighed.time, new, numbers)


def effective_count(weights: Floats) -> float:
    """How many particles of equal weight these are worth.

    >>> effective_count(np.array([0.5, 0.5, 0.0, 0.0]))
    2.0
    """
    shares = weights / (weights.max() or 1)
    return float(shares.sum() ** 2 / ((shares**2).sum() or 1))

"""The two kinds of problem that can be checked, in Decimals so that no weight underflows."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from bncore import limits
from bncore.errors import N_, Message, TooLarge
from bncore.inference.evidence import Evidence
from bncore.inference.query import steps
from bncore.inference.steps import Normalise
from bncore.model.factor import assignment_at, reorder
from bncore.model.network import Network
from bncore.toolkit.marking.calculation import decimal
from bncore.topics.bayes import rule
from bncore.topics.robot.filter import Run, Sensed, forward
from bncore.topics.robot.world import Action, World

Numbers = Sequence[Decimal]
_HOLDS = "true", "t", "yes", "y", "positive", "present", "真", "是"


def total(numbers: Numbers) -> Decimal:
    return sum(numbers, Decimal(0))


def joint(
    network: Network, targets: Sequence[str], evidence: Evidence, memory: int | None = None
) -> Numbers:
    """P(targets, evidence), with the last target fastest."""
    last = deque(steps(network, targets, evidence, memory=memory), maxlen=1).pop()
    assert isinstance(last, Normalise)
    return [decimal(value) for _states, value in reorder(last.factor, targets).items()]


@dataclass(frozen=True)
class Query:
    """One row of P(targets | evidence)."""

    network: Network
    targets: tuple[str, ...]
    evidence: Evidence
    row: int = 0
    scales: tuple[Decimal, ...] = ()  # other ways of working multiply every weight by one of these
    named_by_node: bool = False  # each observation is a node that is named after it

    @cached_property
    def weights(self) -> Numbers:
        """What is divided by its total to give the answer."""
        rows = math.prod(len(self.network[name].states) for name in self.targets)
        if rows > limits.CHECKED_ROWS:
            raise TooLarge(
                N_("An answer with more than {limit:,} rows cannot be checked. Ask about less."),
                limit=limits.CHECKED_ROWS,
            )
        return joint(self.network, self.targets, self.evidence)

    @property
    def divides(self) -> bool:
        return bool(self.evidence)

    @cached_property
    def value(self) -> Decimal:
        return self.weights[self.row] / total(self.weights)

    def label(self, row: int) -> str:
        states = assignment_at([self.network[name].variable for name in self.targets], row)
        if self.named_by_node:
            return states[self.targets[0]]
        return ", ".join(f"{name} = {state}" for name, state in states.items())

    def observation(self, name: str) -> str:
        finding = self.evidence[name]
        return (
            f"{name} = {finding}" if isinstance(finding, str) and not self.named_by_node else name
        )


def usual_state(states: Sequence[str]) -> int:
    """The one that a question is most often about: that the thing holds, or else the first.

    >>> [usual_state(states) for states in (["No", "Yes"], ["l0", "l1"], ["g1", "g2", "g3"])]
    [1, 1, 0]
    """
    if len(states) != 2:
        return 0
    return int(states[1].lower() in _HOLDS or (states[0][-1], states[1][-1]) == ("0", "1"))


def from_puzzle(puzzle: rule.Puzzle, asked: int) -> Query:
    """It may be worked in counts, or one observation after another."""
    network, evidence = rule.as_network(puzzle, "H", "yes", "no")
    earlier = math.prod(step.evidence for step in rule.solve(puzzle)[:-1])
    counted = rule.total(puzzle.priors) if rule.are_counts(puzzle.priors) else 1
    scales = tuple(decimal(scale) for scale in (counted, 1 / Fraction(earlier)) if scale != 1)
    return Query(network, network.names[:1], evidence, asked, scales, named_by_node=True)


@dataclass(frozen=True)
class BeliefProblem:
    """The robot's belief in one cell, after steps that can happen."""

    world: World
    actions: tuple[Action, ...]
    row: int = 0
    later: tuple[Action, ...] = ()  # the steps that follow, whose beliefs may be typed by mistake

    @cached_property
    def run(self) -> Run:
        if self.world.size * len(self.actions) > limits.CHECKED_BELIEFS:
            raise TooLarge(
                N_("A run of more than {limit:,} beliefs cannot be checked. Take an earlier step."),
                limit=limits.CHECKED_BELIEFS,
            )
        return forward(self.world, self.actions, decimal)

    @cached_property
    def readings(self) -> dict[int, Sensed]:
        """By the number of their step, which counts from 1."""
        return {n: step for n, step in enumerate(self.run.steps, 1) if isinstance(step, Sensed)}

    @property
    def divides(self) -> bool:
        return len(self.actions) in self.readings

    @cached_property
    def weights(self) -> Numbers:
        last = self.readings.get(len(self.actions))
        return list(last.products if last else self.run.beliefs[-1])

    @property
    def scales(self) -> tuple[Decimal, ...]:
        """Normalising may be left to the end."""
        earlier = [decimal(step.total) for step in self.readings.values()][:-1]
        return (math.prod(earlier, start=Decimal(1)),)

    @cached_property
    def value(self) -> Decimal:
        return self.weights[self.row] / total(self.weights)

    def label(self, row: int) -> Message:
        return Message(N_("cell {cell}"), cell=self.world.label(row))


Problem = Query | BeliefProblem

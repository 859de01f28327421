"""Exercises in variable elimination, with one, two or three variables to sum out."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bncore.errors import Message
from bncore.inference.elimination import eliminate
from bncore.inference.query import query
from bncore.inference.question import Question, ask
from bncore.inference.steps import SumOut
from bncore.model.numbers import Number
from bncore.toolkit.marking import graphs
from bncore.toolkit.marking.dice import Dice

_OBSERVED = {1: 1, 2: 1, 3: 2}
_MATTERS = Fraction(2, 100)


@dataclass(frozen=True)
class EliminationExercise:
    story: Message
    question: Question  # about the first state of its target
    order: tuple[str, ...]
    state: str  # of every variable, in the cell of the first sum's factor that is asked for

    @cached_property
    def sums(self) -> list[SumOut]:
        steps = eliminate(self.question, self.order, exact=True)
        return [step for step in steps if isinstance(step, SumOut)]

    @property
    def cell(self) -> Number:
        factor = self.sums[0].result
        return factor[dict.fromkeys(factor.scope, self.state)]


def make(dice: Dice, level: int, translate: Callable[[str], str]) -> EliminationExercise | None:
    story, network = graphs.draw(dice, 1 + level + _OBSERVED[level], translate)
    target, *others = dice.some(network.names, len(network))
    order, observed = tuple(others[:level]), others[level:]
    evidence = {n: dice.pick(network[n].states) for n in network.names if n in observed}
    state = dice.pick(network[target].states)
    exercise = EliminationExercise(story, ask(network, target, evidence), order, state)
    return exercise if _worthwhile(exercise) else None


def _worthwhile(exercise: EliminationExercise) -> bool:
    """Every node and observation counts, the factors are small, and the prior needs updating."""
    question = exercise.question
    network, target, evidence = question.network, question.targets[0], question.evidence
    if question.dropped or set(evidence) <= network.ancestral([target]):
        return False
    if not all(1 <= len(step.result.scope) <= 2 for step in exercise.sums):
        return False

    def answer(without: str = "") -> Fraction:
        given = {name: state for name, state in evidence.items() if name != without}
        found: Fraction = query(network, target, given, exact=True)[network[target].states[0]]
        return found

    right = answer()
    others = [Fraction(0), Fraction(1, 2), Fraction(1), *map(answer, evidence)]
    return all(abs(right - other) > _MATTERS for other in others)

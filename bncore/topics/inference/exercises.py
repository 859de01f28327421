"""Exercises in variable elimination, with one, two or three variables to sum out."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain

from bncore.errors import N_, Message
from bncore.inference.exact.elimination import eliminate
from bncore.inference.exact.steps import Normalise, Step, SumOut
from bncore.inference.query import query
from bncore.inference.question import Question, ask
from bncore.model.factor import assignment_at
from bncore.model.network import Network, Node
from bncore.model.numbers import Number
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import Beside, Mark, Sentence, Table, conditional, fill
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.documents.notation import spelled
from bncore.toolkit.marking import graphs
from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.deferred import Deferred
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.exercises import ExerciseKind
from bncore.toolkit.marking.query import Query
from bncore.toolkit.marking.tasks import Exercise, NumberTask, ScopeTask, Task, find
from bncore.topics.inference.views.worked import solution

_OBSERVED = {1: 1, 2: 1, 3: 2}
_MATTERS = Fraction(2, 100)


@dataclass(frozen=True)
class EliminationExercise:
    story: Message
    question: Question  # about the first state of its target
    order: tuple[str, ...]
    state: str  # of every variable, in the cell of the first sum's factor that is asked for

    @cached_property
    def steps(self) -> list[Step]:
        return list(eliminate(self.question, self.order, exact=True))

    @property
    def sums(self) -> list[SumOut]:
        return [step for step in self.steps if isinstance(step, SumOut)]

    @property
    def cell(self) -> Number:
        factor = self.sums[0].result
        return factor[dict.fromkeys(factor.scope, self.state)]


def make(dice: Dice, level: int, translate: Callable[[str], str]) -> EliminationExercise | None:
    drawn = graphs.sketch(dice, 1 + level + _OBSERVED[level], translate)
    names = list(drawn.parents)
    target, *others = dice.some(names, len(names))
    order, observed = tuple(others[:level]), others[level:]
    evidence = {name: dice.pick(drawn.states) for name in names if name in observed}
    state = dice.pick(drawn.states)
    # A hidden leaf would not count, and with no observed one the prior would need no updating.
    leaves = set(names).difference(*drawn.parents.values())
    if leaves.intersection(order) or leaves.isdisjoint(observed):
        return None
    question = ask(drawn.network(), target, evidence)
    exercise = EliminationExercise(drawn.story, question, order, state)
    return exercise if _worthwhile(exercise) else None


def _worthwhile(exercise: EliminationExercise) -> bool:
    """The factors are small, the answer cannot be guessed, and every observation counts."""
    question, last = exercise.question, exercise.steps[-1]
    network, target, evidence = question.network, question.targets[0], question.evidence
    if not all(1 <= len(step.result.scope) <= 2 for step in exercise.sums):
        return False
    assert isinstance(last, Normalise)
    asked = network[target].states[0]

    def answer(without: str) -> Fraction:
        given = {name: state for name, state in evidence.items() if name != without}
        found: Fraction = query(network, target, given, exact=True)[asked]
        return found

    right = Fraction(last.result[{target: asked}])
    others = chain([Fraction(0), Fraction(1, 2), Fraction(1)], map(answer, evidence))
    return all(abs(right - other) > _MATTERS for other in others)


def node_table(network: Network, node: Node) -> Table:
    parents = network.variables_of(node.parents)
    rows = [
        [*assignment_at(parents, row).values(), numbers.typed(chances[0])]
        for row, chances in enumerate(node.table)
    ]
    header = [*node.parents, conditional(node.states[0])]
    return Table(header, rows, len(parents), node.name)


def pose(exercise: EliminationExercise) -> Exercise:
    question, order = exercise.question, exercise.order
    network, target = question.network, question.targets[0]
    seen = Mark(spelled(question.fixed), "observed")
    setting = _(
        "You observe {evidence}. Fix that in the tables first, so that no factor holds an "
        "observed variable. Then sum out in this order: {order}."
    )
    story = fill(setting, evidence=seen, order=Mark(", ".join(order), "strong"))
    tasks: list[Task] = []
    for step in exercise.sums:
        words = _("Sum out {name}. Which variables does the new factor hold?")
        scope = [name for name in network.names if name in step.result.scope]
        tasks.append(ScopeTask(words.format(name=step.variable), network.names, scope))
    words = _("What is that factor's number when all its variables are {state}?")
    hint = _("Multiply the tables that hold {name}, for each of its states. Then add.")
    prompt = words.format(state=exercise.state)
    tasks.insert(1, NumberTask(prompt, decimal(exercise.cell), hint=hint.format(name=order[0])))
    asked = Mark(spelled({target: network[target].states[0]}), "asked")
    problem = Query(network, question.targets, question.evidence)
    return Exercise(
        [Sentence((say(exercise.story), " ", story))],
        [*tasks, find(conditional(asked, seen), problem)],
        lambda: solution(network, target, question.evidence, order=order),
        Deferred(lambda: [Beside([node_table(network, node) for node in network])]),
        network,
        {target: "asked"} | dict.fromkeys(question.evidence, "observed"),
    )


KIND = ExerciseKind("elimination", N_("Elimination"), make, pose)

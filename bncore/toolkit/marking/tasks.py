"""An exercise in words: what is given, what is asked, and its worked solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from bncore.errors import N_
from bncore.inference.independence import paths
from bncore.model.factor import assignment_at
from bncore.model.network import Network, Node
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import (
    Beside,
    Block,
    Document,
    Inline,
    Mark,
    Section,
    Sentence,
    Table,
    fill,
)
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.documents.notation import spelled
from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.exercises import Exercise
from bncore.toolkit.marking.problems import BeliefProblem, Problem, Query, from_puzzle
from bncore.topics.bayes.exercises import BayesExercise
from bncore.topics.bayes.views import working
from bncore.topics.independence.exercises import Claim, IndependenceExercise
from bncore.topics.independence.views import graph
from bncore.topics.inference import views
from bncore.topics.inference.exercises import EliminationExercise
from bncore.topics.robot.exercises import RobotExercise
from bncore.topics.robot.filter import run
from bncore.topics.robot.views import solution as robot
from bncore.topics.robot.views.words import step_name

KINDS = {
    "bayes-rule": N_("Bayes' rule"),
    "elimination": N_("Elimination"),
    "independence": N_("Independence"),
    "robot": N_("Robot"),
}


@dataclass(frozen=True)
class NumberTask:
    prompt: Inline
    answer: Decimal
    problem: Problem | None = None  # where slips can be replayed
    hint: str = ""  # where they cannot


@dataclass(frozen=True)
class ScopeTask:
    prompt: Inline
    choices: Sequence[str]
    answer: Sequence[str]


@dataclass(frozen=True)
class ClaimTask:
    prompt: Inline
    answer: bool
    reasons: Sequence[Block]


Task = NumberTask | ScopeTask | ClaimTask


@dataclass(frozen=True)
class Paper:
    story: Sequence[Block]
    tasks: Sequence[Task]
    solution: Callable[[], Document]
    givens: Sequence[Block] = ()
    network: Network | None = None  # to be drawn between the story and the givens
    marks: dict[str, str] = field(default_factory=dict)


def paper(exercise: Exercise) -> Paper:
    match exercise:
        case BayesExercise():
            return _bayes(exercise)
        case EliminationExercise():
            return _elimination(exercise)
        case IndependenceExercise():
            return _independence(exercise)
        case RobotExercise():
            return _robot(exercise)


def _find(probability: Inline, problem: Problem) -> NumberTask:
    prompt = fill(_("Find {probability}."), probability=probability)
    return NumberTask(prompt, problem.value, problem)


def _bayes(exercise: BayesExercise) -> Paper:
    puzzle, asked = exercise.puzzle, exercise.asked
    task = _find(working.question(puzzle, asked), from_puzzle(puzzle, asked))
    story = [Sentence(say(part)) for part in exercise.story]
    return Paper(story, [task], lambda: working.solution(puzzle, asked))


def _table(network: Network, node: Node) -> Table:
    parents = [network[name].variable for name in node.parents]
    rows = [
        [*assignment_at(parents, row).values(), numbers.typed(chances[0])]
        for row, chances in enumerate(node.table)
    ]
    header = [*node.parents, f"P({node.states[0]})"]
    return Table(header, rows, len(parents), node.name)


def _elimination(exercise: EliminationExercise) -> Paper:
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
    return Paper(
        [Sentence((say(exercise.story), " ", story))],
        [*tasks, _find(("P(", asked, " | ", seen, ")"), problem)],
        lambda: views.solution(network, target, question.evidence, order=order),
        [Beside([_table(network, node) for node in network])],
        network,
        {target: "asked"} | dict.fromkeys(question.evidence, "observed"),
    )


def _claim(network: Network, claim: Claim) -> ClaimTask:
    words = _("Is {x} independent of {y}, with nothing observed?")
    if claim.observed:
        words = _("Is {x} independent of {y}, given {z}?")
    z = Mark(", ".join(claim.observed), "observed")
    prompt = fill(words, x=Mark(claim.x, "asked"), y=Mark(claim.y, "asked"), z=z)
    listed = graph.listing(paths(network, claim.x, claim.y, claim.observed), -1)
    reasons = [replace(b, header=["", _("Path")]) if isinstance(b, Table) else b for b in listed]
    verdict = graph.verdict(claim.x, claim.y, claim.observed, claim.holds)
    return ClaimTask(prompt, claim.holds, [verdict, *reasons])


def _independence(exercise: IndependenceExercise) -> Paper:
    tasks = [_claim(exercise.network, claim) for claim in exercise.claims]
    rule = _("Answer yes only where the graph guarantees it, whatever the numbers in the tables.")

    def solution() -> Document:
        heading = _("Question {number}")
        sections = [
            Section(heading.format(number=number), [Sentence(task.prompt), *task.reasons])
            for number, task in enumerate(tasks, 1)
        ]
        return Document(_("Independence"), sections)

    story = Sentence((say(exercise.story), " ", rule))
    return Paper([story], tasks, solution, network=exercise.network)


def _robot(exercise: RobotExercise) -> Paper:
    world, actions = exercise.world, exercise.actions
    whole, tasks = run(world, actions), []
    for steps, cell in exercise.asked:
        problem = BeliefProblem(world, actions[:steps], cell, actions[steps:])
        words = _("What is the belief in cell {cell} after step {number}?")
        prompt = fill(words, cell=Mark(world.label(cell), "asked"), number=str(steps))
        tasks.append(NumberTask(prompt, problem.value, problem))
    script = "; ".join(step_name(whole, number) for number in range(1, len(actions) + 1))
    told = fill(_("The steps are: {steps}."), steps=Mark(script, "strong"))
    givens = [*robot.setting(whole), Sentence(told)]
    return Paper([Sentence(say(exercise.story))], tasks, lambda: robot.solution(whole), givens)

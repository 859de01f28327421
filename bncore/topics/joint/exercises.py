"""Exercises on a joint table: marginals, “or”, and conditionals."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bncore.errors import N_, Message
from bncore.model.factor import Variable
from bncore.toolkit.documents.document import Document, Section, Sentence
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.exercises import ExerciseKind, Translate
from bncore.toolkit.marking.tasks import Exercise, find
from bncore.topics.joint.joint import Joint, answer
from bncore.topics.joint.problem import problem
from bncore.topics.joint.propositions import Is, Or, Query
from bncore.topics.joint.views import tables, working

# A change to these stories, or to the draws below, changes the exercises behind stored links.
_STORIES = (
    (N_("This joint table describes the days in a town."), (N_("Rain"), N_("Wind"), N_("Cold"))),
    (N_("This joint table describes a clinic's patients."), (N_("Flu"), N_("Fever"), N_("Cough"))),
    (N_("This joint table describes a café's orders."), (N_("Coffee"), N_("Cake"), N_("Takeaway"))),
    (N_("This joint table describes incoming mail."), (N_("Spam"), N_("Attachment"), N_("Urgent"))),
)
_CROWDS = 120, 150, 200, 250  # counted at the third level


@dataclass(frozen=True)
class JointExercise:
    story: Message
    joint: Joint
    queries: tuple[Query, ...]


def _queries(dice: Dice, level: int, size: int) -> tuple[Query, ...]:
    a, b, *rest = (Is(axis, dice.pick((0, 0, 1))) for axis in dice.some(range(size), size))
    if level == 1:
        return Query((a,)), Query((a,), (b,))
    if level == 2:
        return Query((Or((a, b)),)), Query((a,), (rest[0],))
    return Query((a,), (b, rest[0])), Query((Or((a, b)),), (rest[0],))


def make(dice: Dice, level: int, translate: Translate) -> JointExercise | None:
    (story, names), size = dice.pick(_STORIES), 2 if level == 1 else 3
    states = translate(N_("true")), translate(N_("false"))
    whole = dice.pick(_CROWDS) if level == 3 else 100
    cuts = [0, *sorted(dice.some(range(1, whole), 2**size - 1)), whole]
    cells = (Fraction(end - start, 1 if level == 3 else whole) for start, end in pairwise(cuts))
    variables = tuple(Variable(translate(name), states) for name in names[:size])
    joint, queries = Joint(variables, tuple(cells), level == 3), _queries(dice, level, size)
    for query in queries:
        posed = problem(joint, query.asked, query.given)
        if any(abs(mistake.value - posed.value) * 100 < 1 for mistake in posed.mistakes):
            return None
        if not 5 < 100 * posed.value < 95:
            return None
    return JointExercise(Message(story), joint, queries)


def pose(exercise: JointExercise) -> Exercise:
    joint, queries = exercise.joint, exercise.queries
    tasks = [
        find(working.chance(joint, q.asked, q.given), problem(joint, q.asked, q.given))
        for q in queries
    ]
    table = tables.grid(joint, (), tables.cell_texts(joint, exact=False), editable=False)

    def solution() -> Document:
        sections = [
            Section(
                _("Question {number}").format(number=number),
                [Sentence(task.prompt), *working.working(joint, q, answer(joint, q), exact=False)],
            )
            for number, (task, q) in enumerate(zip(tasks, queries, strict=True), 1)
        ]
        return Document(_("Joint table"), [Section(_("The question"), [table]), *sections])

    story = [Sentence(say(exercise.story)), *tables.meaning(joint)]
    return Exercise(story, tasks, solution, [table])


KIND = ExerciseKind("joint-table", N_("Joint table"), make, pose)

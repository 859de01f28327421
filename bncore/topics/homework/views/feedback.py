"""What one student gets back: each answer judged, its slip named, and the working."""

from collections.abc import Sequence
from decimal import Decimal

from bncore import limits
from bncore.errors import TooLarge
from bncore.toolkit.documents.document import Block, Document, Mark, Section, Sentence, fill
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.marking import grading
from bncore.toolkit.marking.tasks import Exercise
from bncore.topics.homework.assignment import Assignment
from bncore.topics.homework.files import HandIn
from bncore.topics.homework.marks import Graded, points
from bncore.topics.homework.views import sheets


def run_on(sections: Sequence[Section]) -> list[Block]:
    """With each title as a line in bold."""
    blocks: list[Block] = []
    for section in sections:
        blocks += [Sentence(Mark(section.title, "strong"))] if section.title else []
        blocks += section.blocks
    return blocks


def working(exercise: Exercise) -> list[Block]:
    try:
        return run_on(exercise.solution().sections)
    except TooLarge as refusal:
        return [Sentence(Mark(say(refusal), "muted"))]


def _part(assignment: Assignment, task: Graded, place: int) -> list[Block]:
    asked, grade = task.exercise.tasks[place], task.grades[place]
    typed = grading.spelled(asked, task.texts[place])[: limits.CALCULATION_CHARACTERS]
    words = _("Your answer: {typed}. The right answer: {key}.")
    given = Mark(typed, "strong") if typed.strip() else Mark(_("none"), "muted")
    blocks: list[Block] = [
        Sentence(sheets.prompt(task.exercise, place)),
        Sentence(fill(words, typed=given, key=Mark(grading.key(asked), "strong"))),
        *grade.reply,
    ]
    if percent := assignment.percent(*grade.slips):
        words = _("With this slip, the answer earns {percent}% of its points.")
        blocks.append(Sentence(words.format(percent=percent)))
    return blocks


def document(assignment: Assignment, hand_in: HandIn, tasks: Sequence[Graded]) -> Document:
    """The working is written out for each task that was not wholly right."""
    sections, whole = [], Decimal(0)
    for number, task in enumerate(tasks, 1):
        whole += (earned := points(assignment, task.item, task.grades))
        blocks = sheets.statement(task.item, task.exercise)
        for place in range(len(task.grades)):
            blocks += _part(assignment, task, place)
        heading = _("Task {number}: {earned} of {points}").format(
            number=number, earned=sheets.amount(earned), points=sheets.amount(task.item.points)
        )
        sections.append(Section(heading, blocks))
        if any(grade.outcome != "right" for grade in task.grades):
            heading = _("The working of task {number}").format(number=number)
            sections.append(Section(heading, working(task.exercise)))
    score = _("{earned} of {points} points").format(
        earned=sheets.amount(whole), points=sheets.amount(assignment.points)
    )
    top = Sentence((f"{hand_in.name} ({hand_in.identifier}): ", Mark(score, "strong")))
    return Document(sheets.title(assignment), [Section("", [top]), *sections])

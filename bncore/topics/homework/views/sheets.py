"""An assignment in words: its tasks, the printed sheet and its key."""

from decimal import Decimal
from string import ascii_lowercase

from bncore.toolkit.documents.document import Block, Document, Inline, Mark, Section, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking import grading
from bncore.toolkit.marking.tasks import Exercise, ScopeTask
from bncore.topics.homework.assignment import Assignment, Item, hundredths
from bncore.topics.homework.posing import Poser


def title(assignment: Assignment) -> str:
    return assignment.title.strip() or _("Homework")


def amount(points: float | Decimal) -> str:
    return f"{hundredths(points).normalize():f}"


def heading(number: int, item: Item) -> str:
    words = (
        _("Task {number} (1 point)") if item.points == 1 else _("Task {number} ({points} points)")
    )
    return words.format(number=number, points=amount(item.points))


def paragraphs(words: str) -> list[Block]:
    return [Sentence(line) for line in words.splitlines() if line.strip()]


def precision() -> str:
    return _("Give each number to three significant digits or more, or as a calculation.")


def statement(item: Item, exercise: Exercise) -> list[Block]:
    return [*paragraphs(item.words), *grading.statement(exercise)]


def letter(exercise: Exercise, place: int) -> str:
    """Empty for a task of one part."""
    return f"({ascii_lowercase[place]}) " if len(exercise.tasks) > 1 else ""


def prompt(exercise: Exercise, place: int) -> Inline:
    return Mark(letter(exercise, place), "strong"), exercise.tasks[place].prompt


def prompts(exercise: Exercise, *, with_key: bool) -> list[Block]:
    blocks: list[Block] = []
    for place, task in enumerate(exercise.tasks):
        after: Inline = f" ({', '.join(task.choices)})" if isinstance(task, ScopeTask) else ""
        after = (" ", Mark(grading.key(task), "right")) if with_key else after
        blocks.append(Sentence((prompt(exercise, place), after)))
    return blocks


def sheet(assignment: Assignment, poser: Poser, *, with_key: bool) -> Document:
    """On the lecturer's own numbers."""
    sections = [Section("", [*paragraphs(assignment.words), Sentence(precision())])]
    for number, item in enumerate(assignment.tasks, 1):
        exercise = poser(item)
        blocks = [*statement(item, exercise), *prompts(exercise, with_key=with_key)]
        sections.append(Section(heading(number, item), blocks))
    name = _("Key: {title}").format(title=title(assignment)) if with_key else title(assignment)
    return Document(name, sections)

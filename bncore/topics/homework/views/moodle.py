"""An assignment as Moodle XML.

Each part of a task is a question that stands alone. Its variants share a category, from which a
quiz draws one at random.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from bncore.toolkit.documents import html
from bncore.toolkit.documents.document import Block, Diagram, Formula, Sentence
from bncore.toolkit.documents.export import static
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.marking.slips import replay
from bncore.toolkit.marking.tasks import ClaimTask, Exercise, NumberTask, ScopeTask
from bncore.topics.homework.assignment import Assignment, Item
from bncore.topics.homework.judging import tolerance
from bncore.topics.homework.marks import Progress
from bncore.topics.homework.posing import Poser
from bncore.topics.homework.views import feedback, sheets

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _plain(block: Block) -> Block:
    """Moodle has none of our styles, so a fraction goes on one line and a graph into words."""
    if isinstance(block, Diagram):
        return Sentence(block.description)
    return Sentence(static.text(block.body)) if isinstance(block, Sentence | Formula) else block


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = _NOT_XML.sub(" ", text)
    return element


def _html(parent: Element, tag: str, blocks: Sequence[Block], **attributes: str) -> Element:
    markup = html.render(*map(_plain, blocks))
    markup = markup.replace("<table>", '<table class="generaltable" border="1" cellpadding="4">')
    return _text(parent, tag, markup, format="html", **attributes)


def _values(assignment: Assignment, task: NumberTask) -> Iterator[tuple[Decimal, int, str]]:
    """Moodle takes the first that fits, so the right answer comes first."""
    yield task.answer, 100, _("Right.")
    taken = [task.answer]
    routes = replay(task.problem).routes if task.problem else ()
    for slip, route in sorted(routes, key=lambda pair: -assignment.percent(pair[0].title)):
        if all(abs(route.value - other) > tolerance(other) for other in taken):
            taken.append(route.value)
            words = _("A slip that gives this number: {slip}. {story}")
            told = words.format(slip=_(slip.title), story=say(route.story))
            yield route.value, assignment.percent(slip.title), told


def _numerical(question: Element, assignment: Assignment, task: NumberTask) -> None:
    for value, percent, told in _values(assignment, task):
        answer = _text(question, "answer", f"{float(value):.12g}", fraction=str(percent))
        SubElement(answer, "tolerance").text = f"{float(tolerance(value)):g}"
        _html(answer, "feedback", [Sentence(told)])
    answer = _text(question, "answer", "*", fraction="0")
    SubElement(answer, "tolerance").text = "0"
    _html(answer, "feedback", [Sentence(_("Not right."))])


def _choices(question: Element, task: ScopeTask | ClaimTask) -> None:
    if isinstance(task, ClaimTask):
        shares = {_("Yes"): 100.0 * task.answer, _("No"): 100.0 * (not task.answer)}
    else:
        shares = {c: 100 / len(task.answer) if c in task.answer else -100 for c in task.choices}
    SubElement(question, "single").text = "true" if isinstance(task, ClaimTask) else "false"
    SubElement(question, "shuffleanswers").text = "0"
    SubElement(question, "answernumbering").text = "none"
    for choice, share in shares.items():
        _html(question, "answer", [Sentence(choice)], fraction=f"{share:.7g}")


def _question(
    assignment: Assignment, item: Item, exercise: Exercise, place: int, name: str
) -> Element:
    task = exercise.tasks[place]
    question = Element(
        "question", type="numerical" if isinstance(task, NumberTask) else "multichoice"
    )
    _text(question, "name", name)
    blocks = sheets.statement(item, exercise)
    if place and isinstance(task, NumberTask) and task.problem is None:
        blocks.append(Sentence(exercise.tasks[place - 1].prompt))  # this part goes on from that
        blocks.append(Sentence(_("Answer only what follows.")))
    blocks.append(Sentence(task.prompt))
    if isinstance(task, NumberTask):
        blocks.append(Sentence(_("Give a decimal number, to three significant digits or more.")))
    _html(question, "questiontext", blocks)
    _html(question, "generalfeedback", feedback.working(exercise))
    SubElement(question, "defaultgrade").text = f"{item.points / len(exercise.tasks):.7f}"
    if isinstance(task, NumberTask):
        _numerical(question, assignment, task)
    else:
        _choices(question, task)
    return question


def quiz(assignment: Assignment, variants: int, poser: Poser, progress: Progress) -> bytes:
    root, folder = Element("quiz"), sheets.title(assignment).replace("/", "//")
    for number, item in enumerate(assignment.tasks, 1):
        count = variants if item.varied else 1
        exercises = [poser(item, f"variant {variant}") for variant in range(count)]
        for place in range(max(len(exercise.tasks) for exercise in exercises)):
            name = _("Task {number}").format(number=number)
            name = f"{name} {sheets.letter(exercises[0], place)}".strip()
            category = SubElement(root, "question", type="category")
            _text(category, "category", f"$course$/{folder}/{name}")
            for variant, exercise in enumerate(exercises, 1):
                if place < len(exercise.tasks):
                    own = f"{name} #{variant}" if count > 1 else name
                    root.append(_question(assignment, item, exercise, place, own))
        progress(number / len(assignment.tasks))
    ElementTree.indent(root)
    written: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return written

"""Variants of an exercise as a sheet to hand out, and a separate key."""

from typing import Any, Literal

from bncore.errors import N_
from bncore.model.network import Network
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import (
    Block,
    Document,
    Inline,
    Mark,
    Section,
    Sentence,
    Table,
)
from bncore.toolkit.documents.export import FORMATS, export
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking.exercises import ExerciseKind
from bncore.toolkit.marking.tasks import Exercise, NumberTask, ScopeTask, Task

Part = Literal["sheet", "key"]
PARTS: tuple[Part, ...] = "sheet", "key"
_TITLES = {"sheet": N_("{kind}, level {level}"), "key": N_("Key: {kind}, level {level}")}
_KEY_PLACES = 4


def _arcs(network: Network) -> Sentence:
    arcs = "; ".join(f"{parent} → {child}" for parent, child in network.arcs)
    return Sentence(_("The arcs are: {arcs}.").format(arcs=arcs))


def _questions(one: Exercise) -> list[Block]:
    graph = [_arcs(one.network)] if one.network else []
    asked = [Sentence((f"({n}) ", task.prompt)) for n, task in enumerate(one.tasks, 1)]
    return [*one.story, *graph, *one.givens, *asked]


def _answer(task: Task) -> str:
    if isinstance(task, NumberTask):
        return numbers.probability(task.answer, _KEY_PLACES)
    if isinstance(task, ScopeTask):
        return ", ".join(task.answer)
    return _("Yes") if task.answer else _("No")


def answers(one: Exercise) -> Table:
    rows: list[list[Inline]] = [
        [(f"({number}) ", task.prompt), Mark(_answer(task), "strong")]
        for number, task in enumerate(one.tasks, 1)
    ]
    return Table([_("Question"), _("Answer")], rows, 1)


def document(part: Part, kind: ExerciseKind[Any], level: int, seed: int, count: int) -> Document:
    """Only the key names the seeds, since a seed opens the worked solution."""
    sections = []
    for number, (own, made) in enumerate(kind.variants(level, seed, count, _).items(), 1):
        if part == "sheet":
            title, blocks = _("Variant {number}"), _questions(kind.pose(made))
        else:
            title, blocks = _("Variant {number} (seed {seed})"), [answers(kind.pose(made))]
        sections.append(Section(title.format(number=number, seed=own), blocks))
    return Document(_(_TITLES[part]).format(kind=_(kind.title), level=level), sections)


def text(part: Part, kind: ExerciseKind[Any], level: int, seed: int, count: int, form: str) -> str:
    return export(document(part, kind, level, seed, count), form)


def file_name(part: Part, kind: str, level: int, form: str) -> str:
    return f"{kind}-{level}-{part}.{FORMATS[form].ending}"

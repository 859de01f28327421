"""Variants of an exercise as a sheet to hand out, and a separate key."""

import hashlib
from typing import Any, Literal

from bncore.errors import N_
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
from bncore.toolkit.marking import grading
from bncore.toolkit.marking.exercises import ExerciseKind
from bncore.toolkit.marking.tasks import Exercise

Part = Literal["sheet", "key"]
PARTS: tuple[Part, ...] = "sheet", "key"
_TITLES = {
    "sheet": N_("{kind}, level {level}, set {code}"),
    "key": N_("Key: {kind}, level {level}, set {code}"),
}
_CODE_CHARACTERS = 4


def _questions(one: Exercise) -> list[Block]:
    asked = [Sentence((f"({n}) ", task.prompt)) for n, task in enumerate(one.tasks, 1)]
    return [*grading.statement(one), *asked]


def answers(one: Exercise) -> Table:
    rows: list[list[Inline]] = [
        [(f"({number}) ", task.prompt), Mark(grading.key(task), "strong")]
        for number, task in enumerate(one.tasks, 1)
    ]
    return Table([_("Question"), _("Answer")], rows, 1)


def code(kind: str, level: int, seed: int, count: int) -> str:
    """The name that a sheet shares with its key, and that does not show the seed."""
    digest = hashlib.sha256(f"{kind} {level} {seed} {count}".encode()).hexdigest()
    return digest[:_CODE_CHARACTERS].upper()


def document(part: Part, kind: ExerciseKind[Any], level: int, seed: int, count: int) -> Document:
    """Only the key names the seeds, since a seed opens the worked solution."""
    sections = []
    for number, (own, made) in enumerate(kind.variants(level, seed, count, _).items(), 1):
        if part == "sheet":
            title, blocks = _("Variant {number}"), _questions(kind.pose(made))
        else:
            title, blocks = _("Variant {number} (seed {seed})"), [answers(kind.pose(made))]
        sections.append(Section(title.format(number=number, seed=own), blocks))
    name = code(kind.name, level, seed, count)
    return Document(_(_TITLES[part]).format(kind=_(kind.title), level=level, code=name), sections)


def text(part: Part, kind: ExerciseKind[Any], level: int, seed: int, count: int, form: str) -> str:
    return export(document(part, kind, level, seed, count), form)


def file_name(part: Part, kind: str, level: int, form: str, name: str = "") -> str:
    return "-".join(filter(None, [kind, str(level), name, f"{part}.{FORMATS[form].ending}"]))

"""Markdown that reads well both as it stands and on GitHub."""

import itertools
import re
from collections.abc import Iterator
from operator import itemgetter

from bncore.toolkit.documents import diagrams
from bncore.toolkit.documents.document import (
    Beside,
    Block,
    Diagram,
    Document,
    Formula,
    Frac,
    Inline,
    Mark,
    Table,
)
from bncore.toolkit.documents.export.static import BOLD, slashed, text, width

# An underscore inside a word is plain already, which keeps f_JM readable.
_LIVE = re.compile(
    r"[\\`*\[\]<>&$~#]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:|//)|(?<=www)\.", re.IGNORECASE
)
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_WIDEST_PADDING = 40


def escape(words: str) -> str:
    r"""The door by which text enters a Markdown file and stays text.

    >>> print(escape("f_JM <b>*x*</b> $y$"))
    f_JM \<b\>\*x\*\</b\> \$y\$
    """
    return _LIVE.sub(r"\\\g<0>", words)


def _runs(part: Inline, bold: bool = False) -> Iterator[tuple[bool, str]]:
    if isinstance(part, tuple):
        for piece in part:
            yield from _runs(piece, bold)
    elif isinstance(part, Mark):
        yield from _runs(part.body, bold or part.role in BOLD)
    elif isinstance(part, Frac):
        yield from _runs(slashed(part), bold)
    elif words := text(part):
        yield bold, words


def _inline(part: Inline, bold: bool = False) -> str:
    groups = itertools.groupby(_runs(part, bold), itemgetter(0))
    runs = [(strong, "".join(words for _, words in group)) for strong, group in groups]
    padded, pieces = [" ", *(words for _, words in runs), " "], []
    for before, (strong, words), after in zip(padded, runs, padded[2:], strict=False):
        if not strong or words.isspace():
            pieces.append(escape(words))
        # Asterisks count only at the edge of a word, and Chinese has no spaces.
        elif before[-1] in " (" and after[0] in " ).,:" and words == words.strip():
            pieces.append(f"**{escape(words)}**")
        else:
            pieces.append(f"<b>{escape(words)}</b>")
    return "".join(pieces).strip()


def _paragraph(part: Inline) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\", _inline(part))


def _table(table: Table) -> Iterator[str]:
    if title := _inline(table.title, bold=True):
        yield title
    rows = [
        [_inline(cell).replace("|", r"\|") for cell in row] for row in [table.header, *table.rows]
    ]
    sizes = [min(max(3, *map(width, col)), _WIDEST_PADDING) for col in zip(*rows, strict=True)]
    rows.insert(1, ["-" * size for size in sizes])
    padded = (
        [cell + " " * (size - width(cell)) for cell, size in zip(row, sizes, strict=True)]
        for row in rows
    )
    yield "\n".join(f"| {' | '.join(row)} |" for row in padded)


def _paragraphs(block: Block | str) -> Iterator[str]:
    match block:
        case str():
            yield _paragraph(block)
        case Table():
            yield from _table(block)
        case Beside(parts):
            for part in parts:
                yield from _paragraphs(part)
        case Diagram():
            yield diagrams.mermaid(block)
            yield _paragraph(block.description)  # for a reader that draws no Mermaid
        case Formula(body):
            yield f"> {_paragraph(body)}"
        case _:
            yield _paragraph(block.body)


def render(document: Document) -> str:
    paragraphs = [f"# {escape(document.title)}"]
    for section in document.sections:
        if section.title:
            paragraphs.append(f"## {escape(section.title)}")
        for block in section.blocks:
            paragraphs += _paragraphs(block)
    return "\n\n".join(filter(None, paragraphs)) + "\n"

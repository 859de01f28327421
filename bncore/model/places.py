"""Refusals that point at a place in typed text."""

from bncore.errors import N_, Error


class TextError(Error):
    """`line` and `column` count from 1."""

    line: int
    column: int


def at_place(text: str, index: int, error: Error) -> TextError:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    found = text[index : index + 20].partition("\n")[0].strip()
    if found:
        template = N_("Line {line}, column {column}, at “{found}”: {cause}")
    else:
        template = N_("At the end of line {line}: {cause}")
    placed = TextError(template, line=line, column=column, found=found, cause=error.message)
    placed.line, placed.column = line, column
    return placed

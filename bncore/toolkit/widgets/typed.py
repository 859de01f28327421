"""Typed text lands only in what it was typed into, and stays in sight if it is refused."""

from collections.abc import Callable
from dataclasses import replace

from bncore import limits
from bncore.errors import N_, Error, Message
from bncore.toolkit.tables.cells import Cells
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace import refused
from bncore.toolkit.workspace.refused import Refused

_LATE = N_(
    "“{text}” was typed into what was open before, so it was not applied here. Undo goes back."
)


def refused_in(box: str) -> dict[tuple[int, int], Refused]:
    here = state.visit().page, box
    return {(e.row, e.column): e for e in state.scene().refused if (e.page, e.box) == here}


def apply(box: str, cells: Cells, opening: int, write: Callable[[], object]) -> None:
    """Call `write` for these cells. `opening` is the scene's when they were typed."""
    page, ((row, column), text) = state.visit().page, next(iter(cells.items()))
    if opening != state.scene().opening:
        state.notify("warning", Message(_LATE, text=text[: limits.NAME_CHARACTERS]))
        return
    try:
        write()
    except Error as error:
        if len(cells) > 1 or len(text) > limits.REFUSED_CHARACTERS:
            raise  # what was pasted is still on the clipboard
        entry = Refused(page, box, text, row, column, refused.reasons(error))
        state.update(refused=refused.with_entry(state.scene().refused, entry))
    else:
        mended = [(page, box, *cell) for cell in cells]
        if refused_in(box):
            state.update(refused=refused.without(state.scene().refused, mended))


def discard() -> None:
    """Give up all that was refused on this page."""
    page, scene = state.visit().page, state.scene()
    state.change(replace(scene, refused=tuple(e for e in scene.refused if e.page != page)))

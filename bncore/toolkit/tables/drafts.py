"""Typing in a table. A row is applied once it is complete, and is a draft until then."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.toolkit.tables.cells import Cells
from bncore.toolkit.tables.grid import Grid
from bncore.toolkit.tables.rows import Row, Typed


@dataclass(frozen=True)
class Draft:
    """A row that does not sum to 1 yet, or holds text that is no number.

    It is stored. It holds names and no places, so that reordering states moves nothing.
    """

    node: str
    given: Mapping[str, str] = field(default_factory=dict)  # parent → state
    typed: Mapping[str, str] = field(default_factory=dict)  # own state → text


Drafts = tuple[Draft, ...]


@dataclass(frozen=True)
class Outcome:
    rows: Mapping[int, list[float]]  # those that are now complete
    drafts: Drafts
    # The row whose other cells were just filled in. If one of those is typed next, all were meant.
    latest: Draft | None = None


def followed(
    drafts: Drafts, node: Callable[[str], str | None], state: Callable[[str, str], str | None]
) -> Drafts:
    """`node` and `state` give each name as it is now, or None for one that has gone.

    What was typed for a node or a state goes with it, so that a namesake inherits nothing. A draft
    outlasts a parent, and is then set aside.
    """
    kept = []
    for draft in drafts:
        given = {
            node(parent) or parent: state(parent, label) if node(parent) else label
            for parent, label in draft.given.items()
        }
        labels = {parent: label for parent, label in given.items() if label}
        typed = {new: text for old, text in draft.typed.items() if (new := state(draft.node, old))}
        if (name := node(draft.node)) and typed and labels == given:
            kept.append(Draft(name, labels, typed))
    return tuple(kept)


def renamed_state(drafts: Drafts, node: str, old: str, new: str) -> Drafts:
    return followed(drafts, str, lambda name, state: new if (name, state) == (node, old) else state)


def pruned(drafts: Drafts, states: Mapping[str, Collection[str]]) -> Drafts:
    """Without what was typed for states that are not among these."""
    return followed(
        drafts, str, lambda name, state: state if state in states.get(name, ()) else None
    )


def _row_of(grid: Grid, draft: Draft) -> int | None:
    fits = draft.node == grid.child.name and draft.typed.keys() <= set(grid.child.states)
    return grid.row(draft.given) if fits else None


def typed_rows(grid: Grid, drafts: Drafts) -> dict[int, Typed]:
    """The drafts of this grid, in the places that their names have now."""
    column = grid.child.index
    return {
        row: {column(state): text for state, text in draft.typed.items()}
        for draft in drafts
        if (row := _row_of(grid, draft)) is not None
    }


def set_aside(grid: Grid, drafts: Drafts) -> Drafts:
    """The node's drafts whose rows have gone, as when an arc was added. They return with them."""
    return tuple(d for d in drafts if d.node == grid.child.name and _row_of(grid, d) is None)


def _draft(grid: Grid, row: int, typed: Typed) -> Draft:
    named = {grid.child.states[column]: text for column, text in typed.items()}
    return Draft(grid.child.name, grid.given(row), named)


def type_in(grid: Grid, drafts: Drafts, cells: Cells, latest: Draft | None = None) -> Outcome:
    before = typed_rows(grid, drafts)
    if latest and len(cells) == 1:
        before = _still_stored(grid, latest) | before
    touched: dict[int, dict[int, str]] = {}
    for (row, column), text in cells.items():
        touched.setdefault(row, dict(before.get(row, {})))[column] = text
    if len(cells) > 1:
        # A pasted line with nothing in it must not pass for the numbers that were there.
        nothing = dict.fromkeys(range(len(grid.child.states)), "")
        touched = {row: typed if any(typed.values()) else nothing for row, typed in touched.items()}
    read = {row: grid.read(row, typed) for row, typed in touched.items()}
    done = {row: grid.numbers(found) for row, found in read.items() if found.complete}
    waiting = [
        _draft(grid, row, typed)
        for row, typed in touched.items()
        if row not in done and (any(typed.values()) or not grid.is_blank(row))
    ]
    kept = (*without(grid, drafts, touched), *waiting)
    if len(kept) > limits.DRAFT_ROWS:
        template = N_("At most {limit:,} rows can be unfinished. Paste rows that sum to 1.")
        raise TooLarge(template, limit=limits.DRAFT_ROWS)
    outcome = Outcome(done, kept)
    if done and len(cells) == 1:
        ((row, typed),) = touched.items()
        if len(typed) < len(grid.child.states) and all(typed.values()):
            return replace(outcome, latest=_draft(grid, row, typed))
    return outcome


def _still_stored(grid: Grid, latest: Draft) -> dict[int, Typed]:
    """After an undo, what was typed last is no longer in the table, and must not come back."""
    return {
        row: typed
        for row, typed in typed_rows(grid, (latest,)).items()
        if all(abs(grid.read(row, typed).values[c] - grid.table[row, c]) < 1e-9 for c in typed)
    }


def readings(grid: Grid, drafts: Drafts) -> Mapping[int, Row]:
    return {row: grid.read(row, typed) for row, typed in sorted(typed_rows(grid, drafts).items())}


def normalised(grid: Grid, drafts: Drafts, rows: Collection[int]) -> Outcome:
    """Those of these drafts that can be scaled to sum to 1, scaled."""
    read = readings(grid, drafts)
    done = {row: grid.numbers(read[row]) for row in rows if row in read and read[row].usable}
    return Outcome(done, without(grid, drafts, done))


def without(grid: Grid, drafts: Drafts, rows: Collection[int]) -> Drafts:
    return tuple(draft for draft in drafts if _row_of(grid, draft) not in rows)

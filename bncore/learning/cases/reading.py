"""From a file, pasted text or a DataFrame to a sheet, by a layout that is given or guessed."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from bncore import limits
from bncore.errors import N_, Error, Message, some
from bncore.formats import disk
from bncore.formats.refusals import UnknownFormat
from bncore.formats.text import check_length, encoding_notes, text_and_encoding, unpacked
from bncore.learning.cases import arff, delimited, meanings, table, workbook
from bncore.learning.cases.grid import Grid
from bncore.learning.cases.header import Known
from bncore.learning.cases.sheet import Sheet, from_columns, no_cases
from bncore.learning.cases.spelling import folded
from bncore.learning.layout import GUESSED, Layout
from bncore.model.network import Network

_SHOWN_TOP, _SHOWN_BOTTOM = 30, 12


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    role: Literal["names", "case", "left-out"]


@dataclass(frozen=True, eq=False)
class Reading:
    """What was made of a file, for someone who may want to correct it."""

    layout: Layout  # with every guess filled in
    rows: tuple[Row, ...]  # the file's top and bottom
    sheet: Sheet | None
    refusal: Error | None  # why there is no sheet: a question, or what another layout may cure
    worksheets: tuple[str, ...] = ()  # those that hold a table

    def settled(self) -> Sheet:
        if self.sheet is None:
            raise self.refusal or no_cases()
        return self.sheet


def read(
    data: Any, given: Layout = GUESSED, *, network: Network | None = None, nodes: Iterable[str] = ()
) -> Sheet:
    """A path, a DataFrame, or a mapping of column to values."""
    if isinstance(data, Sheet):
        return data if given.weights is None else replace(data, weights=given.weights or None)
    if isinstance(data, str | os.PathLike):
        content = disk.read(Path(data), limits.DATA_BYTES)
        return read_bytes(content, given, network=network, nodes=nodes)
    if not hasattr(data, "items") or hasattr(data, "dtype"):
        raise Error(N_("Give the cases as a path, a DataFrame, or a mapping of column to values."))
    for name in ("worksheet", "encoding", "separator", "header", "names_row", "first", "last"):
        if getattr(given, name) is not None:
            raise Error(N_("“{argument}” is for files. Leave it out here."), argument=name)
    sheet, doubts = from_columns(data), list[Error]()
    if given.columns is not None:
        names = dict(enumerate(sheet.names, 1))
        chosen = (names.get(c, str(c)) if isinstance(c, int) else c for c in given.columns)
        sheet = replace(sheet, columns=tuple(sheet[name] for name in dict.fromkeys(chosen)))
    # A DataFrame has its own blank, so its NA needs no question.
    sheet, _ = _interpreted(sheet, given, _known(network, nodes), doubts, sure_of_blanks=True)
    if doubts:
        raise doubts[0]
    return sheet


def to_predict(data: Any, given: Layout, network: Network) -> Sheet:
    """Every row that was given, even one that shows nothing, and each as one case."""
    return read(data, replace(given, weights=""), network=network).with_empty_rows()


def read_bytes(data: bytes, given: Layout = GUESSED, **options: Any) -> Sheet:
    return examine(data, given, **options).settled()


def read_text(text: str, given: Layout = GUESSED, **options: Any) -> Sheet:
    return read_bytes(text.encode(errors="replace"), replace(given, encoding="utf_8"), **options)


def examine(
    data: bytes,
    given: Layout = GUESSED,
    *,
    network: Network | None = None,
    nodes: Iterable[str] = (),
    most_bytes: int = limits.DATA_BYTES,
    most_cells: int = limits.DATA_CELLS,
) -> Reading:
    """Text, plain or gzipped, or a workbook. The content tells which.

    The names and states of the `network` that the cases are for help to tell names from cases.
    So do `nodes`, the columns that are to become nodes.
    """
    check_length(len(data), most_bytes)
    known = _known(network, nodes)
    if data.startswith(workbook.SIGNATURES):
        grid, name, tables = workbook.read(data, given.worksheet, most_cells)
        others = some(f"“{other}”" for other in tables if other != name and not given.worksheet)
        template = N_("The worksheet “{name}” was read, and not {others}.")
        notes = [Message(template, name=name, others=others)] * bool(others)
        layout = replace(given, worksheet=name, encoding=None, separator=None)
        return replace(_reading(grid, layout, known, notes, []), worksheets=tuple(tables))
    try:
        text, encoding = text_and_encoding(unpacked(data, most_bytes), given.encoding)
    except UnknownFormat:
        if b"\0" not in data:
            raise
        raise delimited.not_a_table() from None
    del data
    if "\0" in text:
        raise delimited.not_a_table()
    text, layout = text.lstrip("\ufeff").rstrip("\x1a"), replace(given, encoding=encoding)
    doubts = list[Error]()
    if arff.SIGNATURE.match(text):
        grid, row = arff.read(text, most_cells)
        last = given.last or int(grid.lines[-1])
        layout = replace(layout, separator=",", names_row=row, header=1, last=last, decimal=".")
    else:
        grid, separator = delimited.read(text, given.separator, most_cells, doubts)
        layout = replace(layout, separator=separator)
    del text
    return _reading(grid, layout, known, [] if given.encoding else encoding_notes(encoding), doubts)


def _known(network: Network | None, nodes: Iterable[str]) -> Known:
    names = [*nodes, *(name for node in network or () for name in (node.name, node.label) if name)]
    states = {state for node in (network.discrete if network else ()) for state in node.states}
    return Known({folded(name) for name in names}, states, network.origin if network else None)


def _reading(
    grid: Grid, given: Layout, known: Known, notes: Sequence[Message], doubts: list[Error]
) -> Reading:
    grid = table.aligned(grid, given, known)
    found = table.find(grid, given, known, doubts)
    layout, sheet = found.placed(given), None
    try:
        sheet, numbers = table.sheet_of(found, given)
        sheet = replace(sheet, notes=(*notes, *sheet.notes), width=len(grid.columns))
        layout = replace(layout, columns=tuple(numbers))
        sheet, layout = _interpreted(
            sheet, layout, known, doubts, sure_of_blanks=bool(grid.declared)
        )
    except Error as error:
        doubts.append(error)
    refusal = doubts[0] if doubts else None
    return Reading(layout, _shown(grid, found), None if doubts else sheet, refusal)


def _interpreted(
    sheet: Sheet, given: Layout, known: Known, doubts: list[Error], *, sure_of_blanks: bool
) -> tuple[Sheet, Layout]:
    if not given.decimal and known.origin and known.origin.decimal:
        sheet = meanings.as_before(sheet, known.origin.decimal)
    sheet, decimal = meanings.with_decimal(sheet, given, doubts)
    blanks = given.blanks
    if blanks is None and known.states:  # the network's states say which marks are no blanks
        blanks = meanings.marks_in(sheet)
    else:
        sheet, blanks = meanings.with_blanks(sheet, blanks, None if sure_of_blanks else doubts)
    weights, notes = given.weights, sheet.notes
    if weights is None and (weights := meanings.counts_column(sheet, known, doubts)):
        template = N_("Each row counts as many cases as “{name}” says.")
        notes = (*notes, Message(template, name=weights))
    sheet = replace(sheet, weights=sheet[weights].name if weights else None, notes=notes)
    return sheet, replace(given, decimal=decimal, blanks=blanks, weights=weights)


def _shown(grid: Grid, found: table.Table) -> tuple[Row, ...]:
    names = found.grid.lines[found.names.start : found.names.stop]
    cases = found.grid.lines[found.cases.start : found.cases.stop]
    edges = [grid.place(line) for line in (*names, *cases[:1], *cases[-1:])]
    near = [place + step for place in edges for step in range(-2, 3)]
    places = np.unique([*range(_SHOWN_TOP), *near, *range(len(grid) - _SHOWN_BOTTOM, len(grid))])
    places = places[(places >= 0) & (places < len(grid))]
    return tuple(
        Row(line, cells, "names" if line in names else "case" if line in cases else "left-out")
        for line, cells in zip(grid.lines[places].tolist(), grid.cells(places), strict=True)
    )

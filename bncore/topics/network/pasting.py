"""A block of cells pasted from a spreadsheet, laid over a node's table."""

from collections.abc import Sequence

from bncore.errors import N_, Error
from bncore.model.factor import row_of
from bncore.model.network import Network, Node
from bncore.topics.network.drafts import Cells, read_row


def placed(network: Network, node: Node, cells: Cells) -> Cells:
    """Where each cell belongs. Headings and row labels that came along are matched by name."""
    top, left = min(cells)
    block = _lines(cells) if len(cells) > 1 else [[cells[top, left]]]
    columns: Sequence[int] = range(left, len(node.states))
    parents = node.parents
    if block and (heading := _heading(node, block)):
        if sorted(named := block[0][: len(parents)]) == sorted(parents):
            parents = tuple(named)
        columns, block = heading, block[1:]
    rows: Sequence[int] = range(top, len(node.table))
    if labelled := _labelled_rows(network, node, parents, block):
        rows, block = labelled, [line[len(node.parents) :] for line in block]
        columns = columns if len(columns) == len(node.states) else range(len(node.states))
    width = max(map(len, block), default=0)
    if len(block) > len(rows) or width > len(columns):
        raise Error(
            N_(
                "The pasted block is {rows} × {columns} (rows × columns), and from this cell there "
                "is room for {room_rows} × {room_columns}. Copy only the numbers, one column for "
                "each state, and paste them in the first cell."
            ),
            rows=len(block),
            columns=width,
            room_rows=len(rows),
            room_columns=len(columns),
        )
    return {
        (row, column): text
        for row, line in zip(rows, block, strict=False)
        for column, text in zip(columns, line, strict=False)
    }


def _lines(cells: Cells) -> list[list[str]]:
    """The block, less the empty rows and trailing columns that a loose selection brings."""
    width = max((column for (_row, column), text in cells.items() if text), default=-1)
    lines: dict[int, list[str]] = {}
    for (row, column), text in sorted(cells.items()):
        if column <= width:
            lines.setdefault(row, []).append(text)
    return [line for line in lines.values() if any(line)]


def _state_named(states: Sequence[str], text: str) -> str | None:
    """A spreadsheet turns true into TRUE, so case counts only where it tells states apart."""
    alike = [state for state in states if state.casefold() == text.casefold()]
    return text if text in states else alike[0] if len(alike) == 1 else None


def _heading(node: Node, block: list[list[str]]) -> list[int]:
    named = [_state_named(node.states, text) for text in block[0][-len(node.states) :]]
    if len(block) < 2 or set(named) != set(node.states):
        return []
    # The states 0 and 1 also make a row of numbers; then only a line too many shows a heading.
    as_row = read_row(node.table[0], dict(enumerate(block[0][-len(node.states) :])))
    if as_row.complete and len(block) <= len(node.table):
        return []
    return [node.variable.index(state) for state in named]


def _labelled_rows(
    network: Network, node: Node, label_order: Sequence[str], block: list[list[str]]
) -> list[int]:
    parents = [network[name].variable for name in label_order]
    rows = []
    for line in block:
        pairs = zip(parents, line, strict=False)
        states = {p.name: s for p, text in pairs if (s := _state_named(p.states, text))}
        if not 0 < len(parents) == len(states) == len(line) - len(node.states):
            return []
        rows.append(row_of([network[name].variable for name in node.parents], states))
    return rows if len(set(rows)) == len(rows) else []

"""Every node's table in one CSV, each under its own header, laid out as in the editor.

A header names the parents and then `P(node = state)` for each state. A decision has
`D(node = option)` and no rows, and a utility `U(node)`.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from bncore.formats.names import Written
from bncore.formats.spreadsheet import csv_text
from bncore.formats.tables.reader import SIGNATURE, read
from bncore.model.network import Network

__all__ = ["SIGNATURE", "read", "write"]


def write(network: Network) -> Written:
    return Written(csv_text(_rows(network)), [])


def _rows(network: Network) -> Iterator[Sequence[str | float]]:
    for node in network:
        letter = "D" if node.kind == "decision" else "P"
        columns = [f"{letter}({node.name} = {state})" for state in node.states]
        yield [*node.parents, *([f"U({node.name})"] if node.kind == "utility" else columns)]
        if node.kind != "decision":
            combinations = product(*(network[parent].states for parent in node.parents))
            rows = zip(combinations, node.table, node.unfilled_rows, strict=True)
            for states, row, unfilled in rows:
                yield [*states, *([] if unfilled else row.tolist())]
        yield []

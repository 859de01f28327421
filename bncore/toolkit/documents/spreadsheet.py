"""CSV that opens right in a spreadsheet, and the door by which users' text enters one."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from bncore.inference.evidence import Evidence, likelihood
from bncore.model.network import Network
from bncore.toolkit.documents.i18n import _

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _cell(value: str | float) -> str | float:
    """A leading apostrophe keeps text from being run as a formula.

    >>> [_cell(value) for value in ("=1+1", "rain", -0.5)]
    ["'=1+1", 'rain', -0.5]
    """
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    ):
        return f"'{value}"
    return value


def csv_bytes(rows: Iterable[Iterable[str | float]]) -> bytes:
    """Give numbers as numbers. The byte-order mark is what makes Excel read UTF-8."""
    text = io.StringIO()
    # Quoted, a name stays one cell where the spreadsheet splits at ";" too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def beliefs(
    network: Network, marginals: Mapping[str, Iterable[float]], evidence: Evidence
) -> bytes:
    """One line for each state of each node, with the likelihood that the evidence gives it."""
    rows: list[Sequence[str | float]] = [(_("Node"), _("State"), _("Probability"), _("Evidence"))]
    for node in network:
        weights = [""] * len(node.states)
        if node.name in evidence:
            weights = likelihood(node.variable, evidence[node.name]).tolist()
        for state, belief, weight in zip(node.states, marginals[node.name], weights, strict=True):
            rows.append((node.name, state, float(belief), weight))
    return csv_bytes(rows)


def tables(network: Network) -> bytes:
    """Each node's table under its own header, laid out as in the editor."""
    return csv_bytes(_table_rows(network))


def _table_rows(network: Network) -> Iterator[Sequence[str | float]]:
    for node in network:
        yield [*node.parents, *(f"P({node.name} = {state})" for state in node.states)]
        combinations = product(*(network[parent].states for parent in node.parents))
        for states, row in zip(combinations, node.table, strict=True):
            yield [*states, *row.tolist()]
        yield []

"""A network's beliefs for a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence

from bncore.formats.spreadsheet import csv_bytes
from bncore.inference.evidence import Evidence, likelihood
from bncore.model.network import Network
from bncore.toolkit.documents.i18n import _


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

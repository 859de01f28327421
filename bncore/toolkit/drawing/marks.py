"""The part of a drawing that a click changes: percentages, evidence and marks."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from bncore import limits
from bncore.inference.evidence import Evidence
from bncore.model.network import Network
from bncore.toolkit.documents import numbers

Bars = Mapping[str, NDArray[Any]]
Marks = Mapping[str, str | tuple[str, ...]]


def percentages(network: Network, beliefs: Bars | None) -> list[str]:
    """For each node, its states' percentages with spaces between."""
    if beliefs is None or sum(map(len, beliefs.values())) > limits.DRAWN_STATES:
        return []
    return [
        " ".join(map(numbers.percent, map(float, beliefs.get(name, ())))) for name in network.names
    ]


def node_marks(
    network: Network,
    marks: Marks,
    evidence: Evidence,
    captions: Mapping[str, str],
    best: Mapping[str, str],
) -> list[dict[str, object]]:
    """An entry for each node that has something to show. Stale names are left out."""
    found: list[dict[str, object]] = []
    for name in dict.fromkeys([*marks, *evidence, *captions, *best]):
        if name not in network:
            continue
        given = marks.get(name, ())
        kinds = [given] if isinstance(given, str) else list(given)
        entry: dict[str, object] = {"name": name, "kinds": kinds}
        if isinstance(finding := evidence.get(name), str):
            kinds.append("observed")
            entry["state"] = finding
        elif finding:
            kinds.append("soft")
            weights = " : ".join(numbers.figure(weight, 3) for weight in finding.values())
            entry["caption"] = f"~ {weights}"
        if name in captions:
            entry["caption"] = captions[name]
        if name in best:
            entry["best"] = best[name]
        found.append(entry)
    return found

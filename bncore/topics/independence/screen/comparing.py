"""The numbers beside a verdict, which every visitor with the same question shares."""

from collections.abc import Mapping

from bncore.errors import Error, ImpossibleEvidence, TooLarge
from bncore.inference.independence import Comparison, compare
from bncore.model.network import Network
from bncore.toolkit.widgets import work

_HEAVY_NODES = 40
_HEAVY_CELLS = 2_000
_CELL_BYTES = 120


def comparison(network: Network, x: str, y: str, given: Mapping[str, str]) -> Comparison | Error:
    def run() -> Comparison | Error:
        with work.heavy(len(network) > _HEAVY_NODES or network.cells > _HEAVY_CELLS):
            try:
                return compare(network, x, y, given)
            except (ImpossibleEvidence, TooLarge) as refusal:  # kept: finding it out takes a while
                return type(refusal)(refusal.message.template, **refusal.message.values)

    def size(found: Comparison | Error) -> int:
        cells = 0 if isinstance(found, Error) else len(found.alone) * len(found.given)
        return _CELL_BYTES * cells + len(key[-1])

    key = ("comparison", network.model_digest, x, y, ascii(sorted(given.items())))
    return work.cached(key, run, size)

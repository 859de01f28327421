"""A network's nodes and arcs as text. The tables of what is read start unfilled."""

from collections.abc import Callable, Mapping

from bncore.formats.structure import arrows, dot, model_string
from bncore.model.network import Network

READERS = (
    (dot.SIGNATURE, dot.read),
    (model_string.SIGNATURE, model_string.read),
    (arrows.SIGNATURE, arrows.read),
)
WRITERS: Mapping[str, Callable[[Network], str]] = {
    "arrows": arrows.write,
    "DOT": dot.write,
    "DAGitty": dot.write_dagitty,
    "bnlearn": model_string.write,
}

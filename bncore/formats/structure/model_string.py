"""The model string of R's bnlearn: `[A][B|A][C|A:B]`."""

import re

from bncore.errors import N_, Error, some
from bncore.formats.structure.graph import Graph
from bncore.model.network import Network

# R prints it as `[1] "[A][B|A]"`, and people paste the call that makes it.
_START = r"""(?:\[1\]\s++(?=")|model2network\s*+\(\s*+)?["']?(?=\[)"""
SIGNATURE = re.compile(
    rf"""{_START}\[[^\[\]{{}}",\n]++\]\s*+(?:[\["')]|\Z)|{_START}\[[^\[\]{{}}",\n]*?\|"""
)
_GAP = re.compile(r"(?:\s++|#[^\n]*+)*+")
_NAME = re.compile(r"[^\[\]|:\n]++")
_OPEN, _CLOSE, _GIVEN, _AND = map(re.compile, [r"\[", r"\]", r"\|", ":"])
_FIRST, _LAST = re.compile(_START), re.compile(r"""["']?\s*+\)?\s*+\Z""")


def read(text: str) -> Graph:
    graph = Graph(text, _GAP)
    graph.take(_FIRST)
    families: dict[str, list[tuple[str, int]]] = {}
    while not graph.take(_LAST):
        graph.expect(_OPEN, "[")
        name, index = _name(graph)
        if name in families:
            template = N_("The node “{name}” is declared twice. Remove one.")
            raise graph.refuse(template, index=index, name=name)
        parents = families[graph.add_node(name, index)] = []
        while graph.take(_AND if parents else _GIVEN):
            parents.append(_name(graph))
        graph.expect(_CLOSE, "]")
    for name, parents in families.items():
        for parent, index in parents:
            if parent not in families:
                template = N_("“{name}” is not a node. Add [{name}], or put “:” between parents.")
                raise graph.refuse(template, index=index, name=parent[:200])
            graph.add_arcs([parent], [name], index)
    return graph


def _name(graph: Graph) -> tuple[str, int]:
    if not (found := graph.take(_NAME)):
        raise graph.no_name()
    return found[0].strip(), found.start()


def write(network: Network) -> str:
    if unfit := [n for n in network.names if not _NAME.fullmatch(n) or n != n.strip().lstrip("#")]:
        template = N_("A model string cannot hold the names {names}. Rename them, or use DOT.")
        raise Error(template, names=some(unfit))
    nodes = map(network.__getitem__, network.topological)
    return "".join(f"[{n.name}{'|' * bool(n.parents)}{':'.join(n.parents)}]" for n in nodes) + "\n"

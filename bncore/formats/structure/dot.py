"""Graphviz's DOT, and DAGitty's `dag { … }`, which has the same grammar and also `<-`."""

import re

from bncore import limits
from bncore.errors import N_
from bncore.formats.structure.arrows import ARROW
from bncore.formats.structure.graph import QUOTED, Graph, quoted, unquoted
from bncore.formats.tokens import C_COMMENT
from bncore.model.network import Network

SIGNATURE = re.compile(
    rf"(?is)(?:strict\s++)?(?:digraph|graph|dag|pdag|mag|pag)\b\s*+({QUOTED}|[\w.]*+)\s*+\{{"
)
_GAP = re.compile(rf"(?:[\s;,]++|{C_COMMENT}|#[^\n]*+)*+")
_HTML = r"<(?![-])(?:[^<>]++|<[^<>]*+>)*+>"
_NAME = re.compile(rf"(?s){QUOTED}|-?(?:[\w.]|[^\x00-\x7f\s→←↔])++|{_HTML}")
_ARROW = re.compile(ARROW.replace("<-++>|", "<-++>|@-[@>-]|[<-]-@|", 1))
_SUBGRAPH = re.compile(rf"(?is)(?:subgraph\b\s*+(?:{QUOTED}|[\w.]*+)\s*+)?\{{")
_DEFAULTS = re.compile(r"(?i)(graph|node|edge)\s*+(?=\[)")
_SETTING = re.compile(rf"(?s)(?:{QUOTED}|\w++)\s*+=(?!>)")
_CLOSE, _LIST, _LIST_END, _EQUALS, _PORT = map(re.compile, [r"\}", r"\[", r"\]", "=", ":"])
_KEYWORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict", "dag"}


def read(text: str) -> Graph:
    graph = Graph(text, _GAP)
    if header := graph.take(SIGNATURE):
        title = unquoted(header[1])
        graph.title = "" if title in ("G", "g") else title
    _statements(graph, {}, 1)
    if not graph.done():
        raise graph.refuse(N_("The graph has ended here. Check its braces."))
    return graph


def _statements(graph: Graph, defaults: dict[str, str], depth: int) -> list[str]:
    """Up to the closing brace. The result is the nodes that they name."""
    if depth > limits.FILE_NESTING:
        raise graph.refuse(N_("The braces go too deep. Remove some."))
    named: dict[str, None] = {}
    while not graph.take(_CLOSE):
        if graph.done():
            graph.expect(_CLOSE, "}")
        if target := graph.take(_DEFAULTS):
            attributes = _attributes(graph)
            defaults = defaults | attributes if target[1].lower() == "edge" else defaults
        elif graph.take(_SETTING):
            _word(graph)
        else:
            named |= dict.fromkeys(_chain(graph, defaults, depth))
    return list(named)


def _chain(graph: Graph, defaults: dict[str, str], depth: int) -> list[str]:
    groups, arrows = [_group(graph, defaults, depth)], []
    while arrow := graph.take(_ARROW):
        arrows.append(arrow)
        groups.append(_group(graph, defaults, depth))
    attributes = _attributes(graph)
    if not arrows and (label := attributes.get("label", "")) and not label.startswith("<"):
        for name in groups[0]:
            shown = " ".join(re.sub(r"\\[nlr]", " ", label).replace("\\N", name).split())
            graph.labels[name] = "" if shown == name else shown
    attributes = defaults | attributes
    for arrow, left, right in zip(arrows, groups, groups[1:], strict=False):
        if "invis" in attributes.get("style", ""):  # it only steers the layout
            break
        if arrow["both"] or arrow["none"] or attributes.get("dir") in ("both", "none"):
            raise graph.undirected(arrow.start())
        forwards = bool(arrow["right"]) != (attributes.get("dir") == "back")
        graph.add_arcs(*((left, right) if forwards else (right, left)), arrow.start())
    return [name for group in groups for name in group]


def _group(graph: Graph, defaults: dict[str, str], depth: int) -> list[str]:
    if graph.take(_SUBGRAPH):
        return _statements(graph, defaults, depth + 1)
    start = graph.skip()
    name = graph.add_node(_word(graph), start)
    while graph.take(_PORT):
        _word(graph)
    return [name]


def _word(graph: Graph) -> str:
    if not (found := graph.take(_NAME)):
        raise graph.no_name()
    return unquoted(found[0])


def _attributes(graph: Graph) -> dict[str, str]:
    found = {}
    while graph.take(_LIST):
        while not graph.take(_LIST_END):
            if not (key := graph.take(_NAME)):
                raise graph.refuse(N_("“{wanted}” should come here."), wanted="]")
            found[unquoted(key[0]).lower()] = _word(graph) if graph.take(_EQUALS) else ""
    return found


def _lines(network: Network) -> list[str]:
    def spelt(name: str) -> str:
        bare = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and name.lower() not in _KEYWORDS
        return name if bare else quoted(name)

    arcs = [f"{spelt(parent)} -> {spelt(child)}" for parent, child in network.arcs]
    return [*map(spelt, network.names), *arcs]


def write(network: Network) -> str:
    return "digraph {{\n{}}}\n".format("".join(f"  {line};\n" for line in _lines(network)))


def write_dagitty(network: Network) -> str:
    return "dag {{\n{}}}\n".format("".join(f"{line}\n" for line in _lines(network)))

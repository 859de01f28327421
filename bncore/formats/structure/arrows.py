"""Arrows, as on a blackboard: `Rain -> Wet <- Sprinkler`, or `Cold, Flu -> Fever`."""

import re

from bncore.errors import N_
from bncore.formats.structure.graph import QUOTED, Graph, quoted, unquoted
from bncore.formats.tokens import FAIL
from bncore.model.network import Network

_HEAD = r"[-–—−－=]{1,3}[>＞》]|[→⟶⇒]"
_TAIL = r"[<＜《][-–—−－]{1,3}|[←⟵]"
_UNDIRECTED = r"<-++>|[↔⟷]|--|(?<=\s)-(?=\s)"
ARROW = rf"(?P<both><-++>|[↔⟷])|(?P<right>{_HEAD})|(?P<left>{_TAIL})|(?P<none>--|(?<=\s)-(?=\s))"
_ARROW = re.compile(ARROW)
_GAP = re.compile(rf"(?:[^\S\n]++|(?<![^\s;])(?:#|//)[^\n]*+|{FAIL})*+")
_ANY_ARROW = f"{_HEAD}|{_TAIL}|{_UNDIRECTED}"
_BARE = rf'(?:(?!{_ANY_ARROW}|\s(?:#|//))[^\n,;，；、{{}}\[\]"“”<>|]|{FAIL})++'
_NAME = re.compile(rf"(?s){QUOTED}|“[^”\n]*+”|{_BARE}")
_COMMA, _END = re.compile("[,，、]"), re.compile(r"[\n;；]++|\Z")
_OPEN, _CLOSE = re.compile(r"\{"), re.compile(r"\}")
# An arrow in the first line, before anything that would start another format's block.
SIGNATURE = re.compile(
    rf'(?:{QUOTED}|\{{[^{{}}\n:=]*+\}}|[^\n{{"=<]){{1,2000}}?(?:{_HEAD}|{_TAIL})'
)


def read(text: str) -> Graph:
    graph = Graph(text, _GAP)
    while not graph.done():
        if not graph.take(_END):
            _chain(graph)
    return graph


def _chain(graph: Graph) -> None:
    """Commas make a list at either end. Between two arrows, one starts a new chain."""
    left, _ = _list(graph)
    arrow = graph.take(_ARROW)
    while arrow:
        if arrow["both"] or arrow["none"]:
            raise graph.undirected(arrow.start())
        right, commas = _list(graph)
        following = graph.take(_ARROW)
        if following and len(commas) > 1:
            template = N_("It is unclear where this chain ends. Start the next on a new line.")
            raise graph.refuse(template, index=commas[0])
        ends = right[0] if following else [name for group in right for name in group]
        starts = [name for group in left for name in group]
        graph.add_arcs(*((starts, ends) if arrow["right"] else (ends, starts)), arrow.start())
        left, arrow = right[-1:], following
    if not graph.take(_END):
        template = N_("An arrow such as -> should come here. Put a name with signs in quotes.")
        raise graph.refuse(template)


def _list(graph: Graph) -> tuple[list[list[str]], list[int]]:
    """Names or groups, and the places of the commas between them."""
    groups, commas = [_group(graph)], []
    while comma := graph.take(_COMMA):
        if graph.done() or graph.text[graph.index] == "\n":
            break
        commas.append(comma.start())
        groups.append(_group(graph))
    return groups, commas


def _group(graph: Graph) -> list[str]:
    if not graph.take(_OPEN):
        return [_name(graph)]
    names = [_name(graph)]
    while graph.take(_COMMA):
        names.append(_name(graph))
    graph.expect(_CLOSE, "}")
    return names


def _name(graph: Graph) -> str:
    if not (found := graph.take(_NAME)):
        raise graph.no_name()
    text = found[0]
    name = unquoted(text) if text[0] == '"' else " ".join(text.strip("“”").split())
    return graph.add_node(name, found.start())


def write(network: Network) -> str:
    """A line for each node that has parents, and then the nodes without arcs."""

    def spelt(name: str) -> str:
        return name if re.fullmatch(r"\w+(?:[ .-]\w+)*", name) else quoted(name)

    families = [(", ".join(map(spelt, n.parents)), spelt(n.name)) for n in network if n.parents]
    lone = [n.name for n in network if not (n.parents or network.children[n.name])]
    lone = [quoted(name) if " " in name else spelt(name) for name in lone]  # or it is prose
    return "".join(f"{line}\n" for line in [*map(" -> ".join, families), *lone])

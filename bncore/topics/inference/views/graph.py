"""What the picture beside a step shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from bncore import limits
from bncore.model.network import Network, Node
from bncore.toolkit.documents.notation import Notation, softly
from bncore.toolkit.documents.slides import Slide


@dataclass(frozen=True)
class Graph:
    network: Network
    marks: dict[str, tuple[str, ...]]
    arcs: dict[tuple[str, str], str]
    captions: dict[str, str]


def _near(network: Network, focus: list[str]) -> Network:
    """The outline of these nodes and their nearest neighbours, as many as stay readable."""
    names = dict.fromkeys(focus[: limits.STEP_NODES])
    for name in list(names):
        for other in (*network[name].parents, *network.children[name]):
            if len(names) < limits.STEP_NODES // 2:
                names[other] = None
    return Network(
        Node(node.name, ["-"], [p for p in node.parents if p in names], [1], label=node.label)
        for node in network
        if node.name in names
    )


def graph(network: Network, notation: Notation, slide: Slide) -> Graph:
    question, involved = notation.question, [*slide.active, *slide.sources]
    if len(network) > limits.STEP_NODES:
        network = _near(network, involved or [*question.targets, *question.evidence])
    roles = {
        "asked": question.targets,
        "observed": question.evidence,
        "active": slide.active,
        "source": slide.sources,
        "muted": {*question.dropped, *slide.done}.difference(involved),
    }
    states = {name: s for name, s in question.evidence.items() if isinstance(s, str)}
    states |= slide.states
    captions = {}
    for name in network.names:
        symbol = notation.symbols[name]
        if name in states:
            captions[name] = f"{symbol} = {states[name]}"
        elif isinstance(finding := question.evidence.get(name), Mapping):
            captions[name] = softly(symbol, finding)
        elif symbol != name:
            captions[name] = symbol
    arcs = {}
    for arc in network.arcs:
        if all(name in involved for name in arc) and any(name in slide.active for name in arc):
            arcs[arc] = "active"
        elif any(name in roles["muted"] for name in arc):
            arcs[arc] = "muted"
    marks = {
        name: tuple(role for role, names in roles.items() if name in names)
        for name in network.names
    }
    return Graph(network, marks, arcs, captions)

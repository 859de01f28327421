"""A fresh layout in layers: by Graphviz where that is quick, and otherwise in linear time."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from statistics import fmean

from bncore import limits
from bncore.model.checks import Position
from bncore.toolkit.drawing import dot
from bncore.toolkit.drawing.boxes import Box
from bncore.toolkit.drawing.folding import ACROSS, DOWN, folded, screen_needed, snakes
from bncore.toolkit.drawing.graph import Drawable

_TALL = 200  # pixels; a box of nine rows


def layers(network: Drawable) -> dict[str, int]:
    """Each node lies below its parents, and no higher above its children than it must."""
    layer: dict[str, int] = {}
    for name in network.topological:
        layer[name] = max((layer[parent] + 1 for parent in network[name].parents), default=0)
    for name in reversed(network.topological):
        if len(children := network.children[name]) > len(network[name].parents):
            layer[name] = min(layer[child] for child in children) - 1
    return layer


def points(network: Drawable) -> int:
    """About how many points Graphviz must order: it bends each arc at every layer."""
    layer = layers(network)
    return len(network) + sum(layer[child] - layer[parent] for parent, child in network.arcs)


def layout(network: Drawable, boxes: Mapping[str, Box]) -> dict[str, Position]:
    if not network.nodes:
        return {}
    size = points(network)
    quick = size <= limits.LAYOUT_POINTS and len(network.arcs) <= limits.LAYOUT_ARCS
    found = folded(_by_dot(network, boxes, size) if quick else _by_sweeps(network, boxes), boxes)
    if size > limits.THOROUGH_LAYOUT_POINTS or max(box.height for box in boxes.values()) < _TALL:
        return found
    return min([found, *_sideways(network, boxes, size)], key=lambda at: screen_needed(at, boxes))


def _sideways(
    network: Drawable, boxes: Mapping[str, Box], size: int
) -> Iterator[dict[str, Position]]:
    """From left to right, in one band or several: a chain of tall boxes fits a screen so."""
    turned = {name: Box(box.height, box.width, ()) for name, box in boxes.items()}
    tall = {name for name, box in boxes.items() if box.height >= _TALL}
    for at in snakes(_by_dot(network, turned, size, aligned=tall), turned):
        yield {name: (y, x) for name, (x, y) in at.items()}


def _by_dot(
    network: Drawable, boxes: Mapping[str, Box], size: int, aligned: Container[str] = ()
) -> dict[str, Position]:
    settings = {"splines": "none", "nodesep": dot.inches(ACROSS), "ranksep": dot.inches(DOWN)}
    if size > limits.THOROUGH_LAYOUT_POINTS:
        settings |= {"nslimit": "1", "nslimit1": "2", "mclimit": "0.3"}
    number = {name: index for index, name in enumerate(network.names)}
    arcs = [(number[parent], number[child]) for parent, child in network.arcs]
    straight = {(number[p], number[c]) for p, c in network.arcs if p in aligned and c in aligned}
    graph = dot.run("dot", [(boxes[name], None) for name in number], arcs, settings, straight)
    return {name: dot.point(graph.get_node(str(n)).attr["pos"]) for name, n in number.items()}


def _ordered_layers(network: Drawable) -> list[list[str]]:
    """Each sweep puts a node near the mean of its neighbours, which untangles most arcs."""
    grouped = defaultdict(list)
    for name, layer in layers(network).items():
        grouped[layer].append(name)
    rows = [grouped[layer] for layer in sorted(grouped)]
    place = {name: (i + 0.5) / len(row) for row in rows for i, name in enumerate(row)}
    parents = {node.name: node.parents for node in network}
    for neighbours in (parents, network.children, parents):
        for row in rows if neighbours is parents else rows[::-1]:
            pull = {name: fmean([place[n] for n in neighbours[name] or [name]]) for name in row}
            row.sort(key=pull.__getitem__)
            place.update({name: (i + 0.5) / len(row) for i, name in enumerate(row)})
    return rows


def _by_sweeps(network: Drawable, boxes: Mapping[str, Box]) -> dict[str, Position]:
    found: dict[str, Position] = {}
    for layer, row in enumerate(_ordered_layers(network)):
        left = -sum(boxes[name].width + ACROSS for name in row) / 2
        for name in row:
            found[name] = left + boxes[name].width / 2, layer
            left += boxes[name].width + ACROSS
    return found

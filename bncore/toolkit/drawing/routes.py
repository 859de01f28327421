"""Arcs are straight unless a box is in the way; then Graphviz finds a way round.

Each is routed alone, among the boxes near it. So every call is short, and an edit bends only the
arcs beside it.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from bncore import limits
from bncore.model.checks import Position
from bncore.toolkit.drawing import dot
from bncore.toolkit.drawing.boxes import Box
from bncore.toolkit.drawing.graph import Drawable

Curve = tuple[Position, ...]  # cubic Bézier pieces: a start, then three points for each
_Placed = tuple[tuple[float, float, int, int], ...]  # x, y, width and height
_CLEARANCE = 9
_SETTINGS = {"splines": "true", "notranslate": "true", "esep": f"+{_CLEARANCE}", "sep": "+12"}


def routes(
    network: Drawable, positions: Mapping[str, Position], boxes: Mapping[str, Box]
) -> dict[tuple[str, str], Curve]:
    """The curves of the arcs that need one and can be afforded, simplest first."""
    if len(network) + len(network.arcs) > limits.ROUTED_SIZE:
        return {}
    placed = [(*positions[name], boxes[name].width, boxes[name].height) for name in network.names]
    array = np.array(placed).reshape(-1, 4)
    centres, halves = array[:, :2], array[:, 2:] / 2
    number = {name: index for index, name in enumerate(network.names)}
    jobs = []
    for arc in network.arcs:
        ends = [number[name] for name in arc]
        start, end = centres[ends]
        along, offsets = end - start, centres - (start + end) / 2
        normal = np.array([-along[1], along[0]]) / (np.hypot(*along) or 1)
        beside = np.abs(offsets @ normal) - halves @ np.abs(normal)
        distance = np.maximum(beside, (np.abs(offsets) - halves - np.abs(along) / 2).max(axis=1))
        distance[ends] = np.inf
        if (blocking := distance < 2).any():
            near = np.flatnonzero(distance < halves[blocking].max() + 2 * _CLEARANCE)
            jobs.append((len(near), arc, tuple(placed[index] for index in (*ends, *near))))
    found, work = {}, 0
    for count, arc, scene in sorted(jobs):
        work += (count + 2) ** 2
        if count > limits.ROUTE_OBSTACLES or work > limits.ROUTING_WORK:
            break
        if curve := _route(scene):
            found[arc] = curve
    return found


@lru_cache(2048)
def _route(placed: _Placed) -> Curve:
    """From the first box to the second. Graphviz finds no way among boxes that touch."""
    array = np.array(placed)
    gaps = np.abs(array[:, None, :2] - array[:, :2]) - (array[:, None, 2:] + array[:, 2:]) / 2
    if (gaps.max(axis=2) <= 2 * _CLEARANCE + 1).sum() > len(placed):
        return ()
    boxes = [(Box(width, height, ()), (x, y)) for x, y, width, height in placed]
    graph = dot.run("nop", boxes, [(0, 1)], _SETTINGS)
    return tuple(map(dot.point, (graph.get_edge("0", "1").attr["pos"] or "").split()))

"""A large graph packed for a slide: its names become readable, at the cost of crossing arcs."""

from collections.abc import Mapping

from bncore.model.checks import Position
from bncore.toolkit.drawing.boxes import Box
from bncore.toolkit.drawing.folding import ACROSS, screen_needed, snakes
from bncore.toolkit.drawing.graph import Drawable

_SLIDE = 2_400  # pixels; on a slide of 1,920, names in a drawing this wide are 11 pixels high
_ROW_WIDTHS = (500, 700, 1_000, 1_400, 2_000, 2_800)


def packed(
    graph: Drawable, at: Mapping[str, Position], boxes: Mapping[str, Box]
) -> dict[str, Position]:
    """`at` itself if that fits a slide. Otherwise each row keeps its order from left to right."""
    if not at or screen_needed(at, boxes) <= _SLIDE:
        return dict(at)
    options = (
        snake for width in _ROW_WIDTHS for snake in snakes(_in_rows(graph, at, boxes, width), boxes)
    )
    return min([dict(at), *options], key=lambda option: screen_needed(option, boxes))


def _in_rows(
    graph: Drawable, at: Mapping[str, Position], boxes: Mapping[str, Box], width: int
) -> dict[str, Position]:
    """Each node takes the first row below its parents that has room."""
    rows: dict[str, int] = {}
    used = [0] * (len(graph) + 1)
    for name in graph.topological:
        row = max((rows[parent] + 1 for parent in graph[name].parents), default=0)
        while used[row] and used[row] + boxes[name].width > width:
            row += 1
        rows[name] = row
        used[row] += boxes[name].width + ACROSS
    lefts = [-total / 2 for total in used]
    found: dict[str, Position] = {}
    for name in sorted(at, key=at.__getitem__):
        found[name] = lefts[rows[name]] + boxes[name].width / 2, rows[name]
        lefts[rows[name]] += boxes[name].width + ACROSS
    return found

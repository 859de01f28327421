"""Layers make ribbons of large networks. These bring a ribbon nearer to the shape of a screen."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

from bncore.model.checks import Position
from bncore.toolkit.drawing.boxes import Box

ACROSS, DOWN = 24, 40  # gaps between boxes
_SCREEN = 1.6  # width over height
_LONG = 3_000  # pixels; anything shorter is left as it is
_RIBBON = 3  # how many times too long it must be
_MOST_DOWN = 140


def extent(at: Mapping[str, Position], boxes: Mapping[str, Box]) -> tuple[float, float]:
    xs = [x + side * boxes[name].width / 2 for name, (x, _) in at.items() for side in (-1, 1)]
    ys = [y + side * boxes[name].height / 2 for name, (_, y) in at.items() for side in (-1, 1)]
    return max(xs) - min(xs), max(ys) - min(ys)


def screen_needed(at: Mapping[str, Position], boxes: Mapping[str, Box]) -> float:
    """The width of the smallest screen that shows it all at full size."""
    width, height = extent(at, boxes)
    return max(width, height * _SCREEN)


def _layers(at: Mapping[str, Position]) -> list[list[str]]:
    grouped = defaultdict(list)
    for name in sorted(at, key=at.__getitem__):
        grouped[at[name][1]].append(name)
    return [grouped[y] for y in sorted(grouped)]


def snakes(at: Mapping[str, Position], boxes: Mapping[str, Box]) -> Iterator[dict[str, Position]]:
    """The layers in one column, in two, and so on."""
    rows = _layers(at)
    stacked = _stacked(rows, {name: x for name, (x, _) in at.items()}, boxes, DOWN)
    width, height = extent(stacked, boxes)
    for columns in range(1, math.isqrt(len(rows)) + 2):
        yield _snaked(stacked, rows, height / columns, width + 2 * ACROSS)


def folded(at: Mapping[str, Position], boxes: Mapping[str, Box]) -> dict[str, Position]:
    """`at` has one y for each layer."""
    rows, (width, _down) = _layers(at), extent(at, boxes)
    height = sum(_height(row, boxes) + DOWN for row in rows)
    excess = width / height / _SCREEN
    xs = {name: x for name, (x, _) in at.items()}
    if width > _LONG and excess > _RIBBON / 2:
        xs = {name: x / math.sqrt(excess) for name, x in xs.items()}
        shelves = [shelf for row in rows for shelf in _staggered(row, xs, boxes)]
        return _stacked(shelves, xs, boxes, DOWN)
    if height > _LONG and excess < 1 / _RIBBON / 2:
        column = height * math.sqrt(excess)
        return _snaked(_stacked(rows, xs, boxes, DOWN), rows, column, width + 2 * ACROSS)
    # Height that the screen has to spare lets long arcs run less flat.
    spare = (width / _SCREEN - height) / len(rows) if width > _LONG / 3 else 0
    return _stacked(rows, xs, boxes, min(DOWN + max(spare, 0), _MOST_DOWN))


def _height(row: list[str], boxes: Mapping[str, Box]) -> int:
    return max(boxes[name].height for name in row)


def _stacked(
    rows: list[list[str]], xs: Mapping[str, float], boxes: Mapping[str, Box], gap: float
) -> dict[str, Position]:
    found: dict[str, Position] = {}
    top = 0.0
    for row in rows:
        height = _height(row, boxes)
        found |= {name: (xs[name], top + height / 2) for name in row}
        top += height + gap
    return found


def _staggered(
    row: list[str], xs: Mapping[str, float], boxes: Mapping[str, Box]
) -> list[list[str]]:
    """A squeezed layer as shelves: each box goes on the first that has room at its x."""
    shelves: list[list[str]] = []
    ends: list[float] = []
    for name in row:
        left = xs[name] - boxes[name].width / 2
        index = next((i for i, end in enumerate(ends) if end <= left), len(ends))
        if index == len(ends):
            shelves.append([])
            ends.append(0)
        shelves[index].append(name)
        ends[index] = left + boxes[name].width + ACROSS
    return shelves


def _snaked(
    at: Mapping[str, Position],
    rows: list[list[str]],
    height: float,
    width: float,
) -> dict[str, Position]:
    """Down one column and up the next, so that the arcs between columns stay short."""
    found: dict[str, Position] = {}
    column, start = 0, 0.0
    for row in rows:
        y = at[row[0]][1]
        if y - start > height:
            column, start = column + 1, y
        down = height - (y - start) if column % 2 else y - start
        found |= {name: (at[name][0] + column * width, down) for name in row}
    return found

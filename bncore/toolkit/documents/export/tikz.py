"""A diagram as a TikZ picture, in black and grey."""

from collections.abc import Iterator

from bncore.toolkit.documents import diagrams
from bncore.toolkit.documents.document import Arrow, Diagram, Outline, Point
from bncore.toolkit.documents.export.latex_escape import escape

_POINTS_A_PIXEL = 0.62
_FONT = 13.5  # pixels; Latin Modern is wider than the screen's font
_WIDEST, _TALLEST = 480, 430  # points
_DASHES = {"plain": "", "dashed": "[dashed]", "cut": "[dotted]", "strong": "[very thick]"}
_STYLES = {"": "fill=white", "observed": "fill=black!15", "intervened": "fill=black!15,double"}


def _path(points: list[Point], scale: float, joint: str = " -- ") -> str:
    return joint.join(f"({x * scale:.1f},{-y * scale:.1f})" for x, y in points)


def _arrow(arrow: Arrow, scale: float) -> Iterator[str]:
    start, *rest = (_path([point], scale) for point in diagrams.shaft(arrow))
    curves = [".. controls {} and {} .. {}".format(*rest[n:]) for n in range(0, len(rest) - 2, 3)]
    yield rf"\draw{_DASHES[arrow.look]} {start} {' '.join(curves) or '-- ' + rest[-1]};"
    paint = "black" if arrow.look in ("plain", "strong") else "white"
    yield rf"\draw[fill={paint}] {_path(diagrams.tip(arrow), scale)} -- cycle;"
    yield from (rf"\draw[thick] {_path(stroke, scale)};" for stroke in diagrams.cuts(arrow))
    if arrow.label:
        end = _path([diagrams.label_end(arrow)], scale)
        yield rf"\node[anchor=base east,scale=0.9] at {end} {{{escape(arrow.label)}}};"


def _outline(outline: Outline, scale: float) -> Iterator[str]:
    style = _STYLES.get(outline.role, "fill=white,very thick")
    left, top, right, bottom = diagrams.corners(outline)
    path = _path([(left[0], top[1]), (right[0], bottom[1])], scale, " rectangle ")
    if outline.shape == "diamond":
        path = _path([left, top, right, bottom], scale) + " -- cycle"
    elif outline.shape == "oval":
        style += f",rounded corners={16.5 * scale:.1f}pt"
    if outline.shape != "text":
        yield rf"\draw[{style}] {path};"
    for at, line in diagrams.baselines(outline):
        yield rf"\node at {_path([at], scale)} {{{escape(line)}}};"


def picture(diagram: Diagram) -> str:
    scale = min(_POINTS_A_PIXEL, _WIDEST / diagram.width, _TALLEST / diagram.height)
    text = f"anchor=base,inner sep=0pt,scale={max(scale * _FONT / 10, 0.01):.3f}"
    lines = [
        rf"\begin{{tikzpicture}}[x=1pt,y=1pt,every node/.style={{{text}}}]",
        *(line for arrow in diagram.arrows for line in _arrow(arrow, scale)),
        *(line for outline in diagram.outlines for line in _outline(outline, scale)),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)

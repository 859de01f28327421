"""The state diagram: the states round an ellipse, and an arrow for each move that can happen."""

import cmath
import math

from bncore.toolkit.documents.escape import html as escape
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.numbers import figure, typed
from bncore.topics.hmm.model import Model

_RADIUS = 25  # of a state; all lengths are in the picture's own units, and points are complex
_LABELLED_ARROWS = 20
_NAME_WIDTH = 8  # narrow characters that fit in a state


def _centres(count: int) -> list[complex]:
    if count <= 2:
        return [-75, 75] if count == 2 else [0]
    reach = max(100, 15 * count)
    turns = (cmath.exp(1j * (2 * math.pi * (n - 0.5) / count - math.pi / 2)) for n in range(count))
    return [complex(reach * t.real, reach * t.imag * (0.7 if count <= 4 else 0.9)) for t in turns]


def _point(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _rim(centre: complex, towards: complex) -> complex:
    return centre + _RADIUS * (towards - centre) / abs(towards - centre)


def _curve(source: complex, target: complex) -> tuple[str, complex]:
    """The path, and the place of its label. It bends to its left, so that a pair lies apart."""
    if source == target:
        out: complex = 1 if source.real > -1 else -1
        out = source / abs(source) if abs(source) > 110 else out
        left, right = (source + 82 * out * cmath.exp(1j * angle) for angle in (-0.5, 0.5))
        points = _rim(source, left), left, right, _rim(source, right)
        return "M{}C{} {} {}".format(*map(_point, points)), source + 60 * out
    bend = (source + target) / 2 - 24j * (target - source) / abs(target - source)
    begin, end = _rim(source, bend), _rim(target, bend)
    label = 0.36 * begin + 0.48 * bend + 0.16 * end  # before the middle, where arrows cross
    return f"M{_point(begin)}Q{_point(bend)} {_point(end)}", label


def _text(point: complex, text: str, look: str) -> str:
    return f'<text class="{look}" x="{point.real:.1f}" y="{point.imag:.1f}">{escape(text)}</text>'


def _shortened(name: str) -> str:
    room = _NAME_WIDTH if name.isascii() else _NAME_WIDTH // 2
    return name if len(name) <= room else f"{name[: room - 1]}…"


def diagram(model: Model) -> str:
    centres = _centres(len(model.states))
    moves = [
        (chance, *_curve(centres[source], centres[target]))
        for source, row in enumerate(model.transition)
        for target, chance in enumerate(row)
        if chance >= (0.02 if len(centres) > 8 else math.ulp(0))
    ]
    parts = [
        f'<path d="{path}" stroke-width="{0.8 + 2 * chance:.1f}" marker-end="url(#bn-move)"/>'
        for chance, path, _label in moves
    ]
    for chance, _path, label in moves if len(moves) <= _LABELLED_ARROWS else ():
        parts.append(_text(label, min(typed(chance), figure(chance, 3), key=len), "bn-chance"))
    for centre, name in zip(centres, model.states, strict=True):
        circle = f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{_RADIUS}"/>'
        parts.append(
            f"<g><title>{escape(name)}</title>{circle}{_text(centre, _shortened(name), '')}</g>"
        )
    across = max(abs(centre.real) for centre in centres) + 84
    margin = 72 if len(centres) > 7 else 30
    top, bottom = (pick(centre.imag for centre in centres) for pick in (min, max))
    box = f"{-across:.0f} {top - margin:.0f} {2 * across:.0f} {bottom - top + 2 * margin:.0f}"
    head = (
        '<marker id="bn-move" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="10" '
        'markerHeight="10" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1L8 4L0 7z"/>'
        "</marker>"
    )
    about = escape(_("The state diagram. The transition table has the same numbers."))
    return (
        f'<svg class="bn-diagram" viewBox="{box}" role="img" aria-label="{about}">'
        f"{head}{''.join(parts)}</svg>"
    )

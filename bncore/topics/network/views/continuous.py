"""A continuous node's formulas, and the chance of a range of its values."""

import math

from bncore.continuous.mixture import Mixture
from bncore.errors import Error
from bncore.model.factor import assignment_at
from bncore.model.gaussian import Gaussian
from bncore.model.network import Network
from bncore.toolkit.documents import gaussians, numbers
from bncore.toolkit.documents.document import Field, Inline, Mark, Sentence, conditional
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.network.state import Range

_FORMULAS = 8


def formulas(network: Network, node: Gaussian, deviations: bool) -> list[Sentence]:
    """Of the rows that are filled in."""
    parents = network.variables_of(node.discrete_parents)
    rows = (~node.unfilled_rows).nonzero()[0].tolist()
    lines: list[Inline] = []
    for row in rows[:_FORMULAS]:
        case = ", ".join(assignment_at(parents, row).values())
        lines.append(
            (case and Mark(f"{case}: ", "muted"), gaussians.formula(node, row, deviations))
        )
    if len(rows) > _FORMULAS:
        lines.append(_("… and {count:,} more").format(count=len(rows) - _FORMULAS))
    return [*map(Sentence, lines)]


def bounds(ends: Range) -> tuple[float, float]:
    low, high = ends
    return -math.inf if low is None else low, math.inf if high is None else high


def chance(scene: Scene, name: str, belief: Mixture, ends: Range) -> Sentence:
    """With a box for each end."""
    labels = [(_("Lower end of the range"), "−∞"), (_("Upper end of the range"), "∞")]
    low, high = (
        Field(0, side, "" if end is None else numbers.plain(end), *labels[side])
        for side, end in enumerate(ends)
    )
    given = _("evidence") if scene.evidence else ""
    event = conditional((low, f" ≤ {name} ≤ ", high), "do(…)" * bool(scene.interventions), given)
    if ends == (None, None):
        return Sentence((event, "  ", Mark(_("Type one end or both."), "muted")))
    try:
        found = numbers.probability(belief.probability(*bounds(ends)))
    except Error as error:
        return Sentence((event, "  ", Mark(say(error), "wrong")))
    return Sentence((event, " = ", Mark(found, "strong")))

"""What a student is given of a network that may have continuous nodes."""

from bncore.model.factor import assignment_at
from bncore.toolkit.documents import gaussians
from bncore.toolkit.documents.document import Block, Formula
from bncore.toolkit.documents.notation import FULL_DIGITS
from bncore.toolkit.marking import questions
from bncore.toolkit.workspace.scene import Scene


def givens(scene: Scene) -> list[Block]:
    """Every table, and a formula for each row of each continuous node."""
    network = scene.network
    blocks = questions.givens(network.discrete, scene.evidence) if len(network.discrete) else []
    for node in network.gaussians.values():
        parents = network.variables_of(node.discrete_parents)
        for row in range(len(node.rows)):
            case = ", ".join(map(" = ".join, assignment_at(parents, row).items()))
            written = gaussians.formula(node, row, scene.deviations, FULL_DIGITS)
            blocks.append(Formula(f"{case}:  {written}" if case else written))
    return blocks

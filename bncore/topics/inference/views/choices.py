"""What can be chosen as evidence, and what can be done with one node."""

from collections.abc import Mapping

from bncore import limits
from bncore.inference.evidence import Evidence, Finding
from bncore.model.network import Network, Node
from bncore.toolkit.documents.document import Block, Mark, Pick, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import softly

Choice = tuple[str, Finding | None]  # a node and its finding; None if its state is yet to be chosen


def _label(name: str, finding: Finding | None) -> str:
    """Quotes keep “a = b” = c apart from a = “b = c”."""
    if any(sign in name for sign in "=~“”"):
        name = f"“{name.replace('”', '””')}”"
    if isinstance(finding, Mapping):
        return softly(name, finding)
    return name if finding is None else f"{name} = {finding}"


def chosen(evidence: Evidence) -> dict[str, Choice]:
    return {_label(name, finding): (name, finding) for name, finding in evidence.items()}


def offered(network: Network) -> dict[str, Choice]:
    """Each "node = state" by its label, or each node alone if those would be too many."""
    if sum(len(node.states) for node in network) > limits.EVIDENCE_CHOICES:
        return {_label(name, None): (name, None) for name in network.names}
    return {_label(n.name, state): (n.name, state) for n in network for state in n.states}


def node_actions(node: Node, finding: Finding | None) -> list[Block]:
    """A button's value is "ask", "close", or the place of a state."""
    states = [
        Pick(state, str(place), pressed=state == finding, button=True)
        for place, state in enumerate(node.states)
    ]
    ask = Pick(_("Ask about it"), "ask", button=True)
    close = Pick("×", "close", label=_("Close"), button=True)
    return [
        Sentence((Mark(node.name, "strong"), " ", ask, close)),
        Sentence((_("Observe:"), " ", *states)),
    ]

"""What was typed on the Network page but is not in the network yet."""

from dataclasses import dataclass, replace

from bncore.model.rules import Rule
from bncore.toolkit.tables.drafts import Draft, followed
from bncore.toolkit.workspace.changes import NetworkChange


@dataclass(frozen=True)
class NetworkState:
    drafts: tuple[Draft, ...] = ()
    structure: str | None = None  # typed arcs that have not been used


def follow(state: NetworkState, change: NetworkChange) -> NetworkState:
    """A node that has become a decision or a rule has no cells left for a draft to be in."""
    drafts = followed(state.drafts, change.node, change.state)
    nodes = ((draft, change.new[draft.node]) for draft in drafts)
    kept = (d for d, node in nodes if node.kind != "decision" and not isinstance(node.form, Rule))
    return replace(state, drafts=tuple(kept))


def unfinished(state: NetworkState) -> list[str]:
    """The nodes that have drafts."""
    return list(dict.fromkeys(draft.node for draft in state.drafts))

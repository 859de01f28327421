"""What was typed on the Network page but is not in the network yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bncore.model.network import Network
from bncore.toolkit.tables import drafts
from bncore.toolkit.tables.drafts import Draft


@dataclass(frozen=True)
class NetworkState:
    drafts: tuple[Draft, ...] = ()
    rules: Mapping[str, str] = field(default_factory=dict)  # node → a rule that cannot be read
    structure: str = ""  # typed arcs that have not been used


def renamed_node(state: NetworkState, old: str, new: str) -> NetworkState:
    rules = {new if name == old else name: text for name, text in state.rules.items()}
    return replace(state, drafts=drafts.renamed_node(state.drafts, old, new), rules=rules)


def renamed_state(state: NetworkState, node: str, old: str, new: str) -> NetworkState:
    return replace(state, drafts=drafts.renamed_state(state.drafts, node, old, new))


def pruned(state: NetworkState, network: Network) -> NetworkState:
    """Without what was typed for nodes and states that are gone."""
    states = {node.name: node.states for node in network} if state.drafts else {}
    rules = {name: text for name, text in state.rules.items() if name in network}
    return replace(state, drafts=drafts.pruned(state.drafts, states), rules=rules)

"""What was typed on the Network page but is not in the network yet.

It names nodes and states, never places, so that reordering moves nothing and a rename can follow.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bncore.model.network import Network


@dataclass(frozen=True)
class Draft:
    """A row that does not sum to 1 yet, or holds text that is no number."""

    node: str
    given: Mapping[str, str] = field(default_factory=dict)  # parent → state
    typed: Mapping[str, str] = field(default_factory=dict)  # own state → text
    noisy: bool = False  # a noisy-OR's row: `given` is one cause, or nothing for the leak


@dataclass(frozen=True)
class NetworkState:
    drafts: tuple[Draft, ...] = ()
    rules: Mapping[str, str] = field(default_factory=dict)  # node → a rule that cannot be read
    structure: str = ""  # typed arcs that have not been used


def renamed_node(state: NetworkState, old: str, new: str) -> NetworkState:
    drafts = tuple(
        replace(d, node=new if d.node == old else d.node, given=_rekeyed(d.given, old, new))
        for d in state.drafts
    )
    return replace(state, drafts=drafts, rules=_rekeyed(state.rules, old, new))


def renamed_state(state: NetworkState, node: str, old: str, new: str) -> NetworkState:
    def followed(draft: Draft) -> Draft:
        if draft.node == node:
            return replace(draft, typed=_rekeyed(draft.typed, old, new))
        if draft.given.get(node) == old:
            return replace(draft, given={**draft.given, node: new})
        return draft

    return replace(state, drafts=tuple(map(followed, state.drafts)))


def pruned(state: NetworkState, network: Network) -> NetworkState:
    """What was typed for a node or a state goes with it, so that a namesake inherits nothing."""
    drafts = []
    for draft in state.drafts:
        if draft.node in network and all(
            name not in network or label in network[name].states
            for name, label in draft.given.items()
        ):
            states = network[draft.node].states
            if typed := {own: text for own, text in draft.typed.items() if own in states}:
                drafts.append(replace(draft, typed=typed))
    rules = {name: text for name, text in state.rules.items() if name in network}
    return replace(state, drafts=tuple(drafts), rules=rules)


def _rekeyed(mapping: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    return {new if key == old else key: value for key, value in mapping.items()}

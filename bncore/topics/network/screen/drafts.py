"""The visitor's half-typed rows: kept through renames, and never left unmentioned."""

from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from bncore import limits
from bncore.errors import N_, Message, some
from bncore.model.network import Network, Node
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import outputs, state
from bncore.topics.network.drafts import Draft


@dataclass
class _Kept:
    node: Node  # as it was when the rows were typed
    place: int
    draft: Draft
    fitted: bool = True

    def owner(self, network: Network) -> Node | None:
        """The same node, renamed or not, if its table is still the one that was typed over."""
        if self.node.name in network:
            node = network[self.node.name]
        elif self.place < len(network):
            node = network.nodes[self.place]
            if (node.states, node.parents) != (self.node.states, self.node.parents):
                return None
        else:
            return None
        return node if np.array_equal(node.table, self.node.table) else None


@dataclass
class _Drafts:
    kept: list[_Kept] = field(default_factory=list)


def _kept() -> list[_Kept]:
    return state.transient(_Drafts).kept


def draft_of(node: Node) -> Draft:
    network = state.scene().network
    return next((kept.draft for kept in _kept() if kept.owner(network) is node), Draft())


def forget(node: Node) -> None:
    _kept()[:] = [kept for kept in _kept() if kept.owner(state.scene().network) is not node]


def keep(name: str, draft: Draft) -> None:
    network = state.scene().network
    if draft.rows or draft.latest:
        # Only the newest edit can have its partner typed next.
        others = [kept for kept in _kept() if kept.draft.rows]
        _kept()[:] = [_Kept(network[name], network.names.index(name), draft), *others]
        del _kept()[limits.DRAFTS :]


def remind(on_screen: str | None = None, *, editing: bool = False) -> None:
    """Say which tables have rows that the answers do not use yet."""
    network, waiting = state.scene().network, []
    for kept in _kept():
        if kept.draft.rows:
            node = kept.owner(network)
            if node and node.name != on_screen:
                waiting.append(node.name)
            elif not node and kept.fitted and kept.node.name in network:
                lost = N_("The table of “{name}” changed, so its draft rows were set aside.")
                state.notify("warning", Message(lost, name=kept.node.name))
            kept.fitted = node is not None
    if waiting:
        unused = N_(
            "Rows that you typed for {names} do not sum to 1 yet, so the answers still use the "
            "old numbers."
        )
        outputs.alert("warning", Message(unused, names=some(waiting, 5)))
        if editing:
            show = state.action(lambda: state.update(selected=waiting[0]))
            st.button(escape.markdown(_("Finish {name}").format(name=waiting[0])), on_click=show)

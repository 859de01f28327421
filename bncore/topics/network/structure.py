"""A typed structure, applied to the network that is already there."""

from bncore.model import edits
from bncore.model.network import Network


def is_bare(typed: Network) -> bool:
    """Whether it is nodes and arcs alone, and not the text of a whole file."""
    return all(node.unfilled_rows.all() or node.kind == "decision" for node in typed)


def restructured(network: Network, typed: Network) -> Network:
    """The typed nodes and arcs, by the same edits as on the canvas, so that the numbers stay."""
    arcs = set(typed.arcs)
    for name in [name for name in network.names if name not in typed]:
        network = edits.remove_node(network, name)
    # Arcs go before others come, or turning one round would close a cycle.
    for arc in [arc for arc in network.arcs if arc not in arcs]:
        network = edits.remove_arc(network, *arc)
    for node in [node for node in typed if node.name not in network]:
        network = edits.add_node(network, node.name, node.states, kind=node.kind)
    for arc in typed.arcs:
        network = edits.add_arc(network, *arc)
    return network

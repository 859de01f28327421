"""Which arcs the cases cannot orient: those that point the other way in an equivalent graph."""

from bncore.learning.constraints import Arc
from bncore.model.network import Network


def reversible(network: Network) -> set[Arc]:
    """Chickering's labelling (1995). Any other arc has its direction in every equivalent graph.

    >>> from bncore import example
    >>> sorted(reversible(example("sprinkler")))
    [('Cloudy', 'Rain'), ('Cloudy', 'Sprinkler')]
    """
    place = {name: number for number, name in enumerate(network.topological)}
    compelled: dict[str, set[str]] = {}
    for name in network.topological:
        parents = set(network[name].parents)
        if not parents:
            compelled[name] = set()
            continue
        last = max(parents, key=place.__getitem__)
        collider = parents - {last, *network[last].parents}
        compelled[name] = parents if collider or compelled[last] - parents else compelled[last]
    return {(parent, child) for parent, child in network.arcs if parent not in compelled[child]}

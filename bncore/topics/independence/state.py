"""What the Independence page has open."""

from dataclasses import dataclass, field
from typing import Literal

from bncore import examples, limits
from bncore.errors import N_, Error
from bncore.model.network import Network, Node
from bncore.model.numbers import rational

# For each example, the places of its nodes: one end, the middle, and the other end.
STRUCTURES = {"common-cause": (1, 0, 2), "common-effect": (0, 2, 1), "chain": (2, 1, 0)}
_CHAIN_STEP = 260  # pixels


@dataclass(frozen=True)
class Structure:
    middle: int | None = None  # the place of the middle node's observed state
    numbers: tuple[float, ...] = ()  # P(true) for each row of each node; none: the example's


@dataclass(frozen=True)
class IndependenceScene:
    view: Literal["structures", "paths", "blanket"] = "structures"
    structures: dict[str, Structure] = field(default_factory=dict)
    x: str = ""
    y: str = ""
    given: dict[str, str] = field(default_factory=dict)
    path: int = 0  # the listed path that is drawn
    centre: str = ""  # whose Markov blanket is shown

    def __post_init__(self) -> None:
        fits = len(self.given) <= limits.NODES and all(
            name in STRUCTURES
            and structure.middle in (None, 0, 1)
            and len(structure.numbers) in (0, len(chances(examples.get(name).network)))
            and all(0 <= number <= 1 for number in structure.numbers)
            for name, structure in self.structures.items()
        )
        if not fits:
            raise Error(N_("The saved Independence page is not valid. Set it up again."))


def chances(network: Network) -> list[float]:
    """P(first state) for each row of each node."""
    return [float(chance) for node in network for chance in node.table[:, 0]]


def structure_network(name: str, structure: Structure, language: str) -> Network:
    network = examples.get(name, language).network
    numbers = structure.numbers or chances(network)
    rows = iter([[chance, float(1 - rational(chance))] for chance in numbers])
    nodes = []
    for place, node in enumerate(network):
        table = [next(rows) for _row in node.table]
        # Laid out from the top down, a chain would be too tall for its card.
        at = (_CHAIN_STEP * place, 0) if name == "chain" else None
        nodes.append(Node(node.name, node.states, node.parents, table, position=at))
    return Network(nodes)


def question(scene: IndependenceScene, network: Network) -> tuple[str, str, dict[str, str]]:
    """X, Y and the observations, less any that the network, of two nodes or more, has lost."""
    chosen = [name for name in (scene.x, scene.y) if name in network]
    spare = [name for name in network.names if name not in chosen]
    spare.sort(key=lambda name: name in scene.given)
    x = scene.x if scene.x in network else spare.pop(0)
    y = scene.y if scene.y in network and scene.y != x else spare[0]
    given = {
        name: state if state in network[name].states else network[name].states[0]
        for name, state in scene.given.items()
        if name in network and name not in (x, y)
    }
    return x, y, given

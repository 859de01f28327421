"""Exercises in d-separation, on four, six or eight nodes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bncore.errors import Message
from bncore.inference.independence import d_separated
from bncore.model.network import Network, Node
from bncore.toolkit.marking import graphs
from bncore.toolkit.marking.dice import Dice

_OBSERVED = {1: (0, 1, 1), 2: (0, 1, 1, 2), 3: (1, 2, 2, 3, 3)}  # how many, in each claim


@dataclass(frozen=True)
class Claim:
    x: str
    y: str
    observed: tuple[str, ...]
    holds: bool


@dataclass(frozen=True)
class IndependenceExercise:
    story: Message
    network: Network
    claims: tuple[Claim, ...]


def make(dice: Dice, level: int, translate: Callable[[str], str]) -> IndependenceExercise | None:
    story, network = graphs.draw(dice, 2 + 2 * level, translate)
    names = network.names
    # Neighbours are never independent, so they are not worth asking about.
    apart = [(x, y) for i, y in enumerate(names) for x in names[:i] if x not in network[y].parents]
    claims = []
    if len(apart) < len(counts := _OBSERVED[level]):
        return None
    for count, (x, y) in zip(counts, dice.some(apart, len(counts)), strict=True):
        chosen = dice.some([name for name in names if name not in (x, y)], count)
        observed = tuple(name for name in names if name in chosen)
        claims.append(Claim(x, y, observed, d_separated(network, x, y, observed)))
    # An observation must block a path at the first level, and open one at the others.
    turned = {c.holds for c in claims if c.holds != d_separated(network, c.x, c.y)}
    balanced = abs(2 * sum(claim.holds for claim in claims) - len(claims)) <= 2
    if not balanced or (level == 1) not in turned:
        return None
    # Variants must differ in what is shown, so the tables and the order of the draws do not count.
    bare = [Node(n.name, n.states, n.parents, np.full_like(n.table, 0.5)) for n in network]
    claims.sort(key=lambda claim: (len(claim.observed), apart.index((claim.x, claim.y))))
    return IndependenceExercise(story, Network(bare), tuple(claims))

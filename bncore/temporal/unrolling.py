"""A run as a Bayesian network: a chain of hidden states, with the observations hanging from it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from bncore.model.network import Node
from bncore.temporal.steps import Transition, dense


class Slice(NamedTuple):
    name: str
    transition: Transition | None  # from the slice before; the first has none
    observations: Sequence[str]  # the names of their nodes


def unroll(
    states: Sequence[str],
    symbols: Sequence[str],
    start: ArrayLike,
    emission: ArrayLike,
    slices: Iterable[Slice],
) -> Iterator[Node]:
    before: list[str] = []
    for name, transition, observations in slices:
        table = start if transition is None else dense(transition, len(states))
        yield Node(name, states, before, table)
        before = [name]
        yield from (Node(observation, symbols, before, emission) for observation in observations)

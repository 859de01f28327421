"""What the edits share."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bncore.model.factor import rationals
from bncore.model.network import Network
from bncore.model.node import Form, Node

_EXACT_CELLS = 2_000  # smaller tables are averaged in fractions, so 0.1 and 0.2 give 0.15


def with_nodes(network: Network, changed: Mapping[str, Node], **more: Any) -> Network:
    return replace(network, nodes=tuple(changed.get(node.name, node) for node in network), **more)


def with_form(node: Node, form: Form, **more: Any) -> Node:
    """The node with the table that the form gives."""
    changes: dict[str, Any] = {"table": None, "form": form, **more}
    return replace(node, **changes)


def sizes(network: Network, node: Node) -> tuple[int, ...]:
    return tuple(len(network[parent].states) for parent in node.parents)


def with_rows(node: Node, change: Callable[[NDArray[Any]], NDArray[Any]], **more: Any) -> Node:
    """The node with its rows moved, repeated or averaged. The marks of filled rows go along."""
    if node.filled:
        marks = change((~node.unfilled_rows).astype(float)[:, None])
        more["filled"] = np.flatnonzero(marks).tolist()
    return replace(node, table=change(node.table), **more)


def around(network: Network, node: Node, parent: str, table: NDArray[Any]) -> NDArray[Any]:
    """The table with four axes: earlier parents, this parent, later parents, its columns."""
    before = math.prod(sizes(network, node)[: node.parents.index(parent)])
    return table.reshape(before, len(network[parent].states), -1, table.shape[1])


def precise(table: NDArray[Any]) -> NDArray[Any]:
    return rationals(table) if table.size <= _EXACT_CELLS else table


def mean(table: NDArray[Any]) -> NDArray[Any]:
    """Over the second axis, which stays."""
    found: NDArray[Any] = precise(table).sum(axis=1, keepdims=True) / table.shape[1]
    return found.astype(float)

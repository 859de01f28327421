"""Reversing an arc by Bayes' rule, so that the joint distribution stays (Shachter, 1986)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bncore.errors import N_, Error, some
from bncore.model import edits
from bncore.model.checks import check_size, check_table_size, check_type
from bncore.model.edits.common import with_nodes
from bncore.model.factor import Factor, aligned
from bncore.model.gaussian import discrete_only
from bncore.model.network import Network

_EXACT_CELLS = 2_000  # smaller tables are worked in fractions


@dataclass(frozen=True)
class Reversal:
    network: Network
    added: tuple[tuple[str, str], ...] = ()  # arcs besides the reversed one
    # The working, given all other parents of both; None where the arc was simply turned.
    joint: Factor | None = None  # P(child, parent | others), with its axes: others, child, parent
    marginal: Factor | None = None  # P(child | others), which is the child's new table
    quotient: Factor | None = None  # P(parent | others, child), the parent's new table


def reverse(network: Network, parent: str, child: str) -> Network:
    """The network with this arc turned by Bayes' rule, so that no probability changes.

    Each of the two nodes gains the other's parents.
    """
    check_type(network, Network)
    return reversal(network, parent, child).network


def reversal(network: Network, parent: str, child: str) -> Reversal:
    """`reverse`, with the arcs that it had to add and its working."""
    cause, effect = network[parent], network[child]
    _check(network, parent, child)
    # A blank table does not depend on its parents, so turning its arc changes no belief either.
    if effect.kind == "decision" or effect.unfilled_rows.all():
        return Reversal(edits.reverse_arc(network, parent, child))
    if cause.kind == "decision":
        template = N_(
            "Bayes' rule cannot turn an arc that leaves the decision “{name}”. Delete it."
        )
        raise Error(template, name=parent)
    if child in network.gaussians:
        raise discrete_only([child])
    if waiting := [node.name for node in (cause, effect) if node.unfilled]:
        template = N_(
            "Bayes' rule needs every row of {names}. Fill those in first, or delete the arc and "
            "draw it the other way."
        )
        raise Error(template, names=waiting)
    others = [name for name in dict.fromkeys([*effect.parents, *cause.parents]) if name != parent]
    cells = math.prod(len(network[name].states) for name in [*others, child, parent])
    check_table_size(parent, cells)
    grown = cells + cells // len(cause.states) - cause.table.size - effect.table.size
    check_size(len(network), network.cells + grown)

    # As in `Network.factor`, a parent with one state gets no axis.
    axes = [*(name for name in others if len(network[name].states) > 1), child, parent]
    variables = network.variables_of(axes)
    prior = aligned(network.factor(parent, exact=cells <= _EXACT_CELLS), variables)
    joint = prior * aligned(network.factor(child, exact=cells <= _EXACT_CELLS), variables)
    marginal = joint.sum(axis=-1, keepdims=True)
    # Where the child's state is impossible any row will do, and the parent keeps its own.
    quotient = np.where(marginal == 0, prior, joint / np.where(marginal == 0, 1, marginal))
    changed = {
        node.name: replace(node, parents=parents, table=table, form=None)
        for node, parents, table in [
            (effect, tuple(others), marginal[..., 0]),
            (cause, (*others, child), quotient),
        ]
    }
    added = [
        (o, name) for name in (parent, child) for o in others if o not in network[name].parents
    ]
    return Reversal(
        with_nodes(network, changed),
        tuple(added),
        Factor(variables, joint),
        Factor(variables[:-1], marginal[..., 0]),
        Factor(variables, quotient),
    )


def _check(network: Network, parent: str, child: str) -> None:
    if parent not in network[child].parents:
        raise Error(N_("There is no arc from “{parent}” to “{child}”."), parent=parent, child=child)
    if network[child].kind == "utility":
        template = N_("“{parent}” is a utility, so no arc can lead from it to “{name}”.")
        raise Error(template, parent=child, name=parent)
    if parent in network.ancestral(set(network[child].parents) - {parent}):
        import networkx as nx  # slow to load, and seldom needed

        others = nx.DiGraph([arc for arc in network.arcs if arc != (parent, child)])
        raise Error(
            N_(
                "Reversing the arc from “{parent}” to “{child}” would close the cycle {cycle}. "
                "Reverse or remove another arc of that cycle first."
            ),
            parent=parent,
            child=child,
            cycle=" → ".join(some([*nx.shortest_path(others, parent, child), parent], 30)),
        )

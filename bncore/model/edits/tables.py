"""Edits to a node's numbers, whether it has a plain table, a noisy-MAX or a rule."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from bncore.errors import N_, Error
from bncore.model.deterministic import rule_for
from bncore.model.edits.common import sizes, with_form, with_nodes
from bncore.model.edits.structure import set_parents
from bncore.model.network import Network
from bncore.model.node import Form, Node, blank_table
from bncore.model.noisy import Cause, NoisyMax, Row, without_leak
from bncore.model.numbers import rational
from bncore.model.rule_reader import parse_rule
from bncore.model.rules import Case, Rule, combined, is_state
from bncore.model.truth import off_state


def _with_numbers(network: Network, name: str) -> Node:
    if network[name].kind == "decision":
        raise Error(N_("“{name}” is a decision, so it has no table to fill in."), name=name)
    return network[name]


def set_table(network: Network, name: str, table: ArrayLike) -> Network:
    """Probabilities, or a utility's one column. The node then has a plain, filled table."""
    node = replace(_with_numbers(network, name), table=np.asarray(table), form=None, unfilled=False)
    return with_nodes(network, {name: node})


def set_rows(network: Network, name: str, rows: Mapping[int, Sequence[float]]) -> Network:
    """The other rows stay as they were, and unfilled if they were."""
    node = _with_numbers(network, name)
    table = node.table.copy()
    for row, values in rows.items():
        table[row] = values
    node = replace(node, table=table, form=None, filled=(*node.filled, *map(int, rows)))
    return with_nodes(network, {name: node})


def plain_table(network: Network, name: str) -> Network:
    return with_nodes(network, {name: replace(network[name], form=None)})


def clear_table(network: Network, name: str) -> Network:
    node = network[name]
    table = blank_table(node.kind, *node.table.shape)
    node = replace(node, table=table, form=None, unfilled=True, filled=())
    return with_nodes(network, {name: node})


def same_shape(network: Network, name: str) -> list[str]:
    """The other nodes whose tables this one can take."""

    def shape(node: Node) -> tuple[object, ...]:
        return node.kind, len(node.states), sizes(network, node)

    wanted = shape(network[name])
    return [
        n.name for n in network if n.name != name and n.kind != "decision" and shape(n) == wanted
    ]


def copy_table(network: Network, source: str, target: str) -> Network:
    """Cell for cell, by place, and in the same form."""
    given, node = network[source], _with_numbers(network, target)
    if source != target and source not in same_shape(network, target):
        template = N_(
            "The tables of “{source}” and “{target}” differ in shape. Give both as many states, "
            "and parents with as many states in the same order."
        )
        raise Error(template, source=source, target=target)
    node = replace(
        node, table=given.table, form=given.form, unfilled=given.unfilled, filled=given.filled
    )
    return with_nodes(network, {target: node})


def set_form(network: Network, name: str, form: Form) -> Network:
    node = network[name]
    if node.kind != "chance":
        template = N_("Only a chance node can have a rule or a noisy-OR, and “{name}” is not one.")
        raise Error(template, name=name)
    if (form.sizes, form.width) != (sizes(network, node), len(node.states)):
        template = N_("The rule or noisy-OR of “{name}” does not fit the states of its parents.")
        raise Error(template, name=name)
    return with_nodes(network, {name: with_form(node, form)})


def set_rule(network: Network, name: str, text: str) -> Network:
    """A node that the rule names becomes a parent, if it is not one yet."""
    parents, rule = parse_rule(network, name, text)
    if parents != network[name].parents:
        network = set_parents(clear_table(network, name), name, parents)
    return set_form(network, name, rule)


def make_rule(network: Network, name: str) -> Network:
    """Start from what the table says, if every row is certain; else from "any of the parents"."""
    node, counts = network[name], sizes(network, network[name])
    if isinstance(node.form, Rule):
        return network
    certain = node.table.max(axis=1).min() == 1
    if not (rule := rule_for(node.table.argmax(axis=1), counts, node.states) if certain else None):
        off = off_state(node.states)
        tests = []
        for axis, parent in enumerate(map(network.__getitem__, node.parents)):
            idle = off_state(parent.states)
            active = combined("not", [is_state(axis, idle)])
            tests.append(is_state(axis, 1 - idle) if len(parent.states) == 2 else active)
        on = 0 if off else len(node.states) - 1
        cases = (Case(combined("or", tests), on),) if tests else ()
        rule = Rule(cases, off, counts, len(node.states))
    return set_form(network, name, rule)


def make_noisy(network: Network, name: str) -> Network:
    """Start from the table's own rows: no cause at all gives the leak, and each cause alone its
    numbers. So a table that is a noisy-MAX stays as it is. An unfilled one gets no leak."""
    node = network[name]
    if isinstance(node.form, NoisyMax):
        return network
    off, counts = off_state(node.states), sizes(network, node)
    others = [state for state in range(len(node.states)) if state != off]
    order = (*(others[::-1] if off == 0 else others), off)  # "none, mild, severe" rises
    offs = [off_state(network[parent].states) for parent in node.parents]

    def row(states: Sequence[int]) -> Row:
        place = 0
        for state, size in zip(states, counts, strict=True):
            place = place * size + state
        return tuple(node.table[place].tolist())

    idle = NoisyMax((), (), order).off_row
    leak = row(offs) if node.filled or not node.unfilled else idle
    causes = []
    for axis, size in enumerate(counts):
        alone = [row([*offs[:axis], state, *offs[axis + 1 :]]) for state in range(size)]
        rows = [without_leak(each, leak, order) for each in alone]
        rows[offs[axis]] = idle
        causes.append(Cause(tuple(rows), offs[axis]))
    return set_form(network, name, NoisyMax(tuple(causes), leak, order))


def _noisy(network: Network, name: str) -> NoisyMax:
    if not isinstance(form := network[name].form, NoisyMax):
        raise Error(N_("“{name}” is not a noisy-OR. Make it one first."), name=name)
    return form


def _row(form: NoisyMax, given: float | Sequence[float]) -> Row:
    if isinstance(given, Sequence | np.ndarray):
        return tuple(given)
    values = {form.order[0]: float(given), form.order[-1]: float(1 - rational(given))}
    return tuple(values.get(state, 0.0) for state in range(form.width))


def set_cause(
    network: Network, name: str, parent: str, state: str, row: float | Sequence[float]
) -> Network:
    """What a parent's state brings about by itself. One number is the strongest state's."""
    form, parents = _noisy(network, name), network[name].parents
    if parent not in parents:
        raise Error(N_("There is no arc from “{parent}” to “{child}”."), parent=parent, child=name)
    causes, axis = list(form.causes), parents.index(parent)
    rows = list(causes[axis].rows)
    rows[network[parent].variable.index(state)] = _row(form, row)
    causes[axis] = replace(causes[axis], rows=tuple(rows))
    return set_form(network, name, replace(form, causes=tuple(causes)))


def set_leak(network: Network, name: str, row: float | Sequence[float]) -> Network:
    form = _noisy(network, name)
    return set_form(network, name, replace(form, leak=_row(form, row)))

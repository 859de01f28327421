"""One posterior in decimals, without its working: the engine's tree of products, upwards only."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

import numpy as np

from bncore.inference.budget import FLOAT_BYTES, WIDE_BYTES, budget, bytes_for, over_budget
from bncore.inference.engine.arithmetic import Watch, least_product, wide_product
from bncore.inference.engine.contraction import Builder, Product, Table
from bncore.inference.engine.greedy import quick_order
from bncore.inference.engine.subnetworks import restricted
from bncore.inference.exact.planning import completed, structure
from bncore.inference.question import Question, impossible
from bncore.model.factor import Factor, normalise, reorder, restrict, total
from bncore.model.wide import widened

_FLOAT_COPIES, _WIDE_COPIES = 3, 5  # of the largest table, while it is worked on


def summed(question: Question, memory: int | None = None) -> Factor:
    """The answer to a pruned question. No product is stored whole, so it needs less room than
    the steps.
    """
    network, room = question.network, budget(memory)
    scopes, sizes = structure(question)
    sure_to_fit = room // (WIDE_BYTES * (_WIDE_COPIES + 1))
    quick = quick_order(scopes, sizes, question.hidden, 1, sure_to_fit)
    order = quick or completed(question, scopes, sizes, ())
    if not order.complete:
        raise over_budget(FLOAT_BYTES * order.cells[-1], order.cells[-1], room)
    if single := {name for name in question.hidden if sizes[name] == 1}:  # nothing to sum over
        scopes = [tuple(name for name in scope if name not in single) for scope in scopes]
    plan = Builder(scopes, sizes, question.targets)
    plan.eliminate(range(len(scopes)), order.names)
    variables = network.variables_of(plan.scopes[-1])
    values = _total(question, plan, room).reshape(tuple(sizes[one.name] for one in variables))
    if total(joint := Factor(variables, values)) == 0:
        raise impossible(question, memory)
    return reorder(normalise(joint), question.targets)


def _total(question: Question, plan: Builder, memory: int) -> Table:
    tables = [_table(question, name) for name in question.kept]
    weights: list[Table] = [question.likelihood(name).values for name in question.weighted]
    if not question.densities:
        _check_room(plan, FLOAT_BYTES, _FLOAT_COPIES, memory)
        with suppress(FloatingPointError), np.errstate(under="ignore"):
            watch = Watch(weights, least_product(tables))
            found = _upward(plan, [*map(watch.add, tables), *weights], watch.product)
            watch.check()
            return found
    _check_room(plan, WIDE_BYTES, _WIDE_COPIES, memory)
    return _upward(plan, [*map(widened, tables + weights)], wide_product)


def _table(question: Question, name: str) -> Table:
    """The node's cells that agree with the evidence, in any shape."""
    node, fixed = question.network[name], question.fixed
    if name in question.densities:
        return restrict(question.table(name), fixed).values
    if name in fixed or not fixed.keys().isdisjoint(node.parents):
        return restricted(question.network, name, fixed)[1]
    return node.table


def _check_room(plan: Builder, cell_bytes: int, copies: int, memory: int) -> None:
    """The tables that wait are held together with working copies of the largest."""
    cells, leaves = plan.cells, len(plan.cells) - len(plan.pairs)
    made, largest = [0] * leaves + cells[leaves:], max(cells)
    changes = [
        made[table] - made[left] - made[right] for table, (left, right) in plan.pairs.items()
    ]
    held = max(accumulate(changes, initial=0)) + copies * largest
    if (needed := bytes_for(cell_bytes * held, plan.work)) > memory:
        raise over_budget(needed, largest, memory)


def _upward(plan: Builder, leaves: Sequence[Table], product: Product) -> Table:
    """Each table is let go once it is used."""
    tables, layouts = dict(enumerate(leaves)), plan.layouts
    for table, (left, right) in plan.pairs.items():
        tables[table] = product(
            layouts[left].stacked(tables.pop(left)), layouts[right].stacked(tables.pop(right))
        )
    return tables.popitem()[1]

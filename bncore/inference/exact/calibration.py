"""Messages on a junction tree, in the Shafer–Shenoy or the Hugin form."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import numpy as np

from bncore.errors import N_, TooLarge
from bncore.inference.budget import FLOAT_BYTES, WIDE_BYTES, budget, bytes_for
from bncore.inference.engine.greedy import Scope
from bncore.inference.exact.cliques import JunctionTree, junction_tree
from bncore.inference.exact.planning import check_exact, may_leave_floats
from bncore.inference.exact.steps import (
    Absorb,
    Agree,
    Calibrate,
    InClique,
    Normalise,
    Plan,
    Potential,
    Read,
    Send,
    Step,
    start,
)
from bncore.inference.question import Question, impossible
from bncore.model.checks import magnitude
from bncore.model.factor import Factor, divide, marginal, normalise, product, total

_AXES = 64  # NumPy's
_CELLS_A_PRODUCT = 2_000  # as much arithmetic as takes the time of starting one product


def whole(question: Question) -> Question:
    """As a tree takes it: every node stays in its cliques, and each finding is a factor."""
    names = question.network.names
    weighted = tuple(name for name in names if name in question.evidence)
    hidden = tuple(name for name in names if name not in question.targets)
    return replace(question, kept=names, dropped=(), fixed={}, weighted=weighted, hidden=hidden)


def plan(
    question: Question,
    order: Sequence[str] = (),
    root: Sequence[str] = (),
    hugin: bool = False,
    homes: Mapping[str, Scope] | None = None,
) -> Plan:
    """The root is the clique with the nodes of `root`, or else with those that are asked."""
    tree = junction_tree(question.network, order, together=question.targets).moving(homes or {})
    return Plan(tree, tree.home(root or question.targets), hugin)


def calibrate(
    question: Question,
    order: Sequence[str] = (),
    *,
    exact: bool = False,
    memory: int | None = None,
    root: Sequence[str] = (),
    hugin: bool = False,
    homes: Mapping[str, Scope] | None = None,
) -> Iterator[Step]:
    """Fill the cliques, collect and distribute, then read off every node's belief."""
    question, planned = whole(question), plan(question, order, root, hugin, homes)
    check_room(question, planned, exact=exact, memory=memory)
    tree = planned.tree
    yield (first := start(question, tree.order, exact=exact))
    yield planned
    tables = []
    for place, owners in enumerate(tree.owners):
        given = [first.tables[name] for name in owners]
        given += [first.likelihoods[name] for name in owners if name in first.likelihoods]
        variables = question.network.variables_of(tree.cliques[place])
        shape = [len(variable.states) for variable in variables]
        ones = Factor(variables, np.full(shape, Fraction(1) if exact else 1.0))
        tables.append(reduce(product, given, ones))
        yield Potential(place, tuple(given), tables[-1])
    parts = yield from (_hugin if hugin else _shafer_shenoy)(tree, planned.root, tables)
    for place, factors in enumerate(parts):
        tables[place] = marginal(reduce(product, factors), tree.cliques[place])
        yield Calibrate(place, factors, tables[place])
    if (evidence := total(tables[planned.root])) == 0:
        raise impossible(question, memory)
    for one, other in tree.edges:
        shared = tree.separator(one, other)
        yield Agree(one, other, marginal(tables[one], shared), marginal(tables[other], shared))
    for name in question.kept:
        weights = marginal(tables[place := tree.home([name])], [name])
        yield Read(place, (tables[place],), weights, normalise(weights))
    joint = marginal(tables[tree.home(question.targets)], question.targets)
    yield Normalise(joint, evidence, normalise(joint))


# Each form returns, for each clique, the factors whose product is its calibrated table.
_Passing = Generator[Step, None, list[tuple[Factor, ...]]]


def _shafer_shenoy(tree: JunctionTree, root: int, tables: list[Factor]) -> _Passing:
    """A clique multiplies its table by what its other neighbours have sent."""
    sent: dict[tuple[int, int], Factor] = {}

    def known(place: int, but: int | None = None) -> tuple[Factor, ...]:
        return tables[place], *(sent[near, place] for near in tree.neighbours[place] if near != but)

    for source, target in tree.schedule(root):
        factors = known(source, but=target)
        sent[source, target] = marginal(reduce(product, factors), tree.separator(source, target))
        yield Send(source, factors, sent[source, target], target)
    return list(map(known, range(len(tables))))


def _hugin(tree: JunctionTree, root: int, tables: list[Factor]) -> _Passing:
    """A clique multiplies its table by the separator's new table over its old one."""
    sent: dict[tuple[int, int], Factor] = {}
    for source, target in tree.schedule(root):
        new = sent[source, target] = marginal(tables[source], tree.separator(source, target))
        yield Send(source, (tables[source],), new, target)
        before, old = tables[target], sent.get((target, source))
        tables[target] = product(before, divide(new, old) if old else new)
        yield Absorb(target, (before, new), tables[target], source, old)
    return [(table,) for table in tables]


def operations(steps: Iterable[Step]) -> int:
    """The multiplications, divisions and additions, counted cell by cell. Normalising is not."""
    count = 0
    for step in steps:
        if isinstance(step, InClique) and step.factors:
            cells = max(step.factors[0].size, step.result.size)
            count += len(step.factors) * cells - step.result.size
        if isinstance(step, Absorb) and step.divisor:
            count += step.divisor.size
    return count


def check_room(
    question: Question, planned: Plan, *, exact: bool = False, memory: int | None = None
) -> None:
    """Refuse a tree that would pass the budget, from its shape alone."""
    tree, memory = planned.tree, budget(memory)
    if tree.largest > _AXES:
        words = N_("A clique has {count:,} nodes, and the limit is {limit}. Use elimination.")
        raise TooLarge(words, count=tree.largest, limit=_AXES)
    # A clique is gone through for each of its tables, and for each neighbour or pair of them.
    passes = [
        2 * len(owners) + (4 * len(near) if planned.hugin else len(near) * (len(near) + 2)) + 2
        for owners, near in zip(tree.owners, tree.neighbours, strict=True)
    ]
    computed = sum(count * cells for count, cells in zip(passes, tree.cells, strict=True))
    # The two messages of an edge are no larger than its outer clique, and a step may hold a third.
    held = 4 * tree.all_cells + 4 * max(tree.cells)
    cell_bytes = WIDE_BYTES if may_leave_floats(question) else FLOAT_BYTES
    needed = bytes_for(cell_bytes * held, computed + _CELLS_A_PRODUCT * sum(passes))
    if needed > memory:
        raise TooLarge(
            N_(
                "This junction tree needs {needed} MB, with a clique of {cells} numbers, and the "
                "budget is {budget} MB. Use elimination, sampling or another order."
            ),
            needed=magnitude(-(-needed // 2**20)),
            cells=magnitude(max(tree.cells)),
            budget=f"{memory / 2**20:,.6g}",
        )
    if exact:
        check_exact(question, computed)

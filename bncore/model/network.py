"""A network is a value: immutable, valid by construction, and compared by content."""

import graphlib
import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from bncore import limits
from bncore.errors import N_, Error, some
from bncore.model.checks import (
    check_size,
    check_table_size,
    check_text,
    check_type,
    listed,
    repeated,
)
from bncore.model.factor import Factor, Variable, rationals
from bncore.model.gaussian import Gaussian, continuous_parent
from bncore.model.node import Node
from bncore.model.origin import Origin
from bncore.model.scenarios import Scenario, fitted

__all__ = ["Network", "Node"]
_NOT_PICKLED = {"_by_name", "names", "arcs", "children", "gaussians", "_discrete"}

_SHAPES = {"chance": "ellipse", "decision": "box", "utility": "diamond"}


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Network:
    """Nodes whose arcs form no cycle. Iterating gives the nodes, and `net[name]` gives one.

    The graph covers the continuous nodes too. They hang below `discrete`, a network by itself.

    >>> net = Network([Node("Rain", ["yes", "no"], [], [0.2, 0.8])])
    >>> net["Rain"].states
    ('yes', 'no')
    """

    nodes: tuple[Node, ...]
    name: str
    description: str
    scenarios: tuple[Scenario, ...]
    origin: Origin | None  # if it was learned; networks that differ only in this are equal

    def __init__(
        self,
        nodes: Iterable[Node] = (),
        name: str = "",
        description: str = "",
        scenarios: Iterable[Scenario] = (),
        origin: Origin | None = None,
    ) -> None:
        check_text(name, description)
        vars(self).update(nodes=listed(nodes, Node, Gaussian), name=name, description=description)
        check_size(len(self.nodes), self.cells)
        if len(self._by_name) < len(self.nodes):
            twice = repeated([node.name for node in self.nodes])[0]
            raise Error(N_("There is already a node “{name}”. Choose another name."), name=twice)
        # Any node may be the child of these.
        usual = self._by_name.keys() - self.utilities - self.gaussians.keys()
        for node in self.nodes:
            if not usual.issuperset(node.parents):
                self._check_parents(node)
        if self.gaussians:
            full = {name: self._with_every_row(node) for name, node in self.gaussians.items()}
            self._by_name.update(full)
            vars(self).update(nodes=tuple(self._by_name.values()), gaussians=full)
            del vars(self)["cells"]
            check_size(len(self.nodes), self.cells)
        for node in self.nodes:
            if node.name not in self.gaussians:
                self._check_rows(node)
        self.topological  # noqa: B018 (finding the order is the check for cycles)
        vars(self).update(scenarios=fitted(listed(scenarios, Scenario), self._by_name))
        if origin is not None:
            check_type(origin, Origin)
            if origin.target not in self:
                origin = replace(origin, target="")
        vars(self).update(origin=origin)

    def _check_parents(self, node: Node) -> None:
        for parent in node.parents:
            if parent not in self:
                raise Error(
                    N_("“{name}” has the parent “{parent}”, which is not a node. Add that node."),
                    name=node.name,
                    parent=parent,
                )
            if self[parent].kind == "utility":
                raise Error(
                    N_("“{parent}” is a utility, so no arc can lead from it to “{name}”."),
                    name=node.name,
                    parent=parent,
                )
            if parent in self.gaussians and node.name not in self.gaussians:
                raise continuous_parent(parent, node.name)

    def _with_every_row(self, node: Gaussian) -> Gaussian:
        if odd := [p for p in node.parents if (p in node.weights) != (p in self.gaussians)]:
            template = N_(
                "“{name}” needs a weight for each continuous parent, and for no other. Correct "
                "that of “{parent}”."
            )
            raise Error(template, name=node.name, parent=odd[0])
        needed = math.prod(len(self[parent].states) for parent in node.discrete_parents)
        check_table_size(node.name, needed * node.rows.shape[1])
        if len(node.rows) == needed:
            return node
        if len(node.rows) > 1:
            template = N_(
                "“{name}” has {rows:,} of each value. It needs 1, or {needed:,}: one for each "
                "combination of its discrete parents' states."
            )
            raise Error(template, name=node.name, rows=len(node.rows), needed=needed)
        return node.with_rows(node.known.repeat(needed, axis=0))

    def _check_rows(self, node: Node) -> None:
        sizes = tuple([len(self._by_name[parent].states) for parent in node.parents])
        needed = math.prod(sizes)
        check_table_size(node.name, needed * len(node.states))
        if len(node.table) != needed:
            raise Error(
                N_(
                    "The table of “{name}” has {rows:,} rows. It needs {needed:,}, one for each "
                    "combination of its parents' states."
                ),
                name=node.name,
                rows=len(node.table),
                needed=needed,
            )
        if node.form and node.form.sizes != sizes:
            template = N_(
                "The rule or noisy-OR of “{name}” does not fit the states of its parents."
            )
            raise Error(template, name=node.name)

    @cached_property
    def _by_name(self) -> dict[str, Node]:
        return {node.name: node for node in self.nodes}

    def __getitem__(self, name: str) -> Node:
        try:
            return self._by_name[name]
        except (KeyError, TypeError):
            raise Error(
                N_("There is no node “{name}”. The nodes are: {names}."),
                name=name,
                names=some(self.names),
            ) from None

    def variables_of(self, names: Iterable[str]) -> tuple[Variable, ...]:
        return tuple([self[name].variable for name in names])

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._by_name

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Network) and self._content == other._content)

    def __hash__(self) -> int:
        return hash(self._content)

    def __getstate__(self) -> dict[str, Any]:
        """Digests go along, so that a worker's result is ready to use. Arcs are soon listed."""
        self.digest  # noqa: B018 (it works out the others too)
        return {key: value for key, value in vars(self).items() if key not in _NOT_PICKLED}

    def __repr__(self) -> str:
        return f"<Network {self.name!r}: {', '.join(some(self.names))}>"

    def _repr_svg_(self) -> str | None:
        return _drawing(self.nodes)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    @cached_property
    def decisions(self) -> tuple[str, ...]:
        return tuple(node.name for node in self.nodes if node.kind == "decision")

    @cached_property
    def utilities(self) -> tuple[str, ...]:
        return tuple(node.name for node in self.nodes if node.kind == "utility")

    @cached_property
    def gaussians(self) -> Mapping[str, Gaussian]:
        return {node.name: node for node in self.nodes if isinstance(node, Gaussian)}

    @property
    def discrete(self) -> "Network":
        """Without the continuous nodes."""
        return self._discrete if self.gaussians else self

    @cached_property
    def _discrete(self) -> "Network":
        return replace(self, nodes=tuple(n for n in self.nodes if n.name not in self.gaussians))

    @property
    def chance_only(self) -> bool:
        return not (self.decisions or self.utilities)

    @cached_property
    def unfilled(self) -> tuple[str, ...]:
        """The nodes that still wait for their numbers, parents first."""
        return tuple(name for name in self.topological if self._by_name[name].unfilled)

    @cached_property
    def arcs(self) -> tuple[tuple[str, str], ...]:
        return tuple((parent, node.name) for node in self.nodes for parent in node.parents)

    @cached_property
    def children(self) -> Mapping[str, tuple[str, ...]]:
        found: dict[str, list[str]] = {name: [] for name in self.names}
        for parent, child in self.arcs:
            found[parent].append(child)
        return {name: tuple(children) for name, children in found.items()}

    @cached_property
    def topological(self) -> tuple[str, ...]:
        """The names with every parent before its children."""
        # Seeded samples follow this order: the roots as they are first named, then breadth first.
        children: dict[str, list[str]] = {}
        for node in self.nodes:
            children.setdefault(node.name, [])
            for parent in node.parents:
                children.setdefault(parent, []).append(node.name)
        waiting = {node.name: len(node.parents) for node in self.nodes}
        order = [name for name in children if not waiting[name]]
        for name in order:
            for child in children[name]:
                waiting[child] = count = waiting[child] - 1
                if not count:
                    order.append(child)
        if len(order) < len(waiting):
            _refuse_cycle(self.nodes)
        return tuple(order)

    @cached_property
    def cells(self) -> int:
        return sum(map(cells_of, self.nodes))

    @property
    def free_parameters(self) -> int:
        """The numbers that the tables need: the last of each row follows from the others."""
        return self.cells - sum(len(node.table) for node in self.discrete)

    @cached_property
    def model_digest(self) -> str:
        """The key for cached answers: it ignores positions and descriptions."""
        return hashlib.sha256(b"".join(node.model_digest for node in self.nodes)).hexdigest()

    @cached_property
    def digest(self) -> str:
        """Of all that the network holds."""
        said = (
            {key: value for key, value in vars(self.origin).items() if value} if self.origin else {}
        )
        learned = [(node.name, *node.learned) for node in self.nodes if node.learned]
        if self.origin is None and not learned:
            return self._content
        return hashlib.sha256(ascii((self._content, said, *learned)).encode()).hexdigest()

    @cached_property
    def _content(self) -> str:
        looks = [node.looks for node in self.nodes]
        # Saved work names a network by its digest, so what is not used must add nothing to it.
        done = [(one.name, one.interventions) for one in self.scenarios if one.interventions]
        about = self.name, self.description, looks, *self.scenarios, *done
        content = ascii((self.model_digest, *about))
        return hashlib.sha256(content.encode()).hexdigest()

    def ancestral(self, names: Iterable[str]) -> set[str]:
        """The named nodes and all their ancestors."""
        waiting = [self[name].name for name in names]
        found, nodes = set(waiting), self._by_name
        for name in waiting:
            for parent in nodes[name].parents:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
        return found

    def descendants(self, name: str) -> set[str]:
        found: set[str] = set()
        waiting = list(self.children[self[name].name])
        while waiting:
            if (child := waiting.pop()) not in found:
                found.add(child)
                waiting.extend(self.children[child])
        return found

    def factor(self, name: str, *, exact: bool = False) -> Factor:
        """P(name | parents), parents first and child last.

        A parent with one state gets no axis: it changes nothing, and NumPy has only 64 axes.
        """
        node = self[name]
        variables, shape = [], []
        for parent in map(self._by_name.__getitem__, node.parents):
            if (size := len(parent.states)) > 1:
                variables.append(parent.variable)
                shape.append(size)
        variables.append(node.variable)
        table: NDArray[Any] = node.table
        if exact:
            table = rationals(table)
        if exact and node.kind != "utility":
            table = table / table.sum(axis=1, keepdims=True)
        return Factor(tuple(variables), table.reshape(*shape, -1))


def _refuse_cycle(nodes: Sequence[Node]) -> None:
    try:
        graphlib.TopologicalSorter({node.name: node.parents for node in nodes}).prepare()
    except graphlib.CycleError as error:
        raise Error(
            N_("The arcs form a cycle: {cycle}. Remove or reverse one of them."),
            cycle=" → ".join(some(error.args[1], 30)),
        ) from None


def cells_of(node: Node) -> int:
    return (node.rows if isinstance(node, Gaussian) else node.table).size


def _drawing(nodes: Sequence[Node]) -> str | None:
    """SVG for Jupyter. None, for a network too large to lay out, makes it show the names."""
    if not 0 < sum(1 + len(node.parents) for node in nodes) <= limits.NOTEBOOK_SIZE:
        return None
    import graphviz  # here, so that `import bncore` stays quick
    import pygraphviz

    # Nodes go by number: Graphviz would read `a:b` as a port.
    numbers = {node.name: str(number) for number, node in enumerate(nodes)}
    graph = graphviz.Digraph("network", node_attr={"fontname": "sans-serif", "fontsize": "11"})
    for node in nodes:
        graph.node(
            numbers[node.name],
            _literal(node.label[:200] or node.name),
            shape=_SHAPES[node.kind],
            style="dashed" if node.unfilled else "solid",
            peripheries="2" if isinstance(node, Gaussian) else "1",
            tooltip="" if isinstance(node, Gaussian) else _literal(", ".join(node.states[:12])),
        )
        for parent in node.parents:
            style = "dashed" if node.kind == "decision" or parent in node.unoriented else "solid"
            graph.edge(numbers[parent], numbers[node.name], style=style)
    svg: str = pygraphviz.AGraph(string=graph.source).draw(format="svg", prog="dot").decode()
    return svg[svg.index("<svg") :]


def _literal(text: str) -> str:
    import graphviz

    printable = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
    literal: str = graphviz.escape(printable.replace("&", "&amp;"))
    return literal

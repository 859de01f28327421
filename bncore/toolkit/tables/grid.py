"""Numbers that can be typed over, and the names of their rows and columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from bncore.model.factor import Variable, assignment_at, row_of
from bncore.model.gaussian import Gaussian
from bncore.model.network import Network, Node
from bncore.model.numbers import parse_probability
from bncore.toolkit.documents.document import conditional
from bncore.toolkit.documents.gaussians import spread_name
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.tables import rows
from bncore.toolkit.tables.reading import Shape
from bncore.toolkit.tables.rows import Row, Typed

Given = Mapping[str, str]  # parent → state
Kind = Literal["probabilities", "strengths", "utilities", "weights", "chances", "normal"]
WEIGHT = "× "  # before a continuous parent's name, in a heading
SPREADS = "Variance", "Standard deviation"  # what drafts call the last column


@dataclass(frozen=True, eq=False)
class Grid:
    """A row for each combination of the parents' states, and a column for each of the child's.

    A row of "strengths" sums to at most 1, and "utilities" are any numbers. Of "weights" and
    "chances" each cell stands alone, so they have no drafts. A "normal" row has an intercept,
    weights and a spread.
    """

    parents: tuple[Variable, ...]
    child: Variable
    table: NDArray[np.float64]
    kind: Kind = "probabilities"
    unfilled: NDArray[np.bool_] | None = None  # the rows that are shown blank
    # For rows that are not all the combinations: what each stands for. `parents` then is one
    # variable whose states are the rows' labels.
    conditions: tuple[Given, ...] = ()
    title: str = ""  # shown in place of P(child | parents)
    corner: str = ""  # shown in place of the one parent's name
    cell: str = ""  # a cell's name in place of P(…), with {row} and {column} for their labels
    decimals: bool = False  # its numbers were learned, so none is shown as a fraction
    cases: NDArray[np.float64] | None = None  # behind each learned row; NaN in a typed one
    keys: tuple[str, ...] = ()  # what drafts call the columns, if their headings are translated

    @property
    def columns(self) -> Variable:
        """The child, with states that are the same in every language."""
        return Variable(self.child.name, self.keys) if self.keys else self.child

    @property
    def shape(self) -> Shape:
        return Shape(self.parents, self.child, self.kind == "probabilities")

    def given(self, row: int) -> Given:
        return self.conditions[row] if self.conditions else assignment_at(self.parents, row)

    def row(self, given: Given) -> int | None:
        if self.conditions:
            return self.conditions.index(given) if given in self.conditions else None
        named = all(given.get(parent.name) in parent.states for parent in self.parents)
        return row_of(self.parents, given) if named and len(given) == len(self.parents) else None

    def is_blank(self, row: int) -> bool:
        return self.unfilled is not None and bool(self.unfilled[row])

    def read(self, row: int, typed: Typed) -> Row:
        if self.kind == "utilities":
            return rows.utility(typed)
        if self.kind in ("weights", "chances"):
            parse = rows.weight if self.kind == "weights" else parse_probability
            return rows.separate(self.table[row].tolist(), typed, parse)
        if self.kind == "normal":
            return rows.normal(self.table[row].tolist(), typed, unfilled=self.is_blank(row))
        if self.kind == "strengths":
            return rows.strengths(self.table[row].tolist(), typed, unfilled=self.is_blank(row))
        return rows.probabilities(self.table[row].tolist(), typed, unfilled=self.is_blank(row))

    def numbers(self, row: Row) -> list[float]:
        total = row.total if self.kind == "probabilities" else 1
        return [float(value / total) for value in row.values]


def normal_grid(network: Network, node: Gaussian, deviations: bool = False) -> Grid:
    weights, table = [WEIGHT + parent for parent in node.weights], node.rows.copy()
    if deviations:
        table[:, -1] = np.sqrt(node.variance)
    headings = _("Intercept") if weights else _("Mean"), *weights, spread_name(deviations)
    return Grid(
        network.variables_of(node.discrete_parents),
        Variable(node.name, headings),
        table,
        "normal",
        node.unfilled_rows if node.unfilled else None,
        title=conditional(node.name, *node.parents, letter="p"),
        decimals=network.origin is not None,
        keys=("Intercept", *weights, SPREADS[deviations]),
    )


def table_grid(network: Network, node: Node) -> Grid:
    if isinstance(node, Gaussian):
        return normal_grid(network, node)
    return Grid(
        network.variables_of(node.parents),
        node.variable,
        node.table,
        "utilities" if node.kind == "utility" else "probabilities",
        node.unfilled_rows if node.unfilled else None,
        decimals=network.origin is not None,
        cases=node.counts.cases if node.counts else None,
    )

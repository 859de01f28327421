"""The one path from a file into the model: readers declare nodes and define their tables."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bncore.errors import N_, Error, Message, some
from bncore.formats import extras, names, rows
from bncore.formats.refusals import check_count, discrete_child, missing_node, missing_parent
from bncore.formats.rows import BadRow, Table
from bncore.formats.tokens import at, check_items, excerpt
from bncore.model import edits
from bncore.model.checks import Position, check_name, check_size, check_states, check_table_size
from bncore.model.factor import rationals
from bncore.model.gaussian import Gaussian
from bncore.model.network import Network
from bncore.model.node import UTILITY_STATES, Form, Kind, Node, blank_table
from bncore.model.numbers import rational
from bncore.model.rules import rule_for

LineOf = Callable[[int], int]  # a row's line in the file


class _Declared(NamedTuple):
    line: int
    states: tuple[str, ...]
    position: Position | None
    label: str
    description: str
    kind: Kind
    kept: Mapping[str, str]


class Opened(NamedTuple):
    network: Network
    notes: list[Message]


class BadRows(Error):
    """Only some rows are wrong. Where they can be mended, the file opens with those unfilled."""

    opened: Opened
    rows: list[BadRow]


def unless_bad(opened: Opened, settling: rows.Settling) -> Opened:
    if refusal := settling.refusal:
        mendable = BadRows(refusal.message.template, **refusal.message.values)
        mendable.opened, mendable.rows = opened, settling.bad_rows
        raise mendable
    return opened


class Draft:
    """A network while it is read. Every refusal names its line and its node."""

    def __init__(self) -> None:
        self._declared: dict[str, _Declared] = {}
        self._continuous: set[str] = set()
        self._entries = 0  # states and arcs, of which a few bytes can declare very many
        self.name = self.description = ""
        self.notes: list[Message] = []
        self.observed: list[str] = []
        self._tables: dict[str, tuple[Sequence[str], NDArray[np.float64] | None]] = {}
        self._forms: dict[str, Form | None] = {}
        self._lines: dict[str, LineOf] = {}  # for each table of probabilities
        self._rescaled: dict[str, bool] = {}
        self._blank: dict[str, bool] = {}  # and whether a note says so
        self._filled: dict[str, Sequence[int]] = {}
        self._states: dict[tuple[str, ...], tuple[str, ...]] = {}  # nodes share equal lists
        self._cells = 0

    def __contains__(self, name: str) -> bool:
        return name in self._declared

    def declare(
        self,
        line: int,
        name: str,
        states: Sequence[str],
        *,
        position: Sequence[float] = (),
        label: str = "",
        description: str = "",
        kind: Kind = "chance",
        kept: Mapping[str, str] | None = None,
        continuous: bool = False,
    ) -> None:
        """Add a node. `kept` has the properties that `extras` left in the file for it."""
        # With one state, a continuous parent adds no rows to a table.
        states = UTILITY_STATES if kind == "utility" or continuous else tuple(states)
        try:
            check_name(name)
            if states not in self._states:
                check_states(name, states)
            check_size(len(self._declared) + 1, 0)
            if name in self._declared:
                raise Error(N_("The node “{name}” is declared twice. Remove one."), name=name)
        except Error as error:
            raise at(line, error) from None
        self.count(line, len(states))
        placed = len(position) == 2 and all(abs(value) < 1e7 for value in position)
        centre = (position[0], position[1]) if placed else None
        shared = self._states.setdefault(states, states)
        self._declared[name] = _Declared(line, shared, centre, label, description, kind, kept or {})
        if continuous:
            self._continuous.add(name)

    def count(self, line: int, entries: int) -> None:
        self._entries += entries
        check_items(line, self._entries)

    def continuous(self, names: Sequence[str]) -> list[str]:
        return list(filter(self._continuous.__contains__, names))

    def states(self, name: str) -> tuple[str, ...]:
        return self._declared[name].states

    def kind(self, name: str) -> Kind:
        return self._declared[name].kind

    def row_label(self, parents: Sequence[str], row: int) -> str:
        labels = []
        for parent in reversed(parents):
            row, index = divmod(row, len(self.states(parent)))
            labels.append(f"{parent} = {self.states(parent)[index]}")
        return ", ".join(some(reversed(labels)))

    def unknown_state(self, name: str, owner: str, state: str) -> Error:
        return Error(
            N_("The table of “{name}” uses “{state}”, but the states of “{owner}” are: {states}."),
            name=name,
            owner=owner,
            state=excerpt(state),
            states=some(self.states(owner)),
        )

    def shape(self, line: int, name: str, parents: Sequence[str]) -> tuple[int, int]:
        """The rows and columns of a table, once it is known that it may be made."""
        try:
            if name not in self._declared:
                raise missing_node(name, (n for n in self._declared if n not in self._tables))
            if name in self._tables:
                raise Error(N_("“{name}” has two tables. Remove one."), name=name)
            count = 1
            for parent in parents:
                if parent not in self._declared:
                    taken = {name, *parents}
                    others = (other for other in self._declared if other not in taken)
                    raise missing_parent(name, parent, others)
                count *= len(self._declared[parent].states)
            width = len(self._declared[name].states)
            weighted = self.continuous(parents) if self._continuous else []
            if name in self._continuous:
                width = len(weighted) + 2
            elif weighted:
                raise discrete_child(name, weighted[0])
            check_table_size(name, count * width)
            check_size(len(self._declared), self._cells + count * width)
        except Error as error:
            raise at(line, error) from None
        return count, width

    def define(
        self,
        line: int,
        name: str,
        parents: Sequence[str],
        values: ArrayLike,
        *,
        child_first: bool = False,
        row_lines: Sequence[int] = (),
    ) -> None:
        """Give a node its table: the last parent fastest, and the child faster still or slowest."""
        count, width = self.shape(line, name, parents)
        if self.kind(name) == "decision":  # a policy that was saved with it is worked out afresh
            return self.define_blank(line, name, parents)
        flat = np.asarray(values, dtype=np.float64)
        check_count(line, name, flat.size, count * width)
        table = flat.reshape(width, count).T if child_first else flat.reshape(count, width)
        if self.kind(name) == "chance":
            self._lines[name] = lambda row: row_lines[row] if row_lines else line
        return self._keep(line, name, parents, table, flat.size)

    def define_shaped(
        self, line: int, name: str, parents: Sequence[str], table: Table, line_of: LineOf
    ) -> None:
        """For probabilities that the reader has put in their `shape`."""
        self._lines[name] = line_of
        self._keep(line, name, parents, table, table.size)

    def _keep(
        self,
        line: int,
        name: str,
        parents: Sequence[str],
        table: NDArray[np.float64] | None,
        cells: int,
    ) -> None:
        self._tables[name] = parents, table
        self._cells += cells
        self.count(line, len(parents))

    def define_gaussian(
        self, line: int, name: str, parents: Sequence[str], table: Table | None
    ) -> None:
        """`table` is as `Gaussian.rows`; None leaves it unfilled."""
        count, width = self.shape(line, name, parents)
        if table is None:
            table, self._blank[name] = np.full((count, width), np.nan), True
        check_count(line, name, len(table), count)
        self._keep(line, name, parents, table, table.size)

    def define_form(self, line: int, name: str, parents: Sequence[str], form: Form) -> None:
        self._keep(line, name, parents, None, math.prod(self.shape(line, name, parents)))
        self._forms[name] = form

    def define_certain(
        self,
        line: int,
        name: str,
        parents: Sequence[str],
        outcomes: Sequence[str],
        rule: Form | None = None,
    ) -> None:
        """Give a node one certain state for each row, and a rule that says the same."""
        count, width = self.shape(line, name, parents)
        check_count(line, name, len(outcomes), count)
        index = {state: column for column, state in enumerate(self.states(name))}
        try:
            columns = np.array([index[state] for state in outcomes])
        except KeyError as error:
            raise at(line, self.unknown_state(name, name, error.args[0])) from None
        self.define(line, name, parents, columns[:, None] == np.arange(width))
        self._lines.pop(name, None)  # its numbers are not the file's
        sizes = [len(self.states(parent)) for parent in parents]
        self._forms[name] = rule or rule_for(columns, sizes, self.states(name))

    def define_blank(self, line: int, name: str, parents: Sequence[str]) -> None:
        count, width = self.shape(line, name, parents)
        self._keep(line, name, parents, blank_table(self.kind(name), count, width), count * width)
        self._blank[name] = self.kind(name) != "decision"

    def leave_unfilled(self, name: str, filled: Sequence[int]) -> None:
        """Mark all other rows of a table that was defined with blank ones."""
        self._blank[name], self._filled[name] = not filled, filled

    def scale(self, name: str, weight: float) -> None:
        """Multiply a utility, in fractions where that is quick, so that 3 × 0.1 is 0.3."""
        parents, table = self._tables[name]
        if table is not None:
            exact = table.size <= 2_000 and np.abs([*table.ravel(), weight]).max() < 1e100
            with np.errstate(all="ignore"):  # the node refuses what is not finite
                scaled = rationals(table) * rational(weight) if exact else table * weight
            self._tables[name] = parents, scaled.astype(float)

    def normalised(self, line: int, name: str, table: Table) -> Table:
        """For the rows of a noisy node, which cannot be left unfilled."""
        for row in np.flatnonzero(rows.bad(table))[:1].tolist():
            raise at(line, rows.refusal(name, row, "", table[row], 1))
        table, self._rescaled[name] = rows.rescaled(table)
        return table

    def _given(self, name: str) -> tuple[Sequence[str], Table, rows.Places]:
        """A node's parents, its table, and the rows of it that the file fills in."""
        parents, table = self._tables[name]
        assert table is not None
        filled = self._filled.get(name)
        return parents, table, slice(None) if filled is None else np.array(filled, dtype=np.intp)

    def _settle(self, renamed: Mapping[str, Sequence[str]]) -> rows.Settling:
        """Now that the file's scale is known."""
        given = {name: self._given(name) for name in self._lines if not self._blank.get(name)}
        settling = rows.Settling(table[filled] for _, table, filled in given.values())
        for name in list(given):
            parents, table, filled = given.pop(name)
            scope, located = [renamed[n] for n in (*parents, name)], partial(self._located, name)
            table, self._rescaled[name], good = settling.settle(scope, table, filled, located)
            if good is not None:
                self._filled[name], self._blank[name] = good, False
            self._tables[name] = parents, table
        return settling

    def _located(self, name: str, row: int, error: Error) -> Error:
        return at(self._lines[name](row), error)

    def doubt_order(self) -> None:
        """For a file that seems to come from pyAgrum, whose XDSL and UAI reverse the parents."""
        template = N_(
            "pyAgrum can save this format with the parents reversed. If it wrote this file, "
            "check the tables of {names}, or save the network from pyAgrum as BIF."
        )
        if doubtful := [name for name, (parents, _) in self._tables.items() if len(parents) > 1]:
            self.notes.append(Message(template, names=some(doubtful)))

    def finish(self) -> Opened:
        for name, declared in self._declared.items():
            if name not in self._tables and declared.kind != "chance":
                self.define_blank(declared.line, name, ())
        renamed = {
            name: names.restored(name, node.states, node.kept.get(extras.ORIGINALS, ""))
            for name, node in self._declared.items()
        }
        try:  # a node checks its own rows, and in nearly every file they need nothing more
            settling, nodes = rows.Settling(), self._nodes(renamed)
        except Error:
            settling, nodes = self._settle(renamed), self._nodes(renamed)
        orders = {
            node.name: states
            for node, declared in zip(nodes, self._declared.values(), strict=True)
            if declared.kept and (states := extras.original_order(node, declared.kept))
        }
        network = edits.reorder_all_states(Network(nodes, self.name, self.description), orders)
        return unless_bad(Opened(network, self.notes + settling.notes + self._remarks()), settling)

    def _nodes(self, renamed: Mapping[str, Sequence[str]]) -> list[Node]:
        # Some tools put every node at (0, 0) to mean that there is no layout.
        placed = len(renamed) < 2 or len({n.position for n in self._declared.values()}) > 1
        nodes = []
        for name, declared in self._declared.items():
            try:
                nodes.append(self._node(name, renamed, declared.position if placed else None))
            except Error as error:
                raise at(declared.line, error) from None
        return nodes

    def _node(
        self, name: str, renamed: Mapping[str, Sequence[str]], position: Position | None
    ) -> Node:
        if name not in self._tables:
            template = N_("“{name}” has no table. Add one, or check that the file is complete.")
            raise Error(template, name=name)
        parents, table = self._tables[name]
        declared, (original, *listed) = self._declared[name], renamed[name]
        label, states = declared.label, tuple(listed)
        if label and label == names.printable(original):
            label = ""
        if name in self._continuous and table is not None:
            blank = Gaussian(
                original,
                [renamed[parent][0] for parent in parents],
                position=position,
                label=label,
                description=declared.description,
            )
            weighted = [renamed[parent][0] for parent in self.continuous(parents)]
            return extras.restored(blank.with_rows(table, weighted), declared.kept)
        node = Node(
            original,
            self._states.setdefault(states, states),
            [renamed[parent][0] for parent in parents],
            table,
            position=position,
            label=label,
            description=declared.description,
            kind=declared.kind,
            form=self._forms.get(name),
            unfilled=name in self._blank,
            filled=self._filled.get(name, ()),
        )
        self._tables[name] = parents, node.table  # so that only the node's copy is held
        return extras.restored(node, declared.kept)

    def _remarks(self) -> list[Message]:
        blank = [name for name, noted in self._blank.items() if noted]
        normal = self.continuous(blank)
        remarks = {
            rows.RESCALED_NOTE: [name for name, noted in self._rescaled.items() if noted],
            N_("These nodes have no numbers, so their states are equally likely: {names}."): (
                [name for name in blank if self.kind(name) == "chance" and name not in normal]
            ),
            N_("These nodes have no numbers, so they have mean 0 and variance 1: {names}."): normal,
            N_("These utilities have no numbers, so they count as 0: {names}."): (
                [name for name in blank if self.kind(name) == "utility"]
            ),
            N_("Observations saved in the file were not applied, for: {names}."): self.observed,
        }
        if not self._declared:
            return [Message(N_("The file has no nodes. Check that it is complete."))]
        return [Message(text, names=some(found)) for text, found in remarks.items() if found]

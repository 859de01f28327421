"""What can be asked about a junction tree: its shape, and the entries of its tables."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, partial

from bncore import limits
from bncore.errors import N_, Message, TooLarge
from bncore.inference.exact.calibration import calibrate, whole
from bncore.inference.exact.cliques import JunctionTree, Link
from bncore.inference.exact.steps import Absorb, Calibrate, InClique, Plan, Potential, Send
from bncore.inference.question import Question
from bncore.model.factor import Factor, assignment_at, normalise, total
from bncore.model.network import Network
from bncore.toolkit.documents.document import Block, Document, Inline, Mark, Sentence, Sub, fill
from bncore.toolkit.documents.export.static import text
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.toolkit.marking.questions import Askable, Asked, Choice, conditions
from bncore.toolkit.marking.tasks import ScopeTask
from bncore.topics.inference.views import cliques, worked
from bncore.topics.inference.views.junction_tree import METHOD, clique_name, message_name, options


def count(value: int, *slips: tuple[str, int, str]) -> Quantity:
    """Each slip is its title, the count that it gives, and what was done."""
    mistakes = [
        Mistake(title, Decimal(n), Message(story)) for title, n, story in slips if n != value
    ]
    return Quantity(Decimal(value), tuple(mistakes), probability=False)


def fill_ins(tree: JunctionTree) -> Asked:
    slip = (
        N_("Counted the moral edges too"),
        len(tree.fill_ins) + len(tree.married),
        N_("This counts the edges from moralising too. Only those of triangulating are fill-ins."),
    )
    return Asked(_("the number of fill-ins"), partial(count, len(tree.fill_ins), slip), "fill-ins")


def largest_clique(tree: JunctionTree) -> Asked:
    slip = (
        N_("Gave the width"),
        tree.largest - 1,
        N_("This is the order's width. A clique also holds the node that is taken away."),
    )
    label = _("the number of nodes in the largest clique")
    return Asked(label, partial(count, tree.largest, slip), "largest clique")


def which_edges(prompt: str, hint: str, network: Network, links: Sequence[Link]) -> ScopeTask:
    """To choose among the pairs that no arc joins."""
    arcs = {*network.arcs, *(arc[::-1] for arc in network.arcs)}
    pairs = [pair for pair in itertools.combinations(network.names, 2) if pair not in arcs]
    answer = [cliques.spelled(pair) for pair in pairs if pair in links]
    return ScopeTask(prompt, [*map(cliques.spelled, pairs), _("None")], answer or [_("None")], hint)


def which_fill_ins(network: Network, tree: JunctionTree) -> ScopeTask:
    hint = _("As each node goes, join its neighbours that are left. Earlier edges count too.")
    return which_edges(_("Which edges are the fill-ins?"), hint, network, tree.fill_ins)


def about_order(tree: JunctionTree) -> list[Block]:
    words = _("Moralise the graph, then triangulate it in this order: {order}.")
    if tree.tied:
        words = _("Moralise the graph, join {links}, then triangulate it in this order: {order}.")
    links = ", ".join(map(cliques.spelled, tree.tied))
    return [Sentence(fill(words, links=links, order=Mark(", ".join(tree.order), "strong")))]


@dataclass(frozen=True)
class Entry:
    """One row of a clique's table, or of its message to `other`, or once it has absorbed that."""

    kind: type[InClique]
    clique: int
    row: int
    other: int | None = None


def first_entry(step: InClique) -> Entry:
    other = step.source if isinstance(step, Absorb) else getattr(step, "target", None)
    return Entry(type(step), step.clique, 0, other)


@dataclass(frozen=True)
class Passing:
    """A question, and the tree that answers it."""

    question: Question
    plan: Plan
    interventions: Mapping[str, str] = field(default_factory=dict)  # already in the question

    @cached_property
    def _notation(self) -> Notation:
        return Notation(whole(self.question), interventions=self.interventions, whole=True)

    def _scope(self, entry: Entry) -> Sequence[str]:
        tree = self.plan.tree
        if entry.kind is Send and entry.other is not None:
            return tree.separator(entry.clique, entry.other)
        return tree.cliques[entry.clique]

    def entries(self, kind: type[InClique]) -> Iterator[Entry]:
        tree = self.plan.tree
        places: Sequence[tuple[int, int | None]] = tree.schedule(self.plan.root)
        if kind is Absorb:
            places = [(target, source) for source, target in tree.schedule(self.plan.root)]
        elif kind is not Send:
            places = [(place, None) for place in range(len(tree.cliques))]
        for first in (Entry(kind, clique, 0, other) for clique, other in places):
            yield from (replace(first, row=row) for row in range(tree.rows(self._scope(first))))

    def _label(self, entry: Entry) -> tuple[Inline, str]:
        """The table's name, and the row."""
        scope, network = self._scope(entry), self.question.network
        cell = assignment_at(network.variables_of(scope), entry.row)
        name = clique_name(entry.kind, entry.clique)
        if entry.kind is Absorb:
            heard = [a for a, b in self.plan.tree.schedule(self.plan.root) if b == entry.clique]
            name = clique_name(Absorb, entry.clique, [None, *heard].index(entry.other))
        elif entry.other is not None:
            name = message_name(self.plan, entry.clique, entry.other)
        return name, f"({self._notation.variables(scope, cell)})"

    def asked(self, entry: Entry) -> Asked:
        key = f"message {entry.clique} {entry.other} {entry.row}" if entry.kind is Send else ""
        return Asked(self._label(entry), partial(Passing.problem, self, entry), key)

    def _table(self, entry: Entry) -> Factor:
        run = partial(calibrate, self.question, self.plan.tree.order, **options(self.plan))
        try:
            steps = list(run(exact=True))
        except TooLarge:
            steps = list(run())
        made = (step for step in steps if isinstance(step, InClique))
        return next(step.result for step in made if first_entry(step) == replace(entry, row=0))

    def problem(self, entry: Entry) -> Quantity:
        right = self._table(entry)
        unobserved = replace(self, question=replace(self.question, evidence={}))
        other = replace(self, plan=replace(self.plan, hugin=not self.plan.hugin))
        slips = [
            (
                N_("Left the evidence out of the tree"),
                unobserved._table(entry),
                N_(
                    "This leaves out the evidence. Multiply each finding's λ into its clique first."
                ),
            ),
            (
                N_("Normalised too early"),
                normalise(right) if total(right) else right,
                N_("This table has been scaled to sum to 1. Only the beliefs are, at the end."),
            ),
            (
                N_("Used the other form of message"),
                other._table(entry) if entry.kind is Send else right,
                N_(
                    "This is the message of the other form. Shafer–Shenoy leaves out what the "
                    "receiver sent; Hugin keeps it, and the receiver divides by it."
                ),
            ),
        ]
        cell = right.assignment(entry.row)
        mistakes = (
            Mistake(title, decimal(table[cell]), Message(story))
            for title, table, story in slips
            if table[cell] != right[cell]
        )
        return Quantity(decimal(right[cell]), tuple(mistakes), probability=False)

    def askable(self, kind: type[InClique], title: str, step: object = None) -> list[Askable]:
        """Usually about the step's table. None if there are no such entries, or too many."""
        entries = list(itertools.islice(self.entries(kind), limits.QUESTION_NUMBERS + 1))
        if not 0 < len(entries) <= limits.QUESTION_NUMBERS:
            return []

        def at(place: int) -> Asked:
            asked = self.asked(entries[place])
            return replace(asked, label=fill(_("{entry}, not normalised"), entry=asked.label))

        labels = [re.sub("[_{}]", "", text(name)) + row for name, row in map(self._label, entries)]
        usual = entries.index(first_entry(step)) if isinstance(step, kind) else 0
        way_on = _way_on() if kind is Calibrate else _other_tree()
        choice = Choice(_("Entry"), labels, usual)
        return [Askable(at, [choice], title, self.plan.tree.all_cells, way_on)]

    def statement(self) -> list[Block]:
        """The tree and the rules, without which a message has no one value."""
        notation, tree = self._notation, self.plan.tree
        words = _(
            "Pass messages on this junction tree in the Shafer–Shenoy form, without normalising. "
            "{name} is what clique {source} sends to clique {target}."
        )
        if self.plan.hugin:
            words = _(
                "Pass messages on this junction tree in the Hugin form, without normalising, with "
                "clique {root} as the root. A separator's table is φ* after collecting, and φ** "
                "after distributing."
            )
        rules = fill(
            words, name=Sub("μ", "1→2"), source="1", target="2", root=str(self.plan.root + 1)
        )
        blocks: list[Block] = [Sentence(rules)]
        if self.interventions:
            words = _("After {action}, the graph and the tables are as shown here.")
            blocks.append(Sentence(fill(words, action=conditions({}, self.interventions))))
        if given := conditions(self.question.evidence, {}):
            seen = fill(_("You are given {conditions}."), conditions=given)
            blocks.append(Sentence((seen, " ", cliques.about_findings())))
        if len(tree.cliques) <= limits.STEP_NODES:
            blocks.append(cliques.tree_picture(notation, tree, root=self.plan.root))
        table = cliques.cliques_table(notation, tree, range(len(tree.cliques)))
        network = self.question.network
        blocks += [table, *notation.legend(network.names)]
        if any("=" not in notation.variable(n.name, {n.name: n.states[0]}) for n in network):
            words = _("A small letter means that its node is true, and after ¬ that it is false.")
            blocks.append(Sentence(Mark(words, "muted")))
        return blocks

    def solution(self) -> Document:
        size = METHOD.measure(self.question, self.plan.tree.order)
        working = worked.run(self.question, METHOD.name, size, options=options(self.plan))
        return worked.document(working, self._notation)

    def structure(self) -> Document:
        return worked.structure(self.plan.tree, self._notation)


def _way_on() -> str:
    return _("Close this, and compare your working with the steps.")


def _other_tree() -> str:
    return _(
        "Your number may be right on another tree, or with a table in another clique. Close this, "
        "and compare the step “Give each table to a clique”. “Order” changes the tree."
    )


def shape(tree: JunctionTree) -> list[Askable]:
    kinds: dict[str, Callable[[JunctionTree], Asked]] = {
        _("Fill-ins"): fill_ins,
        _("Largest clique"): largest_clique,
    }
    return [Askable(partial(at, tree), (), title, way_on=_way_on()) for title, at in kinds.items()]


def tables(passing: Passing, step: object) -> dict[type, list[Askable]]:
    titles: dict[type[InClique], str] = {
        Potential: _("A clique's first table"),
        Send: _("Message"),
        **({Absorb: _("A clique's updated table")} if passing.plan.hugin else {}),
        Calibrate: _("Calibrated clique"),
    }
    return {kind: passing.askable(kind, title, step) for kind, title in titles.items()}

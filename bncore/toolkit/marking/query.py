"""A network's query as a problem to mark, and its slips."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from itertools import combinations, islice

from bncore import limits
from bncore.errors import N_, ImpossibleEvidence, Message, TooLarge, some
from bncore.inference.evidence import Evidence
from bncore.inference.exact.steps import Normalise, Step
from bncore.inference.query import steps
from bncore.inference.question import ask
from bncore.model.factor import assignment_at, reorder
from bncore.model.network import Network, Node
from bncore.toolkit.documents.document import conditional
from bncore.toolkit.marking.calculation import Typed, decimal
from bncore.toolkit.marking.deferred import Deferred
from bncore.toolkit.marking.problems import Numbers, Route, Routes, Row, Slip, compared, total
from bncore.toolkit.marking.slips import ending
from bncore.toolkit.marking.slips.ending import DENOMINATOR, DIVIDING

_HOLDS = "true", "t", "yes", "y", "positive", "present", "真", "是"
_STEP_WORK = 2_500  # Python's own, whatever the size of the factor


_PRODUCTS = Message(N_("the products, before they are divided by their total"))
_TABLE_ROWS = 6


@dataclass(frozen=True)
class Query:
    """One row of P(targets | evidence)."""

    network: Network
    targets: tuple[str, ...]
    evidence: Evidence
    row: int = 0
    scales: tuple[Decimal, ...] = ()
    named_by_node: bool = False  # each observation is a node that is named after it

    probability = True

    @property
    def slips(self) -> Sequence[Slip]:
        return SLIPS

    @cached_property
    def _solved(self) -> tuple[Numbers, int]:
        rows = math.prod(len(self.network[name].states) for name in self.targets)
        if rows > limits.CHECKED_ROWS:
            raise TooLarge(
                N_("An answer with more than {limit:,} rows cannot be checked. Ask about less."),
                limit=limits.CHECKED_ROWS,
            )
        work = 0
        for step in steps(self.network, self.targets, self.evidence):
            work += _STEP_WORK + step.result.size if hasattr(step, "result") else 0
        return _joint(step, self.targets), work

    @property
    def weights(self) -> Numbers:
        """What is divided by its total to give the answer."""
        return self._solved[0]

    @property
    def work(self) -> int:
        return self._solved[1]

    @cached_property
    def priors(self) -> Numbers:
        return _weights(self.network, self.targets, {})

    @cached_property
    def singly(self) -> dict[str, Numbers]:
        """The weights with each observation alone. Several slips start from them."""
        return {
            name: Deferred(partial(_weights, self.network, self.targets, {name: finding}))
            for name, finding in self.evidence.items()
        }

    @property
    def divides(self) -> bool:
        return bool(self.evidence)

    @cached_property
    def value(self) -> Decimal:
        return self.weights[self.row] / total(self.weights)

    def label(self, row: int) -> str:
        states = assignment_at(self.network.variables_of(self.targets), row)
        if self.named_by_node:
            return states[self.targets[0]]
        return ", ".join(f"{name} = {state}" for name, state in states.items())

    def observation(self, name: str) -> str:
        finding = self.evidence[name]
        return (
            f"{name} = {finding}" if isinstance(finding, str) and not self.named_by_node else name
        )

    def elsewhere(self, typed: Typed) -> None:
        return None


def usual_state(states: Sequence[str]) -> int:
    """The one that a question is most often about: that the thing holds, or else the first.

    >>> [usual_state(states) for states in (["No", "Yes"], ["l0", "l1"], ["g1", "g2", "g3"])]
    [1, 1, 0]
    """
    if len(states) != 2:
        return 0
    return int(states[1].lower() in _HOLDS or (states[0][-1], states[1][-1]) == ("0", "1"))


def _joint(last: Step, targets: Sequence[str]) -> Numbers:
    """P(targets, evidence), with the last target fastest."""
    assert isinstance(last, Normalise)
    return [decimal(value) for _states, value in reorder(last.factor, targets).items()]


def _weights(network: Network, targets: Sequence[str], evidence: Evidence) -> Numbers:
    working = steps(network, targets, evidence, memory=limits.REPLAY_BYTES)
    try:
        return _joint(deque(working, maxlen=1).pop(), targets)
    except ImpossibleEvidence:
        return [Decimal(0)] * math.prod(len(network[name].states) for name in targets)


def _only(query: Query, names: Sequence[str]) -> Numbers:
    if len(names) == len(query.evidence):
        return query.weights
    if len(names) < 2:
        return list(query.singly[names[0]]) if names else query.priors
    return _weights(query.network, query.targets, {name: query.evidence[name] for name in names})


def _likelihoods(weights: Numbers, priors: Numbers) -> Numbers:
    return [w / prior if prior else prior for w, prior in zip(weights, priors, strict=True)]


def _route(query: Query, weights: Numbers, story: Message) -> Route | None:
    """The route that reaches these weights, and is right from there on."""
    if not (whole := total(weights)):
        return None
    rows = compared(query, query.weights, weights)
    return Route(weights[query.row] / whole, story, _PRODUCTS, rows)


def reversed_conditional(query: Query) -> Routes:
    story = N_(
        "This is P({seen} | {asked}), and the question asks the reverse. Multiply by the prior, "
        "then divide by the probability of what was observed."
    )
    prior, own = query.priors[query.row], query.weights[query.row]
    groups = dict.fromkeys([tuple(query.evidence), *((name,) for name in query.evidence)])
    for names in groups if query.evidence and prior else ():
        value = _only(query, names)[query.row] / prior
        rows = (
            Row(Message(N_("Likelihood")), own / prior, value),
            Row(Message(N_("Prior")), prior, None),
            Row(DENOMINATOR, total(query.weights), None),
        )
        seen = some(map(query.observation, names))
        told = Message(story, seen=seen, asked=query.label(query.row))
        yield Route(value, told, Message(N_("setting up Bayes' rule")), rows)


def prior_ignored(query: Query) -> Routes:
    story = N_("The prior was ignored. Multiply each likelihood by its prior before you divide.")
    if query.evidence:
        yield _route(query, _likelihoods(query.weights, query.priors), Message(story))


def observation_left_out(query: Query) -> Routes:
    if len(query.evidence) > 1:
        story = Message(N_("All the observations were left out, so this is the prior."))
        yield _route(query, query.priors, story)
    for name in query.evidence:
        story = Message(N_("The observation “{seen}” was left out."), seen=query.observation(name))
        yield _route(query, _only(query, [n for n in query.evidence if n != name]), story)


def treated_as_independent(query: Query) -> Routes:
    """Given what is asked, or outright."""
    if len(query.evidence) < 2:
        return
    priors, singles = query.priors, []
    for name in query.evidence:
        singles.append(_only(query, [name]))
        yield None  # each counts as a replay
    columns = zip(priors, *(_likelihoods(single, priors) for single in singles), strict=True)
    story = N_(
        "The observations' likelihoods were multiplied as if they were independent. They are "
        "not, even once the asked variable is known."
    )
    yield _route(query, [math.prod(column, start=Decimal(1)) for column in columns], Message(story))
    story = N_(
        "The denominator multiplies the observations' separate probabilities, as if they were "
        "independent. Add up the products instead."
    )
    bottom = math.prod(map(total, singles), start=Decimal(1))
    rows = (Row(DENOMINATOR, total(query.weights), bottom),)
    yield Route(query.weights[query.row] / bottom, Message(story), DIVIDING, rows)


def parents_swapped(query: Query) -> Routes:
    story = N_(
        "The table of “{name}” was read with its parents “{first}” and “{second}” swapped. Check "
        "which parent each column stands for."
    )
    kept = [query.network[name] for name in ask(query.network, query.targets, query.evidence).kept]
    for node in kept:
        for a, b in combinations(node.parents, 2):
            parents = [{a: b, b: a}.get(parent, parent) for parent in node.parents]
            misread = Node(node.name, node.states, parents, node.table)
            network = Network(misread if other is node else other for other in kept)
            weights = _weights(network, query.targets, query.evidence)
            if whole := total(weights):
                told = Message(story, name=node.name, first=a, second=b)
                step = Message(N_("reading the table of “{name}”"), name=node.name)
                rows = Deferred(partial(_misread, query.network, network, node.name))
                yield Route(weights[query.row] / whole, told, step, rows)
            else:
                yield None


def _misread(right: Network, theirs: Network, name: str) -> tuple[Row, ...]:
    table = right.factor(name)
    other = reorder(theirs.factor(name), table.scope)
    differing = (
        Row(conditional(f"{name} = {states[-1]}", *states[:-1]), decimal(a), decimal(b))
        for (states, a), (_states, b) in zip(table.items(), other.items(), strict=True)
        if a != b
    )
    return tuple(islice(differing, _TABLE_ROWS))


def not_summed(query: Query) -> Routes:
    story = N_("Only “{name} = {state}” was counted. “{name}” is hidden, so add up all its states.")
    for name in ask(query.network, query.targets, query.evidence).hidden:
        if name not in query.evidence:
            table = _weights(query.network, (name, *query.targets), query.evidence)
            size = len(query.weights)
            for place, state in enumerate(query.network[name].states):
                weights = table[place * size : (place + 1) * size]
                yield _route(query, weights, Message(story, name=name, state=state))


SLIPS = (
    Slip(N_("Not normalised"), ending.not_normalised),
    Slip(N_("The conditional reversed"), reversed_conditional),
    Slip(N_("The prior ignored"), prior_ignored),
    ending.COMPLEMENT,
    Slip(N_("A term missing from the denominator"), ending.term_missing),
    Slip(N_("An observation left out"), observation_left_out),
    Slip(N_("Observations treated as independent"), treated_as_independent),
    Slip(N_("Two parents swapped"), parents_swapped),
    Slip(N_("Rounding before dividing"), ending.rounded_early),
    Slip(N_("A hidden variable not summed out"), not_summed),
    ending.ANOTHER_ROW,
    ending.CUT_OFF,
    ending.PERCENT_SIGN,
)

"""The value of information, and the range over which the best choice stays."""

import math
from collections.abc import Mapping, Sequence

from bncore.decisions.information import Working
from bncore.decisions.problem import Problem
from bncore.decisions.ranges import End, Range, stable_range
from bncore.inference.evidence import Evidence
from bncore.model.factor import assignment_at
from bncore.model.network import Network
from bncore.toolkit.decisions.views import policies
from bncore.toolkit.decisions.views.amounts import amount, operand
from bncore.toolkit.documents.document import (
    Block,
    Document,
    Formula,
    Inline,
    Mark,
    Pick,
    Section,
    Sentence,
    Table,
)
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import elided, listed, spelled
from bncore.toolkit.drawing.diagram import diagram

_CASES_SHOWN = 24


def ranking(
    decision: str,
    values: Mapping[str, float | None],
    known: Sequence[str] = (),
    picked: str = "",
    caused: Sequence[str] = (),
) -> list[Block]:
    """`known` are seen before the decision anyway, and `caused` depend on it. None is hidden."""
    rows: list[list[Inline]] = []
    for name, value in values.items():
        note = (" ", Mark(_("(seen anyway)"), "muted")) if name in known else ""
        button = Pick(name, name, name == picked, button=True)
        rows.append([(button, note), "?" if value is None else amount(value)])
    title = _("Before deciding {decision}").format(decision=decision)
    blocks: list[Block] = [Table([_("Node"), _("Value of knowing it")], rows, 1, title)]
    if not rows:
        words = _("There is nothing more to learn before deciding {decision}.")
        blocks = [Sentence(words.format(decision=decision))]
    if caused:
        words = _("Affected by the choice, so not known beforehand: {names}.")
        blocks.append(Sentence(Mark(words.format(names=listed(caused)), "muted")))
    return blocks


def working(found: Working) -> list[Block]:
    rows: list[list[Inline]] = [
        [case.state, amount(case.probability), listed(case.options), amount(case.expected_utility)]
        for case in found.cases[:_CASES_SHOWN]
    ]
    if len(found.cases) > _CASES_SHOWN:
        rows.append(["⋮"] * 4)
    terms = [f"{amount(c.probability)} × {operand(c.expected_utility)}" for c in found.cases]
    best = _("Best {decision}").format(decision=found.decision)
    if found.value:
        words = _("So pay up to {value} to learn {name} before deciding {decision}.")
    else:
        words = _("Knowing {name} would not lead to a better choice, so it is worth nothing.")
    knowing, not_knowing = amount(found.knowing), amount(found.not_knowing)
    difference = f"{knowing} − {operand(found.not_knowing)} = "
    return [
        Table([found.name, _("Probability"), best, _("Expected utility")], rows, 1),
        Formula((_("Knowing it"), " = ", elided(" + ", terms, 8), " = ", knowing)),
        Formula((_("Not knowing it"), " = ", not_knowing)),
        Formula((_("Value"), " = ", difference, Mark(amount(found.value)))),
        Sentence(words.format(value=amount(found.value), name=found.name, decision=found.decision)),
    ]


def document(problem: Problem, values: Mapping[str, float], found: Working) -> Document:
    known = problem.known_at(found.decision)
    sections = [
        Section("", [diagram(problem.network, evidence=problem.evidence)]),
        Section("", ranking(found.decision, values, known)),
        Section(_("What {name} is worth").format(name=found.name), working(found)),
    ]
    return Document(_("The value of information"), sections)


def entry_count(network: Network, name: str) -> int:
    """Of two states only the first is listed: the other is 1 minus it."""
    rows, width = network[name].table.shape
    return int(rows * (1 if width == 2 else width))


def entry(network: Network, name: str, place: int) -> tuple[dict[str, str], str]:
    node = network[name]
    row, column = divmod(place, entry_count(network, name) // len(node.table))
    return assignment_at([network[p].variable for p in node.parents], row), node.states[column]


def ranges(network: Network, name: str, places: range, evidence: Evidence) -> list[Range]:
    return [stable_range(network, name, *entry(network, name, p), evidence) for p in places]


def _entry_name(network: Network, name: str, given: Mapping[str, str], state: str) -> str:
    if network[name].kind == "utility":
        return f"{name}({spelled(given)})" if given else name
    return f"P({name} = {state} | {spelled(given)})" if given else f"P({name} = {state})"


def _span(found: Range) -> str:
    low, high = amount(found.low.value), amount(found.high.value)
    if found.low.beyond is None and found.high.beyond is None:
        return _("any value")
    if math.isinf(found.high.value):
        return _("{low} or more").format(low=low)
    if math.isinf(found.low.value):
        return _("{high} or less").format(high=high)
    return _("{low} to {high}").format(low=low, high=high)


def _beyond(end: End) -> Inline:
    if end.beyond is None:
        return "–"
    rule = policies.rule(end.beyond)
    return rule if end.beyond.parents else f"{end.beyond.decision.name} = {rule}"


def range_table(network: Network, name: str, places: range, found: Sequence[Range]) -> list[Block]:
    policy = found[0].policy
    rows: list[list[Inline]] = [
        [
            _entry_name(network, name, *entry(network, name, place)),
            amount(one.value),
            Mark(_span(one), "strong"),
            _beyond(one.low),
            _beyond(one.high),
        ]
        for place, one in zip(places, found, strict=True)
    ]
    header = [_("Number"), _("Now"), _("The choice stays for"), _("Best below"), _("Best above")]
    now = _("The best choice of {decision} is now: {rule}.")
    notes = [_("One number moves at a time, and later decisions adapt.")]
    if network[name].kind == "chance":
        notes.append(_("The rest of its row moves in proportion."))
    if any(len(best) > 1 for best in policy.values()):
        notes.append(_("Where options tie, the range is that of the first."))
    return [
        Sentence(now.format(decision=policy.decision.name, rule=policies.rule(policy))),
        Table(header, rows, 1),
        Sentence(Mark(" ".join(notes), "muted")),
    ]

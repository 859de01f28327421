"""The value of information, and the range over which the best choice stays."""

import math
from collections.abc import Collection, Mapping, Sequence

from bncore.decisions import information
from bncore.decisions.information import Purchase, Working
from bncore.decisions.problem import Problem
from bncore.decisions.ranges import End, Range, stable_range
from bncore.decisions.solution import decide
from bncore.inference.evidence import Evidence
from bncore.model.factor import assignment_at
from bncore.model.network import Network
from bncore.toolkit.documents.amounts import amount, operand
from bncore.toolkit.documents.document import (
    Beside,
    Block,
    Document,
    Formula,
    Inline,
    Mark,
    Pick,
    Section,
    Sentence,
    Table,
    conditional,
    fill,
)
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import elided, listed, spelled
from bncore.toolkit.tables import policies

_CASES_SHOWN = 24
_DECISIONS_REPORTED = 4


def _value_table(decision: str, rows: list[list[Inline]]) -> Table:
    title = _("Before deciding {decision}").format(decision=decision)
    return Table([_("Node"), _("Value of knowing it")], rows, 1, title)


def _value(value: float, bought: Mapping[str, Purchase] | None, name: str) -> str:
    if not bought or name not in bought:
        return amount(value)
    words = _("{worth}, or {value} after its cost")
    return words.format(worth=amount(bought[name].worth), value=amount(value))


def ranking(
    decision: str,
    values: Mapping[str, float | None],
    known: Sequence[str] = (),
    picked: str = "",
    caused: Sequence[str] = (),
    bought: Mapping[str, Purchase] | None = None,
) -> list[Block]:
    """`known` are seen before the decision anyway, and `caused` depend on it. None is hidden."""
    rows: list[list[Inline]] = []
    for name, value in values.items():
        note = (" ", Mark(_("(seen anyway)"), "muted")) if name in known else ""
        button = Pick(name, name, name == picked, button=True)
        rows.append([(button, note), "?" if value is None else _value(value, bought, name)])
    blocks: list[Block] = [_value_table(decision, rows)]
    if not rows:
        words = _("There is nothing more to learn before deciding {decision}.")
        blocks = [Sentence(words.format(decision=decision))]
    if caused:
        words = _("Affected by the choice, so not known beforehand: {names}.")
        blocks.append(Sentence(Mark(words.format(names=listed(caused)), "muted")))
    return blocks


def _with_cost(found: Working, bought: Purchase) -> Sentence:
    words = _(
        "Knowing {name} before deciding {decision} is worth {worth}, so pay up to that for "
        "{choice}. It costs {cost}, and the gain after that cost is {value}."
    )
    if not found.value:
        words = _(
            "Knowing {name} before deciding {decision} is worth {worth}, so pay up to that for "
            "{choice}. It costs {cost}, so nothing is gained."
        )
    body = fill(
        words,
        name=found.name,
        decision=found.decision,
        choice=f"{bought.decision} = {bought.option}",
        worth=Mark(amount(bought.worth), "strong"),
        cost=amount(bought.cost),
        value=Mark(amount(found.value), "strong"),
    )
    return Sentence(body)


def lead(found: Working) -> Sentence:
    if found.purchase:
        return _with_cost(found, found.purchase)
    if found.value:
        words = _("Pay up to {value} to learn {name} before deciding {decision}.")
    else:
        words = _("Knowing {name} would not lead to a better choice, so it is worth nothing.")
    value = Mark(amount(found.value), "strong")
    return Sentence(fill(words, value=value, name=found.name, decision=found.decision))


def working(found: Working) -> list[Block]:
    rows: list[list[Inline]] = [
        [case.state, amount(case.probability), listed(case.options), amount(case.expected_utility)]
        for case in found.cases[:_CASES_SHOWN]
    ]
    if len(found.cases) > _CASES_SHOWN:
        rows.append(["⋮"] * 4)
    terms = [f"{amount(c.probability)} × {operand(c.expected_utility)}" for c in found.cases]
    best = _("Best {decision}").format(decision=found.decision)
    knowing, not_knowing = amount(found.knowing), amount(found.not_knowing)
    difference = f"{knowing} − {operand(found.not_knowing)} = "
    value = _("Value after its cost") if found.purchase else _("Value")
    return [
        lead(found),
        Table([found.name, _("Probability"), best, _("Expected utility")], rows, 1),
        Formula((_("Knowing it"), " = ", elided(" + ", terms, 8), " = ", knowing)),
        Formula((_("Not knowing it"), " = ", not_knowing)),
        Formula((value, " = ", difference, Mark(amount(found.value)))),
        *([_before_cost(found.purchase)] if found.purchase else []),
    ]


def _before_cost(bought: Purchase) -> Formula:
    label = _("Value once {choice} is chosen").format(choice=f"{bought.decision} = {bought.option}")
    difference = f"{amount(bought.knowing)} − {operand(bought.not_knowing)} = "
    return Formula((label, " = ", difference, Mark(amount(bought.worth))))


def document(
    setting: Section, problem: Problem, values: Mapping[str, float], found: Working
) -> Document:
    known = problem.known_at(found.decision)
    bought = information.purchases(problem.network, found.decision, problem.evidence)
    sections = [
        setting,
        Section("", ranking(found.decision, values, known, bought=bought)),
        Section(_("What {name} is worth").format(name=found.name), working(found)),
    ]
    return Document(_("The value of information"), sections)


def summary(network: Network, evidence: Evidence, unlisted: Collection[str]) -> list[Block]:
    """For a report: the best policy, and the most valuable nodes to know before each decision."""
    solution = decide(network, evidence)
    blocks: list[Block] = [policies.headline(solution), *policies.options_table(solution)]
    for decision, policy in list(solution.policy.items())[:_DECISIONS_REPORTED]:
        found = information.values(network, decision, evidence)
        rows: list[list[Inline]] = [
            [name, amount(value)] for name, value in found.items() if name not in unlisted
        ]
        tables = [policies.policy_table(policy, range(_CASES_SHOWN))]
        if rows:
            tables.append(_value_table(decision, rows[:_CASES_SHOWN]))
        blocks.append(Beside(tables))
        if len(policy) > _CASES_SHOWN:
            words = _("Only the first {count} rows of this policy are printed.")
            blocks.append(Sentence(words.format(count=_CASES_SHOWN)))
    if left_out := list(solution.policy)[_DECISIONS_REPORTED:]:
        words = _("Later decisions are left out: {names}.")
        blocks.append(Sentence(words.format(names=listed(left_out))))
    return blocks


def entry_count(network: Network, name: str) -> int:
    """Of two states only the first is listed: the other is 1 minus it."""
    rows, width = network[name].table.shape
    return int(rows * (1 if width == 2 else width))


def entry(network: Network, name: str, place: int) -> tuple[dict[str, str], str]:
    node = network[name]
    row, column = divmod(place, entry_count(network, name) // len(node.table))
    return assignment_at(network.variables_of(node.parents), row), node.states[column]


def ranges(network: Network, name: str, places: range, evidence: Evidence) -> list[Range]:
    return [stable_range(network, name, *entry(network, name, p), evidence) for p in places]


def _entry_name(network: Network, name: str, given: Mapping[str, str], state: str) -> str:
    if network[name].kind == "utility":
        return f"{name}({spelled(given)})" if given else name
    return conditional(f"{name} = {state}", spelled(given))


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

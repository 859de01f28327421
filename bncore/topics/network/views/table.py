"""A node's table, states and likelihoods as things to type in."""

from collections.abc import Mapping

from bncore.inference.evidence import Finding, likelihood
from bncore.model.factor import assignment_at
from bncore.model.network import Network, Node
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import Field, Inline, Mark, Pick, Sentence, Table
from bncore.toolkit.documents.i18n import _, ngettext, say
from bncore.topics.network.drafts import Draft, can_normalise, read_row


def conditional(left: str, given: list[str] | tuple[str, ...]) -> str:
    return f"P({left} | {', '.join(given)})" if given else f"P({left})"


def probability_table(
    network: Network, node: Node, rows: range, draft: Draft, *, editable: bool = True
) -> Table:
    parents = [network[name].variable for name in node.parents]
    lines = []
    for row in rows:
        given = assignment_at(parents, row)
        cells = (
            _fields(node, row, given, draft) if editable else map(numbers.typed, node.table[row])
        )
        lines.append([*given.values(), *cells])
    header: list[Inline] = [Mark(name, "muted") for name in node.parents]
    header += [*node.states, Mark(_("Sum"), "muted")] if editable else node.states
    return Table(header, lines, len(parents), conditional(node.name, node.parents))


def _fields(node: Node, row: int, given: Mapping[str, str], draft: Draft) -> list[Inline]:
    typed = draft.rows.get(row, {})
    reading = read_row(node.table[row], typed) if typed else None
    condition = [f"{name} = {state}" for name, state in given.items()]
    fields: list[Inline] = [
        Field(
            row,
            column,
            typed.get(column, numbers.typed(node.table[row, column])),
            conditional(f"{node.name} = {state}", condition),
            invalid=reading is not None and column in reading.faults,
        )
        for column, state in enumerate(node.states)
    ]
    if reading is None:
        return [*fields, Mark("1", "muted")]
    total = "✗" if reading.faults else f"{numbers.typed(reading.total)} ≠ 1"
    fix = Pick(_("Normalise"), f"normalise {row}", button=True) if can_normalise(reading) else ""
    return [*fields, Mark((total, " ", fix), "wrong")]


def draft_notes(node: Node, draft: Draft) -> list[Sentence]:
    if not (count := len(draft.rows)):
        hint = _("Type 0.25, 25% or 1/4, or paste a block from a spreadsheet.")
        return [Sentence(Mark(hint, "muted"))]
    readings = [read_row(node.table[row], typed) for row, typed in draft.rows.items()]
    faults = [fault for reading in readings for fault in reading.faults.values()]
    status = ngettext(
        "{count} row is a draft. The network keeps its old numbers until the row sums to 1.",
        "{count} rows are drafts. The network keeps their old numbers until they sum to 1.",
        count,
    )
    buttons: list[Inline] = [Pick(_("Discard the draft"), "discard all", button=True)]
    if sum(map(can_normalise, readings)) > 1:
        buttons.append(Pick(_("Normalise all"), "normalise all", button=True))
    causes = [say(fault) for fault in faults[:3]]
    if any(reading.mixed for reading in readings):
        causes.append(
            _("A number is above 1. Add % for a percentage, or type a count in every cell.")
        )
    return [
        *(Sentence(Mark(cause, "wrong")) for cause in causes),
        Sentence((status.format(count=count), " ", *buttons)),
    ]


def state_list(node: Node) -> Table:
    """Each state's name with its buttons, and a last field for a new one."""
    rows: list[list[Inline]] = []
    for row, state in enumerate(node.states):
        buttons = [
            ("↑", "up", _("Move {state} up"), row > 0),
            ("↓", "down", _("Move {state} down"), row < len(node.states) - 1),
            ("✕", "remove", _("Delete the state {state}"), len(node.states) > 1),
        ]
        picks = tuple(
            Pick(sign, f"{verb} {state}", label=label.format(state=state), button=True)
            for sign, verb, label, offered in buttons
            if offered
        )
        name = _("Name of state {number}").format(number=row + 1)
        rows.append([Field(row, 0, state, name, kind="name"), picks])
    new = Field(len(rows), 0, "", _("New state"), _("Add a state…"), kind="name")
    return Table([_("States"), ""], [*rows, [new, ""]])


def likelihood_table(node: Node, finding: Finding | None) -> Table:
    weights = [1.0] * len(node.states) if finding is None else likelihood(node.variable, finding)
    label = _("Likelihood of {name} = {state}")
    rows: list[list[Inline]] = [
        [state, Field(row, 0, numbers.typed(weight), label.format(name=node.name, state=state))]
        for row, (state, weight) in enumerate(zip(node.states, weights, strict=True))
    ]
    return Table([node.name, _("Likelihood")], rows, labels=1)

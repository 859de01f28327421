"""The network and its whole explanation, for the report; and one part, for Solution."""

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bncore import limits
from bncore.decisions.problem import intervene_in_order
from bncore.errors import Error, Message
from bncore.inference.analysis.interval import interval
from bncore.inference.engine.gradients import parameters
from bncore.model.factor import assignment_at
from bncore.model.gaussian import Gaussian
from bncore.model.network import Network
from bncore.toolkit.documents import certainty, gaussians, numbers
from bncore.toolkit.documents.document import (
    Beside,
    Block,
    Document,
    Formula,
    Mark,
    Section,
    Sentence,
    Table,
    conditional,
)
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.documents.notation import listed, observation
from bncore.toolkit.documents.report import Chapter, Piece, Plot, Share, call, chapter
from bncore.toolkit.drawing.diagram import diagram
from bncore.toolkit.tables import policies, worth
from bncore.topics.explain.doing import contrast
from bncore.topics.explain.focus import Focus
from bncore.topics.explain.scenarios import outcomes
from bncore.topics.explain.views import (
    charts,
    doing,
    findings,
    information,
    scenarios,
    sensitivity,
    terms,
)
from bncore.topics.explain.views.charts import Part
from bncore.topics.explain.views.terms import node_table


@dataclass(frozen=True)
class Contents:
    network: Network  # as it was drawn, with its decisions and all its arcs
    focus: Focus
    story: str
    reach: str
    compared: Sequence[str]  # the target first
    actions: Mapping[str, str]  # empty to leave out seeing and doing


def share(contents: Contents) -> Share:
    focus, network = contents.focus, contents.network
    parts: list[tuple[object, str, Callable[[], Sequence[Piece]]]] = [
        (True, _("The question"), lambda: _question(network, focus)),
        (network.utilities, _("What to do"), lambda: _decisions(network, focus)),
        (focus.evidence, _("Which findings matter"), lambda: _findings(focus)),
        (True, _("What to check next"), lambda: _next(focus)),
        (True, _("How sure"), lambda: _sure(focus, contents.reach)),
        (network.scenarios, _("Scenarios"), lambda: _scenarios(contents)),
        (contents.actions, _("Seeing and doing"), lambda: _doing(contents)),
    ]
    try:
        focus.answer()
    except Error as refusal:
        return unexplained(network, contents.story, refusal.message)
    chapters = [chapter("explanation", title, make) for wanted, title, make in parts if wanted]
    program = _program(focus, {one.title for one in chapters if not one.refused})
    return Share([*_model(network, contents.story, focus), *chapters], further=program)


def unexplained(network: Network, story: str, cause: Message | None = None) -> Share:
    why = Chapter("explanation", _("The question"), [Sentence(say(cause))] if cause else [])
    return Share([*_model(network, story, None), why])


def _program(focus: Focus, answered: Container[str]) -> list[str]:
    """`answered` are the titles of the parts that were not refused."""
    lines, network = ["", f"evidence = {dict(focus.evidence)!r}"], "network"
    if focus.interventions:
        lines.append(call("acted = bncore.intervene", network, repr(dict(focus.interventions))))
        network = "acted"
    asked = network, repr(focus.target)
    lines.append(call("answer = bncore.query", *asked, "evidence"))
    with suppress(Error):  # the report says why there is none
        interval(focus.network, focus.target, focus.evidence)
        lines.append(call("bounds = bncore.interval", *asked, "evidence"))
    if _("What to check next") in answered:
        lines.append(call("bits = bncore.information", *asked, "evidence"))
    if _("How sure") in answered:
        lines.append(call("entries = bncore.sensitivity", *asked, repr(focus.state), "evidence"))
    return lines


def _question(network: Network, focus: Focus) -> list[Block]:
    answer = terms.strong(numbers.probability(focus.answer()))
    blocks = [Formula((terms.question(focus), " = ", answer)), *_observed(focus)]
    blocks += certainty.interval_blocks(focus.network, focus.target, focus.evidence)
    blocks += certainty.not_causes(network) if focus.interventions else []
    if focus.decisions:
        words = _("A decision that is still open is taken to follow the best policy: {names}.")
        blocks += [Sentence(words.format(names=listed(focus.decisions))), Sentence(policies.held())]
    return blocks


def solution(title: str, focus: Focus, part: Part) -> Document:
    """One part with its working."""
    opening = [Formula(terms.question(focus)), *_observed(focus), *part.lead, *part.notes]
    working = [Section(_("Working"), part.working)] if part.working else []
    return Document(title, [Section("", opening), *working])


def _observed(focus: Focus) -> list[Block]:
    """In full, since a formula calls long evidence by that word, and a file stands alone."""
    written = ", ".join(observation(*item) for item in focus.evidence.items())
    return [Sentence(_("Observed: {findings}.").format(findings=written))] if written else []


def _printed(part: Part) -> list[Piece]:
    plots = [Plot("", partial(charts.figure, part.chart))] if part.chart else []
    return [*part.lead, *plots, *part.notes]


def _graph(network: Network, focus: Focus | None) -> list[Block]:
    if len(network) > limits.REPORT_DRAWN_NODES:
        words = _("With {count:,} nodes, the network is too large for a picture on one page.")
        return [Sentence(words.format(count=len(network))), *certainty.not_causes(network)]
    meaning = [*certainty.dashed_arcs(network), *certainty.not_causes(network)]
    if focus is None:
        return [diagram(network), *meaning]
    picture = diagram(
        network,
        marks={focus.target: "asked"},
        evidence=focus.evidence,
        interventions=focus.interventions,
        titles={name: f"{name} ({caption})" for name, caption in terms.captions(focus).items()},
    )
    return [picture, *meaning]


def _decisions(network: Network, focus: Focus) -> list[Block]:
    actions = focus.interventions
    return worth.summary(intervene_in_order(network, actions), focus.evidence, actions)


def _findings(focus: Focus) -> list[Piece]:
    return _printed(findings.part(focus, findings.solve(focus)))


def _next(focus: Focus) -> list[Piece]:
    found = information.solve(focus)
    results = [information.results(focus, found, name) for name in list(found.joints)[:3]]
    return [*_printed(information.part(focus, found)), *([Beside(results)] if results else [])]


def _sure(focus: Focus, reach: str) -> list[Piece]:
    found = focus.swings(reach)
    return [*_printed(sensitivity.part(focus, found, reach)), *sensitivity.ranges(found, reach)]


def _scenarios(contents: Contents) -> list[Piece]:
    focus, saved = contents.focus, contents.network.scenarios
    compared = scenarios.compared(saved, scenarios.present(focus.evidence, focus.interventions))
    found = outcomes(contents.network, compared, contents.compared)
    part = scenarios.part(focus, found, contents.compared)
    return [scenarios.listing(compared), *(_printed(part) if part.chart else part.notes)]


def _doing(contents: Contents) -> list[Piece]:
    part = doing.part(contrast(contents.focus, contents.actions))
    return [*_printed(part), *part.working]


def _model(network: Network, story: str, focus: Focus | None) -> list[Chapter]:
    opening = [Sentence(story)] if story else []
    if network.unfilled:
        words = _("Nobody has filled in the tables of {names}.")
        opening.append(Sentence(Mark(words.format(names=listed(network.unfilled)), "wrong")))
    rows = [[n.name, n.label, n.description] for n in network if n.label or n.description]
    notes = [Table([_("Node"), _("Label"), _("Notes")], rows, 1)] if rows else []
    return [
        Chapter("opening", "", opening),
        chapter("graph", _("Graph"), lambda: _graph(network, focus)),
        Chapter("tables", _("Notes"), notes),
        chapter("tables", _("Tables"), lambda: _tables(network)),
    ]


def _normal_table(network: Network, node: Gaussian) -> Table:
    parents = network.variables_of(node.discrete_parents)
    weights = [f"× {name}" for name in node.weights]
    header = [*node.discrete_parents, _("Intercept"), *weights, _("Variance")]
    rows = [
        [*assignment_at(parents, place).values(), *map(gaussians.signed, row)]
        for place, row in enumerate(node.rows.tolist())
    ]
    return Table(header, rows, len(parents), conditional(node.name, *node.parents, letter="p"))


def _tables(network: Network) -> list[Block]:
    room, normal, tables = limits.REPORT_CELLS, network.gaussians, {}
    sizes = {
        node.name: (normal[node.name].rows if node.name in normal else parameters(node)).size
        for node in network
        if node.kind != "decision"
    }
    for name in sorted(sizes, key=sizes.__getitem__):
        if (room := room - sizes[name]) < 0:
            break
        if name in normal:
            tables[name] = _normal_table(network, normal[name])
        else:
            tables[name] = node_table(network, network[name])
    blocks: list[Block] = [Beside([tables[name] for name in sizes if name in tables])]
    if left_out := [name for name in sizes if name not in tables]:
        words = _("Too large to print, and left out: the tables of {names}.")
        blocks.append(Sentence(words.format(names=listed(left_out))))
    return blocks

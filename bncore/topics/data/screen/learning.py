"""The second stage: the graph, its tables, the rounds of EM and the moves of a search."""

from functools import partial

import streamlit as st

from bncore.learning.em import Fitted
from bncore.learning.orientation import reversible
from bncore.model.network import Network
from bncore.toolkit.documents.document import Beside, Sentence
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import answers, canvas, inputs, outputs, state
from bncore.toolkit.widgets.panel import panel
from bncore.toolkit.widgets.stepper import stepper
from bncore.topics.data import arithmetic, study
from bncore.topics.data import limits as own_limits
from bncore.topics.data.arithmetic import Cell
from bncore.topics.data.screen import controls, current
from bncore.topics.data.study import Result, Study
from bncore.topics.data.topic import DATA
from bncore.topics.data.views import charts, moves, tables
from bncore.topics.data.views.words import aside

_PAGE_ROWS = 9


def picked(network: Network) -> Cell:
    """The cell that is open, or else the first of a table with parents."""
    node, row, place = state.part(DATA).cell or (-1, 0, 0)
    if not 0 <= node < len(network):
        node = next((i for i, each in enumerate(network) if each.parents), 0)
    rows, places = network.nodes[node].table.shape
    fits = 0 <= row < rows and 0 <= place < places
    return Cell(network.names[node], *((row, place) if fits else (0, 0)))


def _stepped(fitted: Fitted) -> int:
    """The rounds that can be stepped through: those that were kept, and the last."""
    return min(len(fitted.rounds) + 1, len(fitted.curve))


def _round(fitted: Fitted) -> int:
    wanted, last = state.part(DATA).round, _stepped(fitted) - 1
    return last if wanted is None else max(0, min(wanted, last))


def shown(fitted: Fitted) -> Fitted:
    """The tables as they are after the round on show."""
    place = _round(fitted)
    return arithmetic.at_round(fitted, place) if 0 <= place < len(fitted.rounds) else fitted


def show(opened: Study, result: Result) -> None:
    steps, network = result.learned.moves, result.network
    left, right = st.columns([2, 3], gap="medium")
    with right:
        stepping = len(steps) > 1 and len(network) <= own_limits.STEPPED_COLUMNS and _views()
        if stepping:
            place = stepper("data-moves", len(steps), _move, partial(_look, "move"), first_number=0)
            _move_working(opened, result, place)
        else:
            _table(opened, result)
    with left:
        if stepping:
            _move_picture(result, place)
        else:
            _picture(opened, result)
        controls.next_stage("check", _("Next: check its predictions"))


def _look(name: str, value: object) -> None:
    state.update(DATA, **{name: value})


def _move() -> int:
    return state.part(DATA).move or 0


def _views() -> bool:
    """Whether the search's moves are on show, and not the tables."""
    titles, on = [_("Tables"), _("Moves of the search")], state.part(DATA).move is not None
    box = inputs.bound(
        st.segmented_control, "data-view", int(on), lambda i: _look("move", 0 if i else None)
    )
    box(
        _("View"),
        [0, 1],
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
    )
    return on


@answers.revealing
def _move_working(opened: Study, result: Result, place: int) -> None:
    blocks = moves.step(result.learned.moves, place, current.overview(opened).total)
    if result.had_blanks:
        blocks.append(
            aside(_("These scores are for the cases with their blanks filled in at random."))
        )
    outputs.show(*blocks)


def _move_picture(result: Result, place: int) -> None:
    steps, network = result.learned.moves, result.network
    at = current.run(("positions", network.digest), moves.positions, network, heavy=False)
    new = set(steps[place].arcs) - set(steps[max(place - 1, 0)].arcs)
    marks = dict.fromkeys(sorted(new), "active")
    canvas.picture(
        moves.graph(at, steps[place].arcs), key="data-moves", height=340, arc_marks=marks
    )


def _select(names: tuple[str, ...], name: str) -> None:
    state.update(DATA, cell=(names.index(name), 0, 0))


def _picture(opened: Study, result: Result) -> None:
    network, fitted = result.network, result.fitted
    learned = opened.plan.structure in ("search", "tree")
    turning = reversible(network) - set(opened.plan.required) if learned else set()
    marks = {opened.target: "asked"} if opened.target else {}
    canvas.picture(
        network,
        key="data-graph",
        height=(190 if fitted.curve else 260) + min(10 * len(network), 110),
        marks=marks | {picked(network).name: "active"},
        arc_marks=dict.fromkeys(sorted(turning), "reversible"),
        on_node=partial(_select, network.names),
    )
    blocks = [moves.caution(bool(turning))] if opened.network is None and network.arcs else []
    if learned and not network.arcs:
        blocks.append(Sentence(_("No arc gains enough on these cases to pay for its parameters.")))
    blocks += [aside(say(note)) for note in fitted.notes]
    if result.score and not answers.hidden():
        words = _("Log-likelihood {likelihood}; BIC {bic}.").format(
            likelihood=moves.score(result.score.log_likelihood), bic=moves.score(result.score.bic)
        )
        blocks.append(aside(words))
    outputs.show(*blocks)
    if fitted.curve:
        curve = [*fitted.curve, *([result.score.log_likelihood] if result.score else [])]
        made = _round(fitted) + 1 if _round(fitted) < len(fitted.rounds) else len(fitted.curve)
        figure = charts.likelihood(curve, made)
        st.plotly_chart(figure, key="data-curve", config={"displayModeBar": False})


def _table(opened: Study, result: Result) -> None:
    whole, names, exact = result.fitted, result.network.names, state.scene().exact
    if whole.curve:
        stepper("data-rounds", _stepped(whole), partial(_round, whole), partial(_look, "round"))
    fitted, cell = shown(whole), picked(result.network)

    def pick(value: str) -> None:
        row, place = map(int, value.split(":"))
        state.update(DATA, cell=(names.index(cell.name), row, place))

    with st.container(horizontal=True, vertical_alignment="center"):
        box = inputs.bound(
            st.selectbox, f"data-node-{hash(names)}", cell.name, partial(_select, names)
        )
        box(_("Node"), names, label_visibility="collapsed", width=220)
        st.text(_hint(whole))
    rows = inputs.pager(f"data-table-{cell.name}", len(fitted.network[cell.name].table), _PAGE_ROWS)
    table = tables.clickable(fitted, cell, rows, exact, answers.hidden())
    expected = whole.curve and cell.name in fitted.counts and not answers.hidden()
    parts = [tables.expected_counts(fitted, cell.name, rows), "→", table] if expected else [table]
    with st.container(key="data-table"):
        notes = tables.thin_note(fitted, cell.name)
        panel("data-table", Beside(parts), *notes, on_pick=pick, subject=cell.name)
    answers.answer(tables.formula(fitted, cell, exact))
    _counting(opened, whole, cell)


def _hint(fitted: Fitted) -> str:
    if not fitted.curve:
        return _("Click a number to see how it was counted.")
    place = _round(fitted)
    number = place + 1 if place < len(fitted.rounds) else len(fitted.curve)
    words = _(
        "Some values are unseen, so EM expects their counts. This is round {number} of {count}."
    )
    return words.format(number=number, count=len(fitted.curve))


@answers.revealing
def _counting(opened: Study, whole: Fitted, cell: Cell) -> None:
    fitted, place = shown(whole), _round(whole)
    outputs.show(tables.meaning(fitted, cell))
    if cell.name not in fitted.prior or (whole.curve and place >= len(whole.rounds)):
        return
    before = whole.rounds[place].before if whole.curve else None
    key, heavy = ("shares", opened.learning_key, place, cell), not current.is_small(opened.source)
    found = current.run(key, study.shares, opened, whole.network, before, cell, heavy=heavy)
    outputs.show(*(tables.expected_rows(found) if whole.curve else tables.counted_rows(found)))

"""The parts of the Bayes' rule page."""

from collections.abc import Sequence

import streamlit as st

from bncore import limits
from bncore.errors import N_, Error, ImpossibleEvidence, Message
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.document import Block, Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import check, state, undo, widgets
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.toolkit.widgets.solutions import solution_menu
from bncore.toolkit.workspace.scene import opened
from bncore.topics.bayes import presets, rule
from bncore.topics.bayes import state as edits
from bncore.topics.bayes.rule import Puzzle, Update
from bncore.topics.bayes.views import curve, editor, people, working

_LEAVING = "bayes-leaving"
_LAST_PRIOR = "bayes-last-prior"  # the hypothesis whose prior was typed last


def current() -> tuple[Puzzle, int]:
    """The puzzle on show, and the hypothesis asked about."""
    return state.scene().bayes.shown(state.visit().language)


def solved(puzzle: Puzzle) -> tuple[Update, ...] | Error:
    try:
        return rule.solve(puzzle)
    except Error as error:
        return error


def toolbar(solvable: bool) -> None:
    (puzzle, asked), scene, scratch = current(), state.scene(), state.visit().scratch
    titles = {name: _(title) for name, title in editor.TITLES.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.bound(st.segmented_control, "bayes-preset", scene.bayes.preset, _choose)(
            _("Preset"),
            list(titles),
            format_func=titles.get,
            required=True,
            label_visibility="collapsed",
        )
        widgets.exact_switch()
        if solvable:
            check.for_puzzle(puzzle, asked)
        st.space("stretch")
        # A flag, because a button forgets its click if the run starts again.
        leave = state.action(scratch.update, {_LEAVING: True})
        st.button(
            _("Open as a network"),
            icon=":material/account_tree:",
            on_click=leave,
            disabled=not solvable,
        )
        if scratch.pop(_LEAVING, False) and solvable:
            _open_as_network(puzzle)
        if solvable:
            solution_menu(lambda: working.solution(puzzle, asked, scene.exact), "bayes-rule")
    widgets.show(Sentence(_(editor.STORIES[scene.bayes.preset])))


def _blank() -> Puzzle:
    return edits.blank(_("hypothesis {number}"), _("observation {number}"))


def _choose(name: str) -> None:
    if name:
        state.update("bayes", preset=name, asked=presets.get(name).asked)
    else:
        state.update("bayes", preset="", own=state.scene().bayes.own or _blank(), asked=0)


def _open_as_network(puzzle: Puzzle) -> None:
    network, evidence = rule.as_network(puzzle, _("Hypothesis"), _("true"), _("false"))
    state.change(opened(state.scene(), network, network.names[:1], evidence))
    st.switch_page("pages/network.py")


def table(updates: Sequence[Update]) -> None:
    (puzzle, asked), visit = current(), state.visit()
    step = rule.combined(updates) if updates and not visit.concealed else None
    grid = editor.table(puzzle, step, asked, visit.scene.exact, not visit.presenting)
    with st.container(key="bayes-table", gap="xsmall"):
        panel("bayes", grid, on_pick=_pick, on_edit=_edit)
        if not visit.presenting:
            _buttons(puzzle)


def _buttons(puzzle: Puzzle) -> None:
    def add_hypothesis() -> None:
        _keep(edits.with_hypothesis(current()[0], _("hypothesis {number}")))

    def add_observation() -> None:
        language = state.visit().language
        _keep(edits.with_observation(current()[0], _("observation {number}"), language))

    buttons = [
        (_("Add a hypothesis"), add_hypothesis, len(puzzle.hypotheses) >= limits.HYPOTHESES),
        (_("Add an observation"), add_observation, len(puzzle.observations) >= limits.OBSERVATIONS),
    ]
    with st.container(horizontal=True, gap="xsmall"):
        for label, add, full in buttons:
            st.button(label, icon=":material/add:", on_click=state.action(add), disabled=full)
        undo.button("bayes")
        if not state.scene().bayes.preset and puzzle != _blank():
            st.button(_("Start blank"), on_click=state.action(lambda: _keep(_blank())))


def _keep(puzzle: Puzzle) -> None:
    if puzzle == current()[0]:
        return
    old = state.scene().bayes
    state.update("bayes", preset="", own=puzzle)
    if old.preset and old.own not in (None, _blank()):
        undo.remember("bayes", preset="", own=old.own, asked=0)
        text = N_("This edit replaced what you had in “My numbers”. Undo brings that back.")
        state.notify("warning", Message(text))
    else:
        undo.remember("bayes", preset=old.preset, own=old.own, asked=old.asked)


def _edit(cells: Cells) -> None:
    _keep(edits.edited(current()[0], cells, _("hypothesis {number}")))
    if rows := [row for row, column in cells if column == edits.PRIOR]:
        state.visit().scratch[_LAST_PRIOR] = rows[-1] - 1


def _pick(value: str) -> None:
    (puzzle, asked), (kind, _colon, number) = current(), value.partition(":")
    place = int(number) if number.isdecimal() else -1
    if kind == "observation":
        _keep(edits.without_observation(puzzle, place))
    elif kind == "hypothesis":
        _keep(edits.without_hypothesis(puzzle, place))
        state.update("bayes", asked=max(0, asked - (0 <= place <= asked)))
    else:
        state.update("bayes", asked=place)


def trouble(error: Error) -> None:
    """Why there is no answer yet, with a button for each way to mend the priors."""
    widgets.alert("warning", error)
    puzzle = current()[0]
    if isinstance(error, ImpossibleEvidence) or not any(puzzle.priors):
        return
    last = len(puzzle.priors) - 1
    place = last - (state.visit().scratch.get(_LAST_PRIOR) == last)
    with st.container(horizontal=True):
        if mended := edits.remainder(puzzle, place):
            label = _("Give the rest to “{name}”").format(name=puzzle.hypotheses[place])
            st.button(escape.markdown(label), on_click=state.action(_keep, mended))
        st.button(_("Normalise"), on_click=state.action(_keep, edits.normalised(puzzle)))


def result(updates: Sequence[Update]) -> None:
    (puzzle, asked), scene = current(), state.scene()
    widgets.answer(working.answer(puzzle, updates, asked, scene.exact))
    if state.visit().concealed:
        return
    blocks: list[Block] = working.counts_note(puzzle)
    for stage, step in enumerate(updates):
        blocks += [working.assumption()] if stage == 1 else []
        blocks += working.formula(puzzle, step, stage, asked, scene.exact)
    if note := editor.NOTES.get(scene.bayes.preset):
        blocks.append(Sentence(Mark(_(note), "muted")))
    widgets.show(*blocks)


def pictures(updates: Sequence[Update]) -> None:
    if state.visit().concealed:
        return
    puzzle, asked = current()
    crowd = rule.crowd(rule.combined(updates))
    panel("bayes-people", people.story(puzzle, crowd, asked), people.picture(puzzle, crowd, asked))
    chart = curve.figure(puzzle, updates, asked)
    st.plotly_chart(chart, key="bayes-curve", config={"displayModeBar": False})

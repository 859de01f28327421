"""Asking the joint table a question, by typing, by keypad, or variable by variable."""

from dataclasses import dataclass

import streamlit as st

from bncore import limits
from bncore.errors import Error
from bncore.toolkit.documents.document import Document, Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, inputs, outputs, state
from bncore.toolkit.widgets.panel import panel
from bncore.toolkit.widgets.solutions import solution_menu
from bncore.topics.joint import events, joint, phrasing
from bncore.topics.joint.joint import Case, Joint
from bncore.topics.joint.propositions import Query
from bncore.topics.joint.screen.table import current
from bncore.topics.joint.state import question_for
from bncore.topics.joint.topic import JOINT
from bncore.topics.joint.views import tables, working

# These are the parser's own words, so they do not come from the catalogue.
_WORDS = {"en": ("and", "or", "not"), "zh": ("且", "或", "非")}


@dataclass(frozen=True)
class Answer:
    query: Query
    cases: tuple[Case, ...]


def answered(table: Joint) -> Answer | Error:
    part = state.part(JOINT)
    try:
        if part.task == "reduce":
            query = joint.reduction(table.variables, part.fates)
        else:
            query = events.parse(question_for(part, table.variables), table.variables)
        return Answer(query, joint.answer(table, query))
    except Error as error:
        return error


def controls(table: Joint) -> None:
    part = state.part(JOINT)
    tasks = {"ask": _("Ask a question"), "reduce": _("Sum out or condition")}
    choose = inputs.bound(
        st.segmented_control, "joint-task", part.task, lambda task: state.update(JOINT, task=task)
    )
    choose(
        _("Task"), list(tasks), format_func=tasks.get, required=True, label_visibility="collapsed"
    )
    if part.task == "reduce":
        fates = tables.fates(table.variables, part.fates)
        panel("joint-fates", fates, on_pick=_set_fate, subject=table.variables)
        return
    inputs.bound(st.text_input, "joint-question", question_for(part, table.variables), _ask)(
        _("Type a question, or build it with the keys. A capital asks for the whole distribution."),
        max_chars=limits.EVENT_CHARACTERS,
    )
    keys = tables.keypad(table.variables, _WORDS[state.visit().language])
    with st.container(key="joint-keypad"):
        panel("joint-keys", *keys, on_pick=_press)
    if part.source == "dentist":
        panel("joint-examples", tables.dentist_questions(table.variables), on_pick=_press)


def _ask(text: str) -> None:
    state.update(JOINT, question=text, typed_for=current().variables)


def pick_cell(value: str) -> None:
    _ask(tables.cell_question(current().variables, int(value)))
    state.update(JOINT, task="ask")


def _press(value: str) -> None:
    kind, _colon, key = value.partition(":")
    part = state.part(JOINT)
    text = question_for(part, current().variables)
    if kind == "key":
        # An event picked while the opening question still shows begins a new question.
        text = "" if part.question is None and not phrasing.is_join(key) else text
        key = phrasing.pressed(text, key, _WORDS[state.visit().language][0])
    _ask(phrasing.erased(text) if kind == "erase" else key)


def _set_fate(value: str) -> None:
    axis, _colon, choice = value.partition(":")
    variables, old = current().variables, state.part(JOINT).fates
    variable = variables[int(axis)]
    fates = {v.name: old[v.name] for v in variables if v.name in old and v != variable}
    if choice != "keep":
        fates[variable.name] = "" if choice == "sum" else variable.states[int(choice)]
    state.update(JOINT, fates=fates)


def result(table: Joint, found: Answer | Error) -> None:
    if isinstance(found, Error):
        outputs.alert("info" if isinstance(found, events.Unfinished) else "warning", found)
        return
    scene = state.scene()
    with st.container(key="joint-answer"):
        answers.answer(*working.answer(table, found.query, found.cases, scene.exact))
    if answers.hidden():
        return
    blocks = working.working(table, found.query, found.cases, scene.exact)
    if scene[JOINT].source == "dentist":
        blocks += working.dentist_note(found.query)
    elif scene[JOINT].source == "network":
        note = _(
            "Each cell is a product of one number from each node's table. Evidence set on other "
            "pages is not applied: put it after the bar."
        )
        blocks.append(Sentence(Mark(note, "muted")))
    outputs.show(*blocks)


def solution(table: Joint, found: Answer | Error) -> None:
    def make() -> Document:
        if isinstance(found, Error):
            raise found
        return working.solution(table, found.query, found.cases, state.scene().exact)

    st.space("stretch")
    solution_menu(make, "joint-table")

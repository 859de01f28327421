"""One exercise: what is given, the questions with their marking, and the worked solution."""

from functools import partial

import streamlit as st

from bncore.errors import Error
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking import reply, sheets
from bncore.toolkit.marking.calculation import read
from bncore.toolkit.marking.marking import verdict
from bncore.toolkit.marking.problems import Problem
from bncore.toolkit.marking.tasks import ClaimTask, Exercise, NumberTask, ScopeTask
from bncore.toolkit.widgets import canvas, check, outputs, state, work
from bncore.toolkit.widgets.inputs import bound
from bncore.toolkit.widgets.solutions import solution_menu
from bncore.topics.practice.state import Attempt, entered
from bncore.topics.practice.topic import PRACTICE

_EXERCISE_BYTES = 100_000
_PICTURE_PIXELS = {True: 290, False: 440}  # by whether tables follow


def current() -> Exercise:
    scene = state.part(PRACTICE)
    return work.cached(
        ("exercise", scene.exercise, state.visit().language),
        lambda: state.scene().exercises[scene.kind].exercise(scene.level, scene.seed),
        lambda _exercise: _EXERCISE_BYTES,
    )


def _attempt() -> Attempt:
    return state.part(PRACTICE).attempt


def _enter(key: str, value: str | bool | tuple[int, ...]) -> None:
    state.set_part(PRACTICE, entered(state.part(PRACTICE), key, value))


def statement(one: Exercise) -> None:
    with st.container(key="practice-statement", gap="xsmall"):
        outputs.show(*one.story)
        if one.network:
            height = _PICTURE_PIXELS[bool(one.givens)]
            canvas.picture(one.network, key="practice-picture", height=height, marks=one.marks)
        if one.givens:
            outputs.show(*one.givens)


def questions(one: Exercise) -> None:
    with st.container(key="practice-questions", gap="xsmall"):
        for number, task in enumerate(one.tasks, 1):
            key, label = f"task-{number}", _("Answer {number}").format(number=number)
            outputs.show(
                Sentence((Mark(f"{number}. " * (len(one.tasks) > 1), "strong"), task.prompt))
            )
            if isinstance(task, NumberTask):
                _number(task, key, label)
            elif isinstance(task, ScopeTask):
                _scope(task, key, label)
            else:
                _claim(task, key, label)


def _number(task: NumberTask, key: str, label: str) -> None:
    text = _attempt().texts.get(key, "")
    check.answer_box(f"practice-number-{key}", label, text, partial(_enter, key))
    if not text.strip():
        return
    try:
        if task.problem:
            _diagnosis(task.problem, key, text)
        else:
            typed = read(text)
            found = verdict(typed, task.answer)
            outputs.show(reply.headline(typed, found), *[Sentence(task.hint)] * (found == "wrong"))
    except Error as refusal:
        outputs.alert("warning", refusal)


def _diagnosis(problem: Problem, key: str, text: str) -> None:
    """The slip is named at once. Its numbers give the answer away, so they wait to be asked for."""
    subject = state.part(PRACTICE).exercise, state.visit().language
    marking = check.marked((subject, key), lambda: problem, text)
    shown = _attempt().shown.get(f"{key}-numbers", False)
    way_on = _("Turn on “Show the worked solution”, and compare it with yours step by step.")
    outputs.show(*reply.reply(marking, numbers=shown, way_on=way_on))
    if not shown and (marking.fits or marking.sides):
        show = state.action(_enter, f"{key}-numbers", True)
        st.button(_("Show where it parts from the right route"), key=f"{key}-show", on_click=show)


def _scope(task: ScopeTask, key: str, label: str) -> None:
    # By their places, which outlast a change of language.
    picked = [place for place in _attempt().picks.get(key, ()) if 0 <= place < len(task.choices)]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        bound(st.pills, f"practice-scope-{key}", picked, lambda new: _enter(key, tuple(new)))(
            label,
            range(len(task.choices)),
            format_func=lambda place: escape.markdown(task.choices[place]),
            selection_mode="multi",
            label_visibility="collapsed",
        )
        submit = state.action(lambda: _enter(f"{key}-checked", _attempt().picks.get(key, ())))
        st.button(_("Check"), key=f"practice-scope-{key}-check", on_click=submit)
    if _attempt().picks.get(f"{key}-checked") == tuple(picked):
        outputs.show(reply.scope([task.choices[place] for place in picked], task.answer))


def _claim(task: ClaimTask, key: str, label: str) -> None:
    said = {"yes": "yes", "no": "no"}.get(_attempt().texts.get(key, ""))
    with st.container(horizontal=True, vertical_alignment="center"):
        bound(
            st.segmented_control, f"practice-claim-{key}", said, lambda new: _enter(key, new or "")
        )(
            label,
            ["yes", "no"],
            format_func={"yes": _("Yes"), "no": _("No")}.get,
            label_visibility="collapsed",
        )
        mistaken = said and (said == "yes") != task.answer
        if said:
            outputs.show(reply.wrong(_("Not right.")) if mistaken else reply.right(_("Right.")))
    if mistaken:
        outputs.show(*task.reasons)


def solution_switch(one: Exercise) -> bool:
    shown = _attempt().shown.get("solution", False)
    with st.container(horizontal=True, vertical_alignment="center"):
        switch = bound(st.toggle, "practice-solution", shown, partial(_enter, "solution"))
        switch(_("Show the worked solution"))
        if shown:
            solution_menu(one.solution, state.part(PRACTICE).kind)
    if shown:
        outputs.show(sheets.answers(one))
    return shown


def solution(one: Exercise) -> None:
    with st.container(key="practice-solution"):
        for section in one.solution().sections:
            outputs.show(Sentence(Mark(section.title, "strong")), *section.blocks)

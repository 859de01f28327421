"""The views that give an exact answer: the steps of a method, and the table of orders."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bncore.errors import TooLarge
from bncore.inference.orders import Cost
from bncore.inference.question import Question
from bncore.toolkit.decisions.views.steps import Slides
from bncore.toolkit.documents.document import Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.documents.slides import Look, Slide, page_size
from bncore.toolkit.documents.terms import unbroken
from bncore.toolkit.widgets import answers, inputs, outputs, state
from bncore.toolkit.widgets.panel import panel
from bncore.toolkit.widgets.solutions import solution_menu
from bncore.topics.inference.screen import checking, frame, manual_elimination, runs
from bncore.topics.inference.screen import question as controls
from bncore.topics.inference.screen.frame import Frame
from bncore.topics.inference.topic import INFERENCE
from bncore.topics.inference.views import worked
from bncore.topics.inference.views.comparison import comparison, handout
from bncore.topics.inference.views.elimination import Elimination
from bncore.topics.inference.views.enumeration import Enumeration
from bncore.topics.inference.views.worked import Working

_PAGE = "inference-page"
_SUMS_A_PAGE = 8


@dataclass
class _Picked:
    step: object = None
    row: str = ""


def _working(question: Question) -> tuple[Working, TooLarge | None]:
    """In fractions if they are wanted and few enough; otherwise in decimals, with the reason."""
    scene = state.scene()
    method = scene[INFERENCE].method
    order = controls.own_order(question) if method == "elimination" else ()
    try:
        return runs.working(question, method, order, scene.exact), None
    except TooLarge as refusal:
        return runs.working(question, method, order, False), refusal


def stepped(shown: Elimination | Enumeration | Slides, working: str) -> Slide:
    """The step on screen. It opens on its first page, with the first row picked."""
    index, pick = frame.step_in(working, len(shown)), state.transient(_Picked)
    subject = working, index
    if pick.step != subject:
        pick.step, pick.row = subject, ""
        state.transient(inputs.Pages).numbers[_PAGE] = 1
    place = st.container(key="inference-slide")
    rows = shown.rows(index)
    page = inputs.pager(_PAGE, rows, page_size(rows))
    picked = next((row for row in page if str(row) == pick.row), page[0])
    slide = shown.slide(index, Look(page, picked))
    blocks = slide.blocks
    if answers.hidden() and index == len(shown) - 1:
        blocks = [Sentence(_("This step gives the answer, which is hidden."))]
    with place:
        panel(
            "inference-step",
            frame.heading(slide),
            *unbroken(*blocks),
            on_pick=partial(setattr, pick, "row"),
        )
    return slide


def _answer_alone(notation: Notation) -> bool:
    """Give the answer without its steps; or, if that is too large as well, offer sampling."""
    try:
        last = runs.answer(notation.question)
    except TooLarge as refusal:
        outputs.alert("warning", refusal)
        return False
    frame.exact_answer(notation, last)
    return True


def _ways_out(question: Question, answered: bool) -> None:
    settings = state.part(INFERENCE)
    ways: list[tuple[str, dict[str, object]]] = []
    if answered and settings.method == "enumeration":
        ways.append((_("Use elimination"), {"method": "elimination", "compare": False}))
    elif controls.own_order(question):
        ways.append((_("Use the automatic order"), {"order": ()}))
    ways.append((_("Estimate by sampling"), {"method": "likelihood-weighting", "many": True}))
    with st.container(horizontal=True):
        for place, (label, change) in enumerate(ways):
            go = state.action(lambda change: controls.restart(**change), change)
            st.button(label, type="secondary" if place else "primary", on_click=go)


def _by_hand() -> bool:
    return controls.view() == "elimination" and manual_elimination.is_on()


def practice(question: Question) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        checking.menu(question, disabled=_by_hand())
        if controls.view() == "elimination":
            manual_elimination.switch()


def _blank(page: Frame, notation: Notation, working: Working) -> None:
    """The next factor is left to the visitor, so no answer, step or solution is shown."""
    question, order = notation.question, working.first.order
    name = frame.digest(question, working.method, order=order)
    with page.main:
        index = frame.step_in(name, len(working.steps))
        subject = runs.key(question), order, state.scene().exact
        manual_elimination.blank(working, notation, index, subject, partial(frame.go_to, name))
    with page.side:
        frame.picture(notation)
        controls.order_box(question, order)


def steps(page: Frame, notation: Notation) -> None:
    question, method = notation.question, state.part(INFERENCE).method
    try:
        working, no_fractions = _working(question)
    except TooLarge as refusal:
        with page.answer:
            answered = _answer_alone(notation)
        with page.main:
            outputs.alert("info", refusal)
            _ways_out(question, answered)
        with page.side:
            frame.picture(notation)
            if method == "elimination":
                controls.order_box(question)
        return
    if _by_hand():
        _blank(page, notation, working)
        return
    with page.answer:
        frame.exact_answer(notation, working.last)
        if no_fractions:
            outputs.alert("info", no_fractions)
    with page.main:
        name = frame.digest(question, method, order=working.first.order)
        slide = stepped(working.shown(notation.digits), name)
    with page.side:
        frame.picture(notation, slide)
        if method == "elimination":
            controls.order_box(question, working.first.order)
    with page.tools:
        solution_menu(lambda: worked.document(working, notation.digits), method)


def orders(page: Frame, notation: Notation) -> None:
    question = notation.question
    found = runs.costs(question, controls.own_order(question))

    def use(name: str) -> None:
        if isinstance(cost := found.get(name), Cost):
            controls.restart(order=cost.order, compare=False)

    with page.main:
        place = st.container(key="inference-orders")
        rows = inputs.pager("inference-sums", len(question.hidden), _SUMS_A_PAGE)
        with place:
            blocks = comparison(notation, found, rows)
            panel("inference-costs", *unbroken(*blocks), on_pick=use, subject=runs.key(question))
    with page.answer:
        if not _answer_alone(notation):
            _ways_out(question, False)
    with page.side:
        frame.picture(notation)
        controls.order_box(question)
    with page.tools:
        solution_menu(lambda: handout(notation, found), "orders")

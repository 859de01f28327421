"""The page, from top to bottom."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from bncore.continuous.kalman import Move, Sense
from bncore.errors import N_, Error
from bncore.model.numbers import rational
from bncore.toolkit.documents import html
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.driving.screen import frame, reset_button
from bncore.toolkit.driving.trail import trail
from bncore.toolkit.widgets import answers, head, inputs, outputs, state
from bncore.toolkit.widgets.examples import Examples
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.toolkit.widgets.stepper import stepper, stop_playing
from bncore.toolkit.workspace.scene import opened
from bncore.toolkit.workspace.topic import HOME
from bncore.topics.kalman import charts, question, views
from bncore.topics.kalman.state import EXAMPLES, KalmanScene, read, spoken
from bncore.topics.kalman.topic import KALMAN
from bncore.topics.kalman.unroll import unroll


@dataclass
class _Hand:
    """What is in the boxes beside Sense and Move."""

    sense: str = "5"
    move: str = "1"


def _drive(verb: str) -> None:
    stop_playing()
    part, value = state.part(KALMAN), read(getattr(state.transient(_Hand), verb))
    sensor, motion = rational(part.setting.sensor), rational(part.setting.motion)
    state.set_part(
        KALMAN, part.drive(Sense(value, sensor) if verb == "sense" else Move(value, motion))
    )


def _by_hand() -> None:
    hand = state.transient(_Hand)
    for verb, label, name in (
        ("sense", _("Sense"), _("Reading")),
        ("move", _("Move"), _("Distance")),
    ):
        st.button(label, f"kalman-{verb}", on_click=state.action(_drive, verb))
        keep = partial(setattr, hand, verb)
        box = inputs.bound(st.text_input, f"kalman-by-{verb}", getattr(hand, verb), keep)
        box(name, label_visibility="collapsed", width=70, autocomplete="off", placeholder=name)
    reset_button(lambda: state.update(KALMAN, driven=None, step=0))
    st.button(_("Open as a network"), type="tertiary", on_click=state.action(_open_as_network))


def _open_as_network() -> None:
    part = state.part(KALMAN)
    stop_playing()
    state.change(opened(state.scene(), *unroll(part.run, part.now)), looking=True)
    state.go_to(HOME)


def _edit(cells: Cells) -> None:
    names, changes = list(views.SPREADS), dict[str, float]()
    for (row, column), text in cells.items():
        if row >= len(names) or column > 2 or (row and not column and read(text)):
            raise Error(N_("That does not fit this table. Type the numbers one at a time."))
        if column or not row:
            value = read(text, spread=column > 0, squared=column == 2)
            changes.setdefault(names[row] if column else "mean", float(value))
    state.update(KALMAN, setting=replace(state.part(KALMAN).setting, **changes))


def _editors(part: KalmanScene) -> None:
    def use(text: str) -> None:
        state.update(KALMAN, script=text, driven=None)

    def keep() -> None:
        if (driven := state.part(KALMAN).driven) is not None:  # a second press finds none
            use(spoken(driven, language))

    language, own = state.visit().language, all(part.script != e.script for e in EXAMPLES.values())
    script = part.script if own else spoken(part.script, language)
    with st.container(key="kalman-editors", horizontal=True):
        with st.container(width="content"):
            panel("kalman-setting", views.editor(part.setting), on_edit=_edit)
        with st.container(key="kalman-scripting"):
            inputs.bound(st.text_area, "kalman-script", script, use)(_("Script"), height=165)
            if part.driven is not None:
                st.button(_("Make my steps the script"), on_click=state.action(keep))


def _working(part: KalmanScene, exact: bool) -> None:
    run, now = part.run, part.now
    blocks: list[Block] = []
    if now and not answers.hidden():
        blocks = views.working(run.steps[now - 1], exact)
    elif not now:
        words = _("Drive the robot with “Sense” and “Move”, or press “Next” to follow the script.")
        blocks = [Sentence(words)]
    st.html(trail(partial(views.step_name, run), now, len(run.actions)) + html.render(*blocks))


def _choose(name: str) -> None:
    state.open_part(KALMAN, EXAMPLES[name])


def show() -> None:
    part = state.part(KALMAN)
    run, now, exact = part.run, part.now, state.scene().exact and part.run.exact
    titles = {name: _(title) for name, title in views.TITLES.items()}
    story = _("A robot on a line has a noisy sensor and wheels that slip. Where is it?")
    offered = Examples(KALMAN.kind, titles, part.example, _choose)
    head.show(offered, story, checks=True, numbers=inputs.exact_switch, solves=True)
    head.check(question.askable, part)
    head.solution(partial(views.solution, run, exact), "kalman")
    row, picture, side = frame()
    with row:
        _by_hand()
    with picture:
        if answers.hidden():
            outputs.show(views.givens(run.until(now or len(run.actions))))
        else:
            outputs.chart(
                "kalman-bells",
                lambda: charts.bells(run, now),
                views.step_name(run, now),
                height=295,
            )
    with side:
        stepper(
            "kalman",
            len(run.beliefs),
            lambda: state.part(KALMAN).step,
            lambda step: state.update(KALMAN, step=step),
            first_number=0,
        )
        answers.answer(views.verdict(run.beliefs[now], exact))
        _working(part, exact)
        if state.scene().exact and not exact:
            outputs.alert(
                "info", _("This run is too large for exact fractions, so it shows decimals.")
            )
    with st.container(key="kalman-under"):
        _editors(part)
        over_time = partial(charts.over_time, run, now)
        answers.revealing(outputs.chart)(
            "kalman-time", over_time, _("Belief over time"), height=220
        )
    if not answers.hidden():
        every = st.expander(_("Every step's belief"), key="kalman-steps", on_change="rerun")
        if every.open:
            with every:
                outputs.show(views.history(run, exact))

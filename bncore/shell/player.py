"""The strip that plays a lesson above any page.

The visitor's own scene waits in its slot, as it does behind a link, and each step is shown in a
scene that they are free to change.
"""

from dataclasses import replace

import streamlit as st

from bncore.errors import Error
from bncore.shell import autosave, tabs
from bncore.shell.own_scene import RECORDS
from bncore.shell.topics import BLANK
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.lessons import playing as place
from bncore.toolkit.lessons.lesson import shown, words
from bncore.toolkit.lessons.playing import CourseScene, Playing
from bncore.toolkit.lessons.screen import controls
from bncore.toolkit.lessons.views import step_words
from bncore.toolkit.widgets import cache, state, stepper
from bncore.toolkit.widgets.panel import panel
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.own_work import OwnWork
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.translated import translated


def playing() -> Playing | None:
    return place.course(state.scene()).playing


def _show(wanted: Playing) -> None:
    """A step is no edit: it is no step of Undo, and enters My work only once it is changed."""
    visit, work = state.visit(), state.transient(OwnWork)
    autosave.follow_changes()
    work.open = {page: id_ for page, id_ in work.open.items() if BLANK.topic(page) in RECORDS}
    visit.history, visit.undo_point = History(), None
    stepper.stop_playing()
    # First, so that a step that is refused can still be passed.
    visit.scene = place.with_playing(visit.scene, wanted)
    shared = place.at_step(wanted, BLANK)
    visit.scene = translated(stored.applied(visit.scene, shared), visit.language)
    visit.concealed = shared.concealed
    state.go_to(shared.page)


def start_if_asked() -> None:
    request = state.transient(controls.Request)
    if request.playing:
        with state.one_action():
            wanted, request.playing = request.playing, None
            tabs.set_aside()
            part = replace(place.course(state.scene()), welcomed=True)
            state.visit().scene = place.with_course(state.scene(), part)
            _show(wanted)


def move(by: int) -> None:
    """On from a hidden answer reveals it first, since a clicker has no other button for that."""
    visit, now = state.visit(), playing()
    if now and by > 0 and visit.concealed:
        visit.concealed = False
    elif now and 0 <= now.step + by < len(now.lesson.steps):
        _show(replace(now, step=now.step + by, picked=None))


def _return_to_step() -> None:
    if now := playing():
        visit = state.visit()
        hidden = visit.concealed
        _show(now)
        visit.concealed = hidden


def _pick(value: str) -> None:
    visit, now = state.visit(), playing()
    if now and visit.concealed and int(value) in range(len(now.current.choices)):
        visit.scene = place.with_playing(visit.scene, replace(now, picked=int(value)))
        visit.concealed = False


def _leave() -> None:
    if now := playing():
        back = tabs.tab().back
        tabs.leave_lesson()
        tabs.tab().link = ""  # so that a frame, which reloads with its link, plays it again
        state.go_to(back.shared.page if back and not now.name else place.PAGE)


def _finish() -> None:
    if (now := playing()) and now.name:
        part = place.merged(place.course(state.scene()), CourseScene(now, finished=(now.name,)))
        state.visit().scene = place.with_course(state.scene(), part)
    _leave()


def _strayed(now: Playing) -> bool:
    """Whether the screen shows anything but the step. Answering an exercise is not straying."""
    visit, step = state.visit(), now.current
    try:
        shared: Shared = cache.cached(("step", step.scene), lambda: shown(step, BLANK))
    except Error:
        return False
    if visit.page != shared.page:
        return True
    if BLANK.topic(visit.page) in RECORDS:
        return False
    meant = translated(stored.applied(visit.scene, shared), visit.language)
    return stored.on_screen(meant, visit.page) != stored.on_screen(visit.scene, visit.page)


def _controls(now: Playing) -> None:
    concealed = state.visit().concealed
    with st.container(horizontal=True, horizontal_alignment="right", gap="xsmall", wrap=False):
        st.button(
            _("Back"),
            key="lesson-back",
            icon=":material/chevron_left:",
            disabled=now.step == 0,
            on_click=state.action(move, -1),
        )
        if now.at_end and not concealed:
            # Under another key, so that a second press of Next cannot end the lesson.
            st.button(_("Finish"), key="lesson-end", type="primary", on_click=state.action(_finish))
        else:
            label = _("Show") if concealed else _("Next")
            st.button(label, key="lesson-next", type="primary", on_click=state.action(move, 1))
        st.button(_("Leave"), key="lesson-leave", type="tertiary", on_click=state.action(_leave))
    if _strayed(now):
        back = state.action(_return_to_step)
        st.button(
            _("Back to this step"), key="lesson-return", icon=":material/undo:", on_click=back
        )
        return
    title = escape.html(words(now.lesson.title))
    st.html(
        f'<p class="bn-position"><span title="{title}">{title}</span>'
        f"<b>{now.step + 1} / {len(now.lesson.steps)}</b></p>"
    )


def show(now: Playing) -> None:
    markup = step_words(now.current, revealed=not state.visit().concealed, picked=now.picked)
    with st.container(key="lesson", horizontal=True):
        with st.container(key="lesson-words"):
            panel("lesson-step", markup, on_pick=_pick, subject=now.step)
        with st.container(key="lesson-controls", gap="xxsmall", horizontal_alignment="right"):
            _controls(now)

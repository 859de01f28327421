"""Hand-ins and their marks. The files stay in this visit's memory, and go nowhere else."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from bncore import limits
from bncore.toolkit.documents.document import Inline, Mark, Pick, Sentence, Table
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import inputs, internals, jobs, outputs, state
from bncore.toolkit.widgets.inputs import bound
from bncore.toolkit.widgets.panel import panel
from bncore.topics.homework import files, marks, uploads
from bncore.topics.homework.assignment import PERCENTS, Assignment
from bncore.topics.homework.marks import Marks, Note, Student
from bncore.topics.homework.screen import shared
from bncore.topics.homework.uploads import File
from bncore.topics.homework.views import feedback, results, sheets

_ROWS, _NOTES = 15, 8  # on one page
_HEAVY_BYTES = 2**20


def _fresh() -> str:
    return secrets.token_hex(4)


@dataclass
class _HandIns:
    files: list[File] = field(default_factory=list)
    stamp: str = field(default_factory=_fresh)  # new with every change to them
    box: str = field(default_factory=_fresh)  # a new key empties the uploader
    listed: dict[str, list[File]] = field(default_factory=dict)  # by each upload in the box
    shown: File | None = None  # whose feedback is open


def _keep(kept: list[File]) -> None:
    held = state.transient(_HandIns)
    held.files, held.stamp = kept, _fresh()


def _leave_out(file: File) -> None:
    _keep([other for other in state.transient(_HandIns).files if other is not file])


def _uploader() -> None:
    """The box keeps its files: emptied, it would drop those that are still on their way."""
    held = state.transient(_HandIns)
    key = f"homework-hand-ins-{held.box}"

    def listed() -> dict[str, Any]:
        return {upload.file_id: upload for upload in internals.widget_value(key) or ()}

    def take() -> None:
        now = listed()
        for gone in held.listed.keys() - now.keys():
            taken_back = set(held.listed.pop(gone))
            _keep([file for file in held.files if file not in taken_back])
        for id_, upload in now.items():
            if id_ not in held.listed:
                heavy = upload.size > _HEAVY_BYTES
                new = jobs.run(None, uploads.unpacked, upload.name, upload.getvalue(), heavy=heavy)
                _keep(uploads.joined(held.files, new))
                held.listed[id_] = new

    label = _("Drop the hand-ins here, or the ZIP from Moodle or Canvas")
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=state.action(take))
    if not listed():
        held.listed.clear()  # another page or stage empties the box, which takes nothing back


def _clear() -> None:
    state.visit().transients[_HandIns] = _HandIns()


def _note(note: Note, file: File, counted: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        outputs.show(Sentence((Mark(f"⚠ {note.file}", "wrong"), ": ", say(note.message))))
        if counted:  # the button would look like a way to dismiss the note, and drop the student
            return
        key = f"homework-leave-{state.transient(_HandIns).stamp}-{note.place}"
        st.button(_("Leave out"), key=key, type="tertiary", on_click=state.action(_leave_out, file))


def _notes(found: Marks, given: list[File]) -> None:
    counted = {student.place for student in found.settled}
    if found.notes:
        with st.container(border=True, gap="xxsmall", key="homework-notes"):
            for place in inputs.pager("homework-notes", len(found.notes), _NOTES):
                note = found.notes[place]
                _note(note, given[note.place], note.place in counted)


def _credit(draft: Assignment, slip: str, percent: int) -> Assignment:
    return replace(draft, slip_percents=draft.slip_percents | {slip: percent})


def _percent(key: str, label: str, value: int, write: partial[None]) -> None:
    bound(st.selectbox, f"homework-credit-{key}", value, write)(
        label, PERCENTS, format_func="{}%".format, width=100, label_visibility="collapsed"
    )


def _set_usual(percent: int) -> None:
    shared.edit(replace, slip_percent=percent)


def _usual_credit(draft: Assignment) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        label = _("Credit for an answer that a named slip explains")
        outputs.show(Sentence(Mark(label, "strong")))
        _percent("usual", label, draft.slip_percent, partial(_set_usual))


def _slips(draft: Assignment, found: Marks) -> None:
    _usual_credit(draft)
    for slip, count in found.slips:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            outputs.show(Sentence(results.slip_count(slip, count, len(found.settled))))
            _percent(
                files.stem(slip), _(slip), draft.percent(slip), partial(shared.edit, _credit, slip)
            )


def _downloads(draft: Assignment, found: Marks, held: _HandIns) -> None:
    stem, book = files.stem(sheets.title(draft)), results.gradebook(draft, found)
    shared.download(
        _("Download the gradebook"), f"{stem}-{results.GRADEBOOK}", lambda: book, type="primary"
    )
    shared.slow_download(
        (_("Prepare everyone's feedback"), _("Download feedback and summary")),
        f"{stem}-{results.FEEDBACK}.zip",
        (files.write(draft), held.stamp),
        partial(results.zipped, draft, held.files, shared.poser(), jobs.progress),
    )


def _row(draft: Assignment, student: Student, shown: bool) -> list[Inline]:
    whole = "⚠" if student.contested else sheets.amount(marks.total(draft, student))
    name = Pick(student.hand_in.identifier, str(student.place), shown, button=True)
    earned = map(sheets.amount, marks.task_points(draft, student))
    return [name, student.hand_in.name, *earned, Mark(whole, "strong")]


def _students(draft: Assignment, found: Marks, held: _HandIns) -> None:
    def pick(place: str) -> None:
        file = held.files[int(place)]
        held.shown = None if file is held.shown else file

    shown = next((one for one in found.students if held.files[one.place] is held.shown), None)
    page = inputs.pager("homework-students", len(found.students), _ROWS)
    rows = [_row(draft, one, one is shown) for one in found.students[page.start : page.stop]]
    numbers = [str(number + 1) for number in range(len(draft.tasks))]
    header = [_("Identifier"), _("Full name"), *numbers, _("Total")]
    table = Table(header, rows, 2, _("Click a student to see their feedback"))
    panel("homework-gradebook", table, on_pick=pick, subject=held.stamp)
    if shown:
        tasks = marks.graded(draft, shown.hand_in, shared.poser())
        sections = feedback.document(draft, shown.hand_in, tasks).sections
        with st.container(border=True):
            panel("homework-feedback", *feedback.run_on(sections))


def show(draft: Assignment) -> None:
    _uploader()
    if not (held := state.transient(_HandIns)).files:
        st.caption(
            _("Marks are worked out afresh from this assignment. The hand-ins are not kept.")
        )
        _usual_credit(draft)
        return
    key = "marks", tuple(item.key for item in draft.tasks), held.stamp
    arguments = draft, held.files, shared.poser(), jobs.progress
    marking = partial(marks.mark, *arguments)
    with (bar := st.container(horizontal=True, vertical_alignment="center")):
        found = jobs.run(key, marking, private=True, seconds=limits.MARKING_SECONDS)
        outputs.show(results.headline(draft, found))
    _notes(found, held.files)
    if found.students:
        left, right = st.columns(2, gap="large")
        with left, st.container(gap="xxsmall"):
            _slips(draft, found)
        with right:
            outputs.show(results.by_task(draft, found))
        _students(draft, found, held)
    with bar:
        if found.students:
            _downloads(draft, found, held)
        st.button(_("Remove the hand-ins"), type="tertiary", on_click=state.action(_clear))

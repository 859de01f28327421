"""“Do it yourself”, in the stepper of variable elimination."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import reduce

import streamlit as st

from bncore.errors import Error, Message
from bncore.model.factor import Factor
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking.reply import wrong
from bncore.toolkit.widgets import inputs, outputs, state
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.topics.inference import worksheet
from bncore.topics.inference.topic import INFERENCE
from bncore.topics.inference.views.factors import left_after
from bncore.topics.inference.views.worked import Working
from bncore.topics.inference.views.worksheet import Blank, renaming, variables
from bncore.topics.inference.worksheet import Worksheet

_STEPS_AHEAD = 30  # where a student's move may meet the worked route again


Entry = str | dict[int, str]  # a click, or typed cells


def is_on() -> bool:
    return state.part(INFERENCE).by_hand


def switch() -> None:
    toggle = inputs.bound(
        st.toggle, "worksheet-on", is_on(), lambda on: state.update(INFERENCE, by_hand=on)
    )
    toggle(_("Do it yourself"))


def _after(sheet: Worksheet, pick: Entry) -> Worksheet:
    """A click that comes too late to mean anything changes nothing."""
    if not isinstance(pick, str):
        return worksheet.filled(sheet, pick)
    name, _space, number = pick.partition(" ")
    if sheet.move is None:
        if name == "factor" and int(number) < len(sheet.offered):
            return worksheet.with_factor(sheet, sheet.offered[int(number)])
        if name == "variable" and int(number) < len(variables(sheet)):
            return worksheet.with_variable(sheet, variables(sheet)[int(number)])
        if name == "hint":
            return replace(sheet, hinted=True)
        return worksheet.begun(sheet) if name == "begin" else sheet
    if name == "arithmetic" and sheet.fault:
        return replace(sheet, explained=sheet.fault[0])
    if name == "on" and sheet.complete:
        return worksheet.continued(sheet)
    return replace(sheet, move=None) if name == "back" else sheet


@dataclass
class _Sitting:
    """One elimination by hand. Entries hold no names, so they replay in another language."""

    outline: bytes
    working: Working
    index: int = 0
    sheet: Worksheet | None = None  # at step `index`; None until the entries are replayed
    entries: dict[int, list[Entry]] = field(default_factory=dict)  # by step
    renamed: dict[int, dict[int, int]] = field(default_factory=dict)  # by step
    refusal: Message | None = None

    @property
    def last(self) -> int:
        return len(self.working.steps) - 2

    @property
    def finished(self) -> bool:
        """Whether a new factor is filled in and right."""
        sheet = self.sheet
        return bool(sheet and sheet.move and not sheet.move.normalising and sheet.complete)

    def left(self, index: int) -> list[Factor]:
        return list(left_after(self.working.names, self.working.steps, index))

    def turn_to(self, index: int) -> None:
        if index != self.index:
            self.index, self.sheet, self.refusal = index, None, None

    def shown(self) -> Worksheet:
        if self.sheet is None:
            first = self.working.first
            fresh = worksheet.laid_out(first.question, first.order, self.left(self.index))
            self.sheet = reduce(_after, self.entries.get(self.index, ()), fresh)
        return self.sheet

    def enter(self, entry: Entry) -> None:
        """A step that is left for the worked route keeps its finished factor, for “Back”."""
        if entry == "afresh":
            self.entries[self.index], self.sheet, self.refusal = [], None, None
            return
        try:
            before = self.shown()
            now, self.refusal = _after(before, entry), None
        except Error as refusal:
            self.refusal = refusal.message
            return
        if now.made != before.made:
            for step in range(self.index + 1, min(self.index + _STEPS_AHEAD, self.last) + 1):
                if worksheet.same_factors(now.left, self.left(step)):
                    self.renamed[step] = worksheet.renamed(now, self.left(step))
                    self.turn_to(step)
                    return
        self.sheet = now
        self.entries.setdefault(self.index, []).append(entry)


@dataclass
class _Kept:
    sitting: _Sitting | None = None


def _sitting(working: Working) -> _Sitting:
    kept = state.transient(_Kept)
    found = kept.sitting
    if found is None or found.working is not working:
        outline = worksheet.outline(working.first.question, working.first.order)
        if found is None or found.outline != outline:
            found = kept.sitting = _Sitting(outline, working)
        found.working, found.sheet, found.refusal = working, None, None
    return found


def blank(
    working: Working, notation: Notation, index: int, subject: Hashable, go: Callable[[int], None]
) -> None:
    """The factor that comes after step `index`. `go` moves the stepper."""
    sitting = _sitting(working)
    index = min(index, sitting.last)
    if index == sitting.index + 1 and sitting.finished:
        sitting.enter("on")  # beside a finished factor, "Next" means "Go on"
        if not sitting.refusal:
            go(sitting.index)
            st.rerun()
    sitting.turn_to(index)
    try:
        shown = sitting.shown()
    except Error as refusal:
        outputs.alert("info", refusal)
        return

    def enter(entry: Entry) -> None:
        if sitting.index == index:
            sitting.enter(entry)
            if sitting.index != index:
                go(sitting.index)

    def on_edit(cells: Cells) -> None:
        enter({row: text for (row, column), text in cells.items() if column == 0})

    blocks = Blank(shown, notation, working.names).blocks()
    if sitting.refusal:
        blocks.insert(1 if shown.move else 3, wrong(say(sitting.refusal)))
    if not shown.made and (shown.move is None or shown.move.normalising):  # before a new g₁
        twins = sitting.renamed.get(index, {}).items()
        blocks += [renaming(own, working.names[shown.left[twin]].name) for own, twin in twins]
    about = subject, index, len(shown.made)
    with st.container(key="worksheet"):
        panel("worksheet", *blocks, on_pick=enter, on_edit=on_edit, subject=about)

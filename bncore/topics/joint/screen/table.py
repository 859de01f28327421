"""Choosing and editing the joint table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bncore import examples
from bncore.errors import N_, Error
from bncore.model.factor import Variable
from bncore.toolkit import weights
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, inputs, outputs, state, work
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.topics.joint import joint
from bncore.topics.joint import state as edits
from bncore.topics.joint.joint import Case, Joint
from bncore.topics.joint.topic import JOINT
from bncore.topics.joint.views import tables

_CELL_BYTES = 1_000  # a fraction with long digits


@cache
def _dentist(language: str) -> Joint:
    return joint.of_network(examples.get("dentist", language).network)


def current() -> Joint:
    """The table on show, which may be a draft. Raises if the open network is too large."""
    scene, dentist = state.scene(), _dentist(state.visit().language)
    if scene[JOINT].source == "network":
        key, network = ("joint", scene.network.model_digest), scene.network
        return work.cached(
            key, lambda: joint.of_network(network), lambda made: _CELL_BYTES * len(made.cells)
        )
    if scene[JOINT].source == "own" and (own := scene[JOINT].own):
        return edits.restored(own, dentist.variables)
    return dentist


def _blank() -> edits.OwnTable:
    return edits.blank((_("true"), _("false")))


def _keep(table: Joint) -> None:
    old = state.part(JOINT)
    if table == current() and old.source != "network":
        return
    own = edits.stored(table, _dentist(state.visit().language).variables)
    state.update(JOINT, source="own", own=own)


def toolbar(bar: DeltaGenerator) -> Joint | None:
    """The controls along the top, and the table that they have chosen."""
    part = state.part(JOINT)
    titles = {"dentist": _("Dentist"), "network": _("From the Network page"), "own": _("My table")}
    with bar:
        inputs.bound(st.segmented_control, "joint-source", part.source, _choose)(
            _("Table"),
            list(titles),
            format_func=titles.get,
            required=True,
            label_visibility="collapsed",
        )
        inputs.exact_switch()
    try:
        table = current()
    except Error as error:
        outputs.alert("warning", error)
        return None
    if not state.visit().presenting:
        with bar:
            if part.source == "network":
                st.button(_("Edit a copy"), on_click=state.action(lambda: _keep(current())))
            else:
                _variables_menu(table)
            if part.source == "own" and part.own != _blank():
                st.button(_("Start blank"), on_click=state.action(_start_blank))
    return table


def _choose(source: Literal["dentist", "network", "own"]) -> None:
    own = state.part(JOINT).own or (_blank() if source == "own" else None)
    state.open_part(
        JOINT,
        replace(state.part(JOINT), source=source, own=own, question=None, typed_for=(), fates={}),
    )


def _start_blank() -> None:
    state.open_part(JOINT, replace(state.part(JOINT), source="own", own=_blank()))


def _variables_menu(table: Joint) -> None:
    menu = st.popover(_("Variables"), key="joint-variables", on_change="rerun")
    if menu.open:
        with menu:
            definitions = tables.definitions(table.variables)
            panel("joint-definitions", definitions, on_edit=_redefine, on_pick=_remove)
            st.button(_("Add a variable"), icon=":material/add:", on_click=state.action(_add))


def _redefine(cells: Cells) -> None:
    table = current()
    for (axis, column), text in cells.items():
        if axis not in range(len(table.variables)) or column not in (0, 1):
            raise Error(N_("The pasted block does not fit. Add a variable for each of its rows."))
        old = table.variables[axis]
        states = tuple(filter(None, map(str.strip, re.split("[,，、]", text))))
        new = replace(old, states=states) if column else replace(old, name=text)
        table = edits.redefined(table, axis, new)
    _keep(table)


def _add() -> None:
    table = current()
    taken = {variable.name for variable in table.variables}
    name = next(name for number in count(1) if (name := f"X{number}") not in taken)
    _keep(edits.with_variable(table, Variable(name, (_("true"), _("false")))))


def _remove(value: str) -> None:
    table = current()
    if 1 < len(table.variables) > int(value):
        _keep(edits.without_variable(table, int(value)))


def grid(table: Joint, cases: Sequence[Case], on_pick: Callable[[str], None]) -> None:
    visit = state.visit()
    editable = visit.scene[JOINT].source != "network" and not visit.presenting
    marked = answers.if_shown(cases, ())
    with st.container(key="joint-table"):
        panel(
            "joint-cells",
            tables.grid(table, marked, visit.scene.exact, editable),
            tables.legend(marked, clickable=not editable),
            on_pick=on_pick,
            on_edit=lambda cells: _keep(edits.edited(current(), cells)),
            subject=table.variables,
        )


def is_draft(table: Joint) -> bool:
    return state.part(JOINT).source == "own" and not weights.sums_to_one(table.cells)


def draft(table: Joint) -> None:
    """What a table that does not sum to 1 shows in place of an answer."""

    def normalise() -> None:
        _keep(replace(current(), cells=weights.rescaled(current().cells)))

    text = _("The cells sum to {total}, so this table is a draft. Edit on until they sum to 1.")
    outputs.alert("warning", text.format(total=numbers.typed(weights.total(table.cells))))
    if any(table.cells):
        st.button(_("Normalise"), type="primary", on_click=state.action(normalise))
        outputs.show(Sentence(_("Normalising divides every cell by that sum.")))

"""The choice of an exercise, its link, and the lecturer's sheets."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from bncore import limits
from bncore.toolkit.documents import i18n
from bncore.toolkit.documents.export import FORMATS
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking import sheets
from bncore.toolkit.marking.exercises import LEVELS, ExerciseKind
from bncore.toolkit.widgets import addresses, state, work
from bncore.toolkit.widgets.inputs import bound
from bncore.toolkit.workspace.stored import Shared
from bncore.topics.practice.state import PracticeScene
from bncore.topics.practice.topic import PRACTICE

_FRESH_SEEDS = 10**6  # short enough to read out


@dataclass
class _Sheets:
    count: int = 10
    form: str = "html"


def _set(name: str, value: Any) -> None:
    state.open_part(PRACTICE, replace(state.part(PRACTICE), **{name: value}))


def _another() -> None:
    _set("seed", secrets.randbelow(_FRESH_SEEDS))


def toolbar() -> None:
    scene, kinds = state.part(PRACTICE), state.scene().exercises
    with st.container(horizontal=True, vertical_alignment="center", key="practice-bar"):
        bound(st.segmented_control, "practice-kind", scene.kind, partial(_set, "kind"))(
            _("Kind of exercise"),
            list(kinds),
            format_func={name: _(kind.title) for name, kind in kinds.items()}.get,
            required=True,
            label_visibility="collapsed",
        )
        bound(st.segmented_control, "practice-level", scene.level, partial(_set, "level"))(
            _("Level"),
            LEVELS,
            format_func={n: _("Level {number}").format(number=n) for n in LEVELS}.get,
            required=True,
            label_visibility="collapsed",
        )
        another = state.action(_another)
        st.button(_("New exercise"), icon=":material/casino:", type="primary", on_click=another)
        st.space("stretch")
        _seed_menu(scene)
        _link_menu()
        _sheet_menu(scene)


def _seed_menu(scene: PracticeScene) -> None:
    label = _("Seed {seed}").format(seed=scene.seed)
    menu = st.popover(label, key="practice-seed-menu", on_change="rerun")
    if menu.open:
        with menu:
            box = bound(st.number_input, "practice-seed", scene.seed, partial(_set, "seed"))
            box(_("Seed"), 0, limits.EXERCISE_SEED)
            st.caption(_("The same kind, level and seed always give the same exercise."))


def _link_menu() -> None:
    menu = st.popover(_("Link"), icon=":material/link:", key="practice-link", on_change="rerun")
    if menu.open:
        shared = Shared("practice", {"practice": PracticeScene(*state.part(PRACTICE).exercise)})
        with menu, st.container(key="practice-linking"):
            st.caption(
                _("A classmate who opens this gets the same exercise, without your answers.")
            )
            st.code(addresses.address(shared), language=None, wrap_lines=True)


def _file(
    part: sheets.Part,
    kind: ExerciseKind[Any],
    scene: PracticeScene,
    count: int,
    form: str,
    language: str,
) -> str:
    """Streamlit calls this on the click, in a thread that knows nothing of the visitor."""
    with work.heavy(), i18n.speaking(language):
        return sheets.text(part, kind, scene.level, scene.seed, count, form)


def _sheet_menu(scene: PracticeScene) -> None:
    menu = st.popover(_("Sheets"), icon=":material/print:", key="sheets", on_change="rerun")
    if not menu.open:
        return
    visit = state.visit()
    wanted = state.transient(_Sheets)
    count, form = wanted.count, wanted.form
    forms = {name: _(format_.label) for name, format_ in FORMATS.items()}
    with menu:
        st.caption(_("Variants of this kind and level. The first is the exercise on screen."))
        box = bound(st.number_input, "sheet-count", count, partial(setattr, wanted, "count"))
        box(_("Variants"), 1, limits.SHEET_VARIANTS)
        choice = bound(st.radio, "sheet-form", form, partial(setattr, wanted, "form"))
        choice(_("Format"), list(forms), format_func=forms.get)
        labels = _("Download the sheet"), _("Download the key")
        for part, label in zip(sheets.PARTS, labels, strict=True):
            st.download_button(
                label,
                partial(
                    _file,
                    part,
                    visit.scene.exercises[scene.kind],
                    scene,
                    count,
                    form,
                    visit.language,
                ),
                sheets.file_name(part, scene.kind, scene.level, form),
                icon=":material/download:",
                on_click="ignore",
                width="stretch",
            )

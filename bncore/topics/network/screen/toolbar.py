"""The row above the canvas: opening, saving, undo, and the evidence as a whole."""

import streamlit as st

from bncore.inference.engine import Beliefs
from bncore.model.network import Network
from bncore.toolkit import stories
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.stories.texts import STORIES
from bncore.toolkit.widgets import inputs, outputs, state
from bncore.toolkit.workspace.scene import opened, with_example
from bncore.topics.network.screen import files
from bncore.topics.network.views import summary


def toolbar(beliefs: Beliefs | None) -> None:
    visit = state.visit()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _examples()
        if not visit.presenting:
            st.button(_("New"), icon=":material/add_box:", on_click=state.action(_start_empty))
            files.open_menu()
            files.save_menu()
        st.space("stretch")
        _evidence(beliefs)


def _start_empty() -> None:
    state.change(opened(state.scene(), Network()))


def _examples() -> None:
    def load() -> None:
        name = st.session_state["examples"]
        state.change(with_example(state.scene(), name, state.visit().language))

    titles = {name: _(told.title) for name, told in STORIES.items()}
    st.menu_button(
        _("Examples"),
        list(titles),
        format_func=titles.__getitem__,
        key="examples",
        icon=":material/menu_book:",
        on_click=state.action(load),
    )


def _evidence(beliefs: Beliefs | None) -> None:
    scene = state.scene()
    switch = inputs.bound(st.toggle, "explain", scene.explain, lambda on: state.update(explain=on))
    switch(_("Most probable explanation"))
    text = ""
    if not scene.evidence:
        text = _("No evidence")
    elif beliefs:
        text = summary.evidence_probability(scene.evidence, beliefs.log_probability)
    # Not st.text, which shows before the styles that hide a page until its saved work is read.
    st.html(f'<span class="bn-p-evidence">{escape.html(text)}</span>', width="content")
    clear = state.action(lambda: state.update(evidence={}))
    st.button(_("Clear evidence"), on_click=clear, disabled=not scene.evidence)


def story() -> None:
    """The example's story, or the file's own description."""
    scene = state.scene()
    title = stories.title(scene)[:80]
    text = f"{stories.abridged(stories.story(scene))} {stories.question(scene)}".strip()
    if title or text:
        outputs.show(Sentence((Mark(title, "strong"), "  " if title else "", text)))


def way_on() -> None:
    """The open question, and the way to its working."""
    scene = state.scene()
    if not scene.query:
        return
    with st.container(gap="xsmall", key="way-on"):
        outputs.show(Sentence(summary.question(scene.query, scene.evidence)))
        with st.container(horizontal=True, vertical_alignment="center"):
            label, icon = _("Work it out step by step"), ":material/arrow_forward:"
            st.page_link("pages/inference.py", label=label, icon=icon, icon_position="right")
            if scene.selected and scene.query != (scene.selected,):
                ask = state.action(lambda: state.update(query=(scene.selected,)))
                label = _("Ask about {name} instead").format(name=scene.selected)
                st.button(escape.markdown(label), type="tertiary", on_click=ask)

"""Above the canvas: the ways to get a network and to take it away, and its title and story."""

from functools import partial

import streamlit as st

from bncore.model import edits
from bncore.model.network import Network
from bncore.toolkit import stories
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.stories.texts import STORIES
from bncore.toolkit.widgets import inputs, outputs, state
from bncore.toolkit.workspace.scene import opened, with_example
from bncore.topics.network.screen.editing import Side, edit_in_place
from bncore.topics.network.screen.opening import open_menu
from bncore.topics.network.screen.saving import save_menu


def toolbar() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _examples()
        if state.visit().presenting:
            return
        st.button(_("New"), icon=":material/add_box:", on_click=state.action(_start_empty))
        open_menu()
        save_menu()
        if state.scene().network.nodes:
            side = state.transient(Side)
            switch = state.action(setattr, side, "typing_structure", not side.typing_structure)
            st.button(_("Arcs as text"), icon=":material/keyboard:", on_click=switch)


def _start_empty() -> None:
    state.change(opened(state.scene(), Network()))
    state.transient(Side).typing_structure = False


def _examples() -> None:
    def load() -> None:
        name = st.session_state["examples"]
        state.change(with_example(state.scene(), name, state.visit().language))
        state.transient(Side).typing_structure = False

    titles = {name: _(told.title) for name, told in STORIES.items()}
    st.menu_button(
        _("Examples"),
        list(titles),
        format_func=titles.__getitem__,
        key="examples",
        icon=":material/menu_book:",
        on_click=state.action(load),
    )


def heading() -> None:
    scene = state.scene()
    title, story = stories.title(scene), stories.story(scene)
    named = Mark(stories.abridged(title, 80), "strong") if title else Mark(_("Untitled"), "muted")
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="heading"):
        if not state.visit().presenting:
            _words(title, story)
        outputs.show(Sentence((named, "  ", stories.abridged(story))))


def _words(title: str, story: str) -> None:
    def retitle(text: str) -> None:
        edit_in_place(edits.set_title, text.strip())

    label = _("Edit the title and story")
    menu = st.popover(label, icon=":material/edit:", type="tertiary", key="words")
    with menu, st.container(width=420):
        inputs.bound(st.text_input, "title", title, retitle)(_("Title"))
        retell = partial(edit_in_place, edits.set_story)
        inputs.bound(st.text_area, "story", story, retell)(_("Story"), height=140)

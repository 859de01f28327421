"""The panel beside the canvas: the selected node's table, its definition and its evidence."""

from functools import partial

import streamlit as st

from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.drawing.boxes import titled
from bncore.toolkit.stories import abridged
from bncore.toolkit.widgets import inputs, outputs, state
from bncore.topics.network.screen.editing import Side
from bncore.topics.network.screen.evidence_form import evidence_form
from bncore.topics.network.screen.node_form import node_form
from bncore.topics.network.screen.table_form import next_table, table_form


def inspector() -> None:
    scene, side = state.scene(), state.transient(Side)
    node = scene.network[scene.selected] if scene.selected else None
    forms = {"table": (_("Table"), table_form), "node": (_("Node"), node_form)}
    if node and node.kind != "utility":
        forms["evidence"] = _("Evidence"), evidence_form
    presenting = state.visit().presenting
    chosen = side.form if side.form in forms and not presenting else "table"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _chooser()
        if node and not presenting:
            # Not st.tabs, which costs the browser several milliseconds at every click.
            inputs.bound(st.segmented_control, "form", chosen, partial(setattr, side, "form"))(
                _("What to edit"),
                list(forms),
                format_func={name: title for name, (title, _draw) in forms.items()}.get,
                required=True,
                label_visibility="collapsed",
            )
    if node is None:
        st.caption(_("Click a node's name, or choose it above, to see its table."))
        next_table()
        return
    with st.container(key="node-notes"):
        if chosen == "table" and (notes := abridged(node.description)):
            outputs.show(Sentence(Mark(notes, "muted")))
    forms[chosen][1](node)


def _chooser() -> None:
    def select(name: str) -> None:
        if name in state.scene().network:
            state.update(selected=name)

    scene = state.scene()
    titles = {node.name: titled(node) for node in scene.network if node.label}
    inputs.bound(st.selectbox, "node", scene.selected, select)(
        _("Node"),
        scene.network.names,
        format_func=lambda name: titles.get(name, name),  # Streamlit keeps this, so no network
        placeholder=_("Choose a node"),
        label_visibility="collapsed",
    )

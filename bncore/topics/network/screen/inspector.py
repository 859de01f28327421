"""The panel beside the canvas: the selected node's table, and forms for every edit."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from bncore.errors import N_, Message, some
from bncore.inference.evidence import likelihood
from bncore.model import edits
from bncore.model.network import Network, Node
from bncore.model.numbers import parse_number
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.drawing.boxes import titled
from bncore.toolkit.stories import abridged
from bncore.toolkit.widgets import beliefs, canvas, inputs, outputs, state
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.toolkit.workspace.scene import edited, rename_node, rename_state
from bncore.topics.network.screen.table_editor import table_editor
from bncore.topics.network.views import table


@dataclass
class _Form:
    name: str = "table"


def inspector() -> None:
    visit, scene = state.visit(), state.scene()
    _chooser()
    if scene.selected is None:
        if scene.network.nodes:
            st.caption(_("Click a node's name, or choose it above, to see its table."))
        return
    node = scene.network[scene.selected]
    if about := abridged(node.description):
        outputs.show(Sentence(Mark(about, "muted")))
    if visit.presenting:
        table_editor(node)
        return
    # Not st.tabs, which costs the browser several milliseconds at every click on the canvas.
    forms = {
        "table": (_("Table"), table_editor),
        "names": (_("Name and states"), _names),
        "arcs": (_("Arcs"), _arcs),
        "evidence": (_("Evidence"), _evidence),
    }
    chosen = state.transient(_Form).name
    write = partial(setattr, state.transient(_Form), "name")
    inputs.bound(st.segmented_control, "form", chosen, write)(
        _("What to edit"),
        list(forms),
        format_func={name: title for name, (title, _draw) in forms.items()}.get,
        required=True,
        label_visibility="collapsed",
    )
    forms[chosen][1](node)


def _edit(edit: Callable[..., Network], *arguments: object) -> None:
    """Positions are fixed first, so that nothing on the canvas jumps."""
    scene = canvas.pinned(state.scene())
    state.change(canvas.pinned(edited(scene, edit(scene.network, *arguments))))


def _title(network: Network, name: str) -> str:
    return titled(network[name]) if name in network and network[name].label else name


def _chooser() -> None:
    scene = state.scene()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        choose = inputs.bound(
            st.selectbox, "node", scene.selected, lambda name: state.update(selected=name)
        )
        choose(
            _("Node"),
            scene.network.names,
            format_func=partial(_title, scene.network),
            placeholder=_("Choose a node"),
            label_visibility="collapsed",
            disabled=not scene.network.nodes,
        )
        if not state.visit().presenting:
            _add_node()
            st.button(
                _("Delete node"),
                icon=":material/delete:",
                on_click=state.action(_edit, edits.remove_node, scene.selected),
                disabled=scene.selected is None,
            )


def _add_node() -> None:
    def add() -> None:
        name, text = st.session_state["new-name"].strip(), st.session_state["new-states"]
        states = [part.strip() for part in re.split("[,，、]", text) if part.strip()]
        _edit(edits.add_node, name, states)
        state.update(selected=name)
        st.session_state["add-node"] = False

    popover = st.popover(_("Add node"), icon=":material/add:", key="add-node", on_change="rerun")
    if popover.open:
        with popover, st.form("new-node", border=False):
            st.text_input(_("Name of the new node"), key="new-name")
            st.text_input(_("Its states, with commas between"), _("true, false"), key="new-states")
            st.form_submit_button(_("Add"), type="primary", on_click=state.action(add))


def _names(node: Node) -> None:
    name = node.name

    def rename(new: str) -> None:
        state.change(rename_node(canvas.pinned(state.scene()), name, new.strip()))

    def on_edit(cells: Cells) -> None:
        for (row, _column), text in cells.items():
            states = state.scene().network[name].states
            if row < len(states):
                state.change(rename_state(canvas.pinned(state.scene()), name, states[row], text))
            elif text:
                _edit(edits.add_state, name, text)
                _announce(name, text)

    def on_pick(value: str) -> None:
        verb, chosen = value.split(" ", 1)
        if verb == "remove":
            _edit(edits.remove_state, name, chosen)
            return
        variable = state.scene().network[name].variable
        order = [other for other in variable.states if other != chosen]
        order.insert(max(0, variable.index(chosen) + (1 if verb == "down" else -1)), chosen)
        _edit(edits.reorder_states, name, order)

    inputs.bound(st.text_input, "name", name, rename)(_("Name"))
    panel("states", table.state_list(node), on_edit=on_edit, on_pick=on_pick, subject=name)


def _announce(name: str, new_state: str) -> None:
    if children := state.scene().network.children[name]:
        news = N_(
            "“{state}” starts at probability 0. Its new rows in {children} start as the average "
            "of the others: fill them in too."
        )
        state.notify("info", Message(news, state=new_state, children=some(children, 5)))


def _arcs(node: Node) -> None:
    network, name = state.scene().network, node.name
    others = [other for other in network.names if other != name]
    place = network.names.index(name)
    for key, label, chosen, edit in (
        ("parents", _("Parents (arcs in)"), node.parents, edits.set_parents),
        ("children", _("Children (arcs out)"), network.children[name], edits.set_children),
    ):
        write = partial(_edit, edit, name)
        choose = inputs.bound(st.multiselect, f"{key}-{place}", list(chosen), write)
        choose(label, others, placeholder=_("None"), select_all=False)
    if node.parents:
        reverse = inputs.bound(
            st.selectbox, "reverse", None, lambda parent: _edit(edits.reverse_arc, parent, name)
        )
        reverse(_("Reverse the arc from"), node.parents, placeholder=_("Choose a parent"))
    st.caption(_("A new parent repeats the table's rows. Removing a parent averages them."))


def _evidence(node: Node) -> None:
    name, finding = node.name, state.scene().evidence.get(node.name)
    place = state.scene().network.names.index(name)

    def on_edit(cells: Cells) -> None:
        old = state.scene().evidence.get(name, dict.fromkeys(node.states, 1.0))
        weights = dict(zip(node.states, likelihood(node.variable, old).tolist(), strict=True))
        for (row, column), text in cells.items():
            if row + column < len(node.states):  # a pasted row is read as a column
                weights[node.states[row + column]] = float(parse_number(text))
        beliefs.observe(name, weights)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        seen = finding if isinstance(finding, str) else None
        observe = partial(beliefs.observe, name)
        choose = inputs.bound(st.selectbox, f"observed-{place}", seen, observe)
        choose(_("Observed state"), node.states, placeholder=_("Not observed"))
        st.button(_("Clear"), on_click=state.action(observe, None), disabled=finding is None)
    soft = _(
        "Not sure? Give likelihood (soft) evidence: how likely your observation would be in each "
        "state. Only the ratios matter."
    )
    likelihoods = table.likelihood_table(node, finding)
    panel("likelihood", Sentence(soft), likelihoods, on_edit=on_edit, subject=node.variable)

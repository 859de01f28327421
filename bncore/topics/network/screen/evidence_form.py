"""What is known of the selected node: a state seen, a state set by intervention, or likelihoods."""

from functools import partial

import streamlit as st

from bncore.inference.evidence import likelihood
from bncore.model.factor import Variable
from bncore.model.network import Node
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.tables.grid import Grid
from bncore.toolkit.widgets import beliefs, canvas, inputs, state
from bncore.toolkit.widgets.table_editor import cells_editor
from bncore.toolkit.workspace.gestures import asking_beyond


def evidence_form(node: Node) -> None:
    scene, name = state.scene(), node.name
    if name in scene.network.gaussians:
        _value_form(name)
        return
    finding, chance = scene.evidence.get(name), node.kind == "chance"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        seen = finding if isinstance(finding, str) else None
        observe = partial(_observe, name)
        inputs.bound(st.selectbox, f"observed-{name}", seen, observe)(
            _("Observed state") if chance else _("Chosen option"),
            node.states,
            placeholder=_("Not observed") if chance else _("The best one"),
        )
        if chance:
            done = scene.interventions.get(name)
            inputs.bound(st.selectbox, f"done-{name}", done, partial(_intervene, name))(
                _("Or set by intervention: do()"), node.states, placeholder=_("Not set")
            )
        known = finding is not None or name in scene.interventions
        st.button(_("Clear"), on_click=state.action(observe, None), disabled=not known)
    if chance:
        soft = _("How likely your observation would be in each state. Only the ratios matter.")
        grid, write = partial(_likelihoods, node.variable), partial(_weigh, node.variable)
        cells_editor("likelihood", grid, write, Sentence(Mark(soft, "muted")))


def _value_form(name: str) -> None:
    scene = state.scene()
    ways = [
        (False, _("Observed value"), scene.evidence, _("Not observed")),
        (True, _("Or set by intervention: do()"), scene.interventions, _("Not set")),
    ]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for doing, label, held, hint in ways:
            write = canvas.for_node(name, partial(canvas.set_value, doing=doing))
            key, value = canvas.VALUE_KEYS[doing], held.get(name, "")
            with st.container(gap="xsmall"):
                inputs.bound(st.text_input, key, value, write, subject=name)(
                    label, placeholder=hint
                )
        known = name in scene.evidence or name in scene.interventions
        st.button(_("Clear"), on_click=state.action(canvas.set_value, name, ""), disabled=not known)


def _observe(name: str, chosen: str | None) -> None:
    beliefs.observe(name, chosen)
    state.change(asking_beyond(state.scene(), name))


def _intervene(name: str, chosen: str | None) -> None:
    beliefs.do(name, chosen)
    state.change(asking_beyond(state.scene(), name))


def _likelihoods(variable: Variable) -> Grid:
    finding = state.scene().evidence.get(variable.name, dict.fromkeys(variable.states, 1.0))
    heading, table = _("Likelihood"), likelihood(variable, finding)[:, None]
    title = _("Not sure? Give likelihood (soft) evidence")
    cell = _("Likelihood of {row}")
    return Grid((variable,), Variable("", (heading,)), table, "weights", title=title, cell=cell)


def _weigh(variable: Variable, rows: list[list[float]]) -> None:
    beliefs.observe(variable.name, {s: w for s, (w,) in zip(variable.states, rows, strict=True)})

"""What is known of the selected node: a state seen, a state set by intervention, or likelihoods."""

from functools import partial

import streamlit as st

from bncore.inference.evidence import likelihood
from bncore.model.factor import Variable
from bncore.model.network import Node
from bncore.model.numbers import parse_number
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.tables import pasting
from bncore.toolkit.tables.reading import Shape, placed
from bncore.toolkit.widgets import beliefs, inputs, state
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.toolkit.workspace.gestures import asking_beyond
from bncore.toolkit.workspace.scene import intervened
from bncore.topics.network.views.node import likelihood_table


def evidence_form(node: Node) -> None:
    scene, name = state.scene(), node.name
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
        soft = _(
            "Not sure? Give likelihood (soft) evidence: how likely your observation would be in "
            "each state. Only the ratios matter."
        )
        blocks = Sentence(Mark(soft, "muted")), likelihood_table(node, finding)
        panel("likelihood", *blocks, on_edit=partial(_weigh, node.variable), subject=node.variable)


def _observe(name: str, chosen: str | None) -> None:
    beliefs.observe(name, chosen)
    state.change(asking_beyond(state.scene(), name))


def _intervene(name: str, chosen: str | None) -> None:
    state.change(asking_beyond(intervened(state.scene(), name, chosen), name))


def _weigh(variable: Variable, cells: Cells) -> None:
    old = state.scene().evidence.get(variable.name, dict.fromkeys(variable.states, 1.0))
    weights = dict(zip(variable.states, likelihood(variable, old).tolist(), strict=True))
    shape = Shape((variable,), Variable("", (_("Likelihood"),)), rows_sum_to_one=False)
    for (row, _column), text in placed(pasting.read(cells, shape), shape).items():
        weights[variable.states[row]] = float(parse_number(text))
    beliefs.observe(variable.name, weights)

"""Seeing beside doing."""

from dataclasses import replace

import streamlit as st

from bncore.toolkit.documents import certainty
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.runtime import jobs
from bncore.toolkit.widgets import answers, beliefs, head, outputs, state
from bncore.toolkit.widgets.inputs import bound
from bncore.topics.explain import choices
from bncore.topics.explain.doing import contrast
from bncore.topics.explain.focus import Focus
from bncore.topics.explain.question import effect
from bncore.topics.explain.screen import frame
from bncore.topics.explain.topic import EXPLAIN
from bncore.topics.explain.views import doing


def show(focus: Focus) -> None:
    if not (actions := choices.actions(state.scene(), focus)):
        words = _(
            "To compare seeing with doing, ask about a node that is neither observed nor set, "
            "in a network of two nodes or more."
        )
        outputs.alert("info", words)
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        _action(focus, actions)
        _unmeasured(focus)
    # Not by its numbers alone, since what is said depends on whether the graph was learned.
    found = jobs.run(contrast, focus, actions, heavy=frame.is_heavy(focus))
    part, shown = doing.part(found), replace(found.focus, interventions=actions)
    with left:
        said = certainty.not_causes(focus.network) if focus.interventions else []  # at the top
        frame.draw(replace(part, notes=[note for note in part.notes if note not in said]))
        frame.working(part)
    with right:
        marks = dict.fromkeys(answers.if_shown(found.adjusted or found.mediators, ()), "active")
        arcs = {arc: "active" for path in answers.if_shown(found.paths, ()) for arc in path.arcs}
        frame.picture(shown, marks, arcs, height=330)
    head.check(effect, state.scene(), found.focus, found.chosen.actions)
    frame.solution(shown, part)


def _unmeasured(focus: Focus) -> None:
    def write(names: list[str]) -> None:
        state.update(EXPLAIN, unmeasured=tuple(names))

    bound(st.multiselect, "explain-unmeasured", list(focus.unmeasured), write)(
        _("Cannot be measured"),
        focus.network.names,
        placeholder=_("Choose or type a node"),
        filter_mode="contains",
        select_all=False,
    )


def _action(focus: Focus, actions: dict[str, str]) -> None:
    if focus.interventions:
        st.caption(_("To try another action, remove do() from the question above."))
        return
    ((name, chosen),), causes = actions.items(), choices.causes(focus)

    def choose(new: dict[str, str]) -> None:
        state.update(EXPLAIN, action=new)

    def do() -> None:
        for node, option in choices.actions(state.scene(), focus).items():
            beliefs.do(node, option)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        node = bound(
            st.selectbox, "explain-cause", name, lambda n: choose(choices.action_on(focus, n))
        )
        node(_("What if we set"), causes, filter_mode="contains")
        key = f"explain-action-{causes.index(name)}"
        option = bound(st.selectbox, key, chosen, lambda new: choose({name: new}))
        option(_("to the state"), focus.network[name].states)
        words = _("Every page then works on the changed network.")
        st.button(_("Do it"), key="explain-do", help=words, on_click=state.action(do))

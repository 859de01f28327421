"""On the Explain page: what it is worth to know more, and how sure the best choice is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from bncore.decisions import information
from bncore.decisions.problem import Problem, consequences, pose
from bncore.errors import N_, Error
from bncore.toolkit.decisions.screen import network as shared
from bncore.toolkit.decisions.views import worth
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, beliefs, engines, inputs, jobs, state
from bncore.toolkit.widgets.panel import panel
from bncore.toolkit.widgets.solutions import solution_menu

T = TypeVar("T")
_NODES_A_PAGE, _NUMBERS_A_PAGE = 10, 6
_FEW_NODES = 12  # each of these answers solves the network many times


@dataclass
class _Chosen:
    decision: str = ""
    learned: str = ""
    varied: str = ""


def _problem() -> Problem:
    scene = state.scene()
    problem = pose(beliefs.decision_network(scene), scene.evidence)
    if not problem.decisions:
        raise Error(N_("No decision is left to make. Clear a chosen option, or add a decision."))
    if not problem.network.utilities:
        raise Error(N_("Add a utility node on the Network page, to say what outcomes are worth."))
    return problem


def _run(problem: Problem, function: Callable[..., T], *arguments: Any) -> T:
    """`function(network, *arguments, evidence)`."""
    network, evidence = problem.network, dict(problem.evidence)
    key = function.__qualname__, network.model_digest, ascii(sorted(evidence.items())), arguments
    heavy = len(network) > _FEW_NODES or not engines.are_light(network)
    return jobs.run(key, partial(function, network, *arguments, evidence), heavy=heavy)


def _choose(label: str, field: str, names: list[str], default: str) -> str:
    chosen = state.transient(_Chosen)
    name: str = getattr(chosen, field) if getattr(chosen, field) in names else default
    box = inputs.bound(st.selectbox, f"decisions-{field}", name, partial(setattr, chosen, field))
    box(label, names, width=320)
    return name


def _refusing(draw: Callable[[Problem], None]) -> None:
    try:
        draw(_problem())
    except Error as error:
        shared.refusal(error)


def _information(problem: Problem) -> None:
    chosen, decision = state.transient(_Chosen), problem.decisions[0]
    left, right = st.columns([2, 3], gap="large")
    with left:
        if problem.decisions[1:]:
            decision = _choose(_("Before deciding"), "decision", [*problem.decisions], decision)
        known = _run(problem, information.values_of_known, decision)
        found = _run(problem, information.values, decision) | known
        ranked = sorted(found.items(), key=lambda item: -item[1])
        names = list(found) if answers.hidden() else [name for name, _value in ranked]
        picked = chosen.learned if chosen.learned in found else next(iter(names), "")
        place = st.container()
        rows = inputs.pager("decisions-information", len(names), _NODES_A_PAGE)
        with place:
            values = {n: answers.if_shown(found[n], None) for n in names[rows.start : rows.stop]}
            later = problem.decisions[problem.decisions.index(decision) :]
            caused = [
                n for n in consequences(problem, later) if problem.network[n].kind == "chance"
            ]
            blocks = worth.ranking(decision, values, list(known), picked, caused)
            panel("decisions-values", *blocks, on_pick=partial(setattr, chosen, "learned"))
    if picked:
        with right:
            working = _run(problem, information.working, picked, decision)
            answers.answer(*worth.working(working))
            solution_menu(lambda: worth.document(problem, dict(ranked), working), "information")


def value_of_information() -> None:
    """The worth of each chance node before a decision, with the working of the one picked."""
    _refusing(_information)


def _ranges(problem: Problem) -> None:
    network = problem.network
    chance = [node.name for node in network if node.kind == "chance" and len(node.states) > 1]
    names = [*chance, *network.utilities]
    name = _choose(_("Vary the numbers of"), "varied", names, names[0])
    place = st.container()
    count = worth.entry_count(network, name)
    places = inputs.pager(f"decisions-ranges-{names.index(name)}", count, _NUMBERS_A_PAGE)
    with place:
        found = _run(problem, worth.ranges, name, places)
        answers.answer(*worth.range_table(network, name, places, found))


def ranges() -> None:
    """How far each number of one node can move before the next decision's choice changes."""
    _refusing(_ranges)

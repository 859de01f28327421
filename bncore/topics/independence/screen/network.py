"""Paths between two nodes of the open network, and a node's Markov blanket."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from bncore.errors import Error
from bncore.inference import independence
from bncore.inference.independence import Paths
from bncore.model.network import Network
from bncore.toolkit.documents.document import Mark, Pick, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, canvas, inputs, outputs, state, work
from bncore.toolkit.widgets.panel import panel
from bncore.topics.independence.screen.comparing import comparison
from bncore.topics.independence.state import question
from bncore.topics.independence.topic import INDEPENDENCE
from bncore.topics.independence.views import graph, numbers

_HEAVY_ARCS = 60
_JUNCTION_BYTES = 250
_ROWS = 8  # of the comparison, on one page


def _question() -> tuple[str, str, dict[str, str]]:
    return question(state.part(INDEPENDENCE), state.scene().network)


def _ask(x: str, y: str, given: Mapping[str, str]) -> None:
    kept = {name: seen for name, seen in given.items() if name not in (x, y)}
    state.update(INDEPENDENCE, x=x, y=y, given=kept, path=0)


def _set_end(end: int, name: str) -> None:
    """Choosing the node at the other end swaps the two."""
    x, y, given = _question()
    ends = [x, y]
    if name == ends[1 - end]:
        ends.reverse()
    ends[end] = name
    _ask(ends[0], ends[1], given)


def _observe(names: Sequence[str]) -> None:
    (x, y, given), scene = _question(), state.scene()

    def first_choice(name: str) -> str:
        finding = scene.evidence.get(name)
        return finding if isinstance(finding, str) else scene.network[name].states[0]

    _ask(x, y, {name: given.get(name) or first_choice(name) for name in names})


def _toggle(name: str) -> None:
    given = _question()[2]
    _observe([other for other in given if other != name] if name in given else [*given, name])


def _set_state(value: str) -> None:
    (x, y, given), (place, _colon, name) = _question(), value.partition(":")
    if name in given:
        _ask(x, y, given | {name: state.scene().network[name].states[int(place)]})


def _controls(network: Network, x: str, y: str, given: Mapping[str, str]) -> None:
    first, second, third = st.columns([1, 1, 2])
    # Keyed by the network, so that no widget is left holding a choice that is gone.
    suffix = network.model_digest[:8]
    with first:
        box = inputs.bound(st.selectbox, f"end-x-{suffix}", x, partial(_set_end, 0))
        box(_("Is this node (X)"), network.names)
    with second:
        box = inputs.bound(st.selectbox, f"end-y-{suffix}", y, partial(_set_end, 1))
        box(_("independent of this one (Y)"), network.names)
    with third:
        others = [name for name in network.names if name not in (x, y)]
        key = f"given-{suffix}-{network.names.index(x)}-{network.names.index(y)}"
        inputs.bound(st.multiselect, key, list(given), _observe)(
            _("when these are observed (Z)?"),
            others,
            placeholder=_("Choose nodes, or click them in the picture"),
        )


def _paths(network: Network, x: str, y: str, given: Mapping[str, str]) -> Paths:
    def run() -> Paths:
        with work.heavy(len(network.arcs) > _HEAVY_ARCS):
            return independence.paths(network, x, y, given)

    def size(found: Paths) -> int:
        return _JUNCTION_BYTES * (len(given) + sum(len(path.names) for path in found.listed))

    return work.cached(("paths", network.model_digest, x, y, tuple(given)), run, size)


def paths() -> None:
    network, concealed = state.scene().network, answers.hidden()
    x, y, given = _question()
    _controls(network, x, y, given)
    found, chosen = _paths(network, x, y, given), state.part(INDEPENDENCE).path
    chosen = chosen if chosen in range(len(found.listed)) else 0
    path = found.listed[chosen] if found.listed else None
    separated = not (found.listed and found.listed[0].open)
    left, right = st.columns(2, gap="medium")
    with left:
        drawn = graph.excerpt(network, [x, y, *(path.names if path else ()), *given])
        seen = {name: value for name, value in given.items() if name in drawn}
        marks, arcs = graph.path_marks(None if concealed else path, [x, y], seen)
        canvas.picture(
            drawn,
            key="paths",
            height=400,
            marks={name: mark for name, mark in marks.items() if name in drawn},
            arc_marks={arc: mark for arc, mark in arcs.items() if all(n in drawn for n in arc)},
            captions=seen,
            on_node=_toggle,
        )
        if drawn is not network:
            outputs.show(graph.excerpt_note(drawn, network))
        _states(network, given)
    with right:
        answers.answer(graph.verdict(x, y, given, separated))
        if not concealed:
            _numbers(network, x, y, given, separated)
            with st.container(key="path-list"):
                panel("paths", *graph.listing(found, chosen), on_pick=_draw)


def _draw(value: str) -> None:
    state.update(INDEPENDENCE, path=int(value))


def _states(network: Network, given: Mapping[str, str]) -> None:
    rows = []
    for name, seen in given.items():
        states = enumerate(network[name].states)
        picks = [Pick(each, f"{place}:{name}", each == seen, button=True) for place, each in states]
        rows.append(Sentence((Mark(name, "observed"), " = ", *picks)))
    if rows:
        panel("given-states", *rows, on_pick=_set_state, subject=network.model_digest)


def _numbers(network: Network, x: str, y: str, given: Mapping[str, str], separated: bool) -> None:
    found = comparison(network, x, y, given)
    if isinstance(found, Error):
        outputs.alert("warning", found)
        outputs.show(Sentence(_("The verdict stands, because it needs only the graph.")))
        return
    rows = inputs.pager("compared-rows", len(found.given), _ROWS)
    outputs.show(
        numbers.table(network[x].variable, network[y].variable, given, found, rows),
        numbers.remark(x, y, separated, found),
    )


def blanket() -> None:
    scene, concealed = state.scene(), answers.hidden()
    network, name = scene.network, scene[INDEPENDENCE].centre
    name = name if name in network else network.names[0]
    found = independence.markov_blanket(network, name)

    def choose(node: str) -> None:
        state.update(INDEPENDENCE, centre=node)

    left, right = st.columns([3, 2], gap="medium")
    with left:
        drawn = graph.excerpt(network, [name, *found.names])
        captions = {} if concealed else graph.blanket_captions(found)
        captions = {node: caption for node, caption in captions.items() if node in drawn}
        marks = {node: "observed" if node in captions else "muted" for node in drawn.names}
        marks = ({} if concealed else marks) | {name: "asked"}
        canvas.picture(
            drawn, key="blanket", height=460, marks=marks, captions=captions, on_node=choose
        )
        if drawn is not network:
            outputs.show(graph.excerpt_note(drawn, network))
    with right:
        box = inputs.bound(st.selectbox, f"centre-{network.model_digest[:8]}", name, choose)
        box(_("Choose a node, or click one in the picture"), network.names)
        answers.answer(*graph.blanket_answer(name, found, len(network)))

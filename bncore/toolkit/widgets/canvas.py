"""The drawing of a network: read-only on most pages, and editable on the Network page."""

import operator
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from bncore.errors import Error
from bncore.inference.analysis.interval import Bounds
from bncore.inference.evidence import Evidence
from bncore.model import edits
from bncore.model.network import Network
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.drawing import dot, geometry, placing, words
from bncore.toolkit.drawing.graph import Drawable, graph_of
from bncore.toolkit.drawing.marks import (
    NOTHING,
    Bars,
    Marks,
    Utilities,
    node_marks,
    percentages,
    unoriented,
)
from bncore.toolkit.runtime import jobs
from bncore.toolkit.runtime.costs import is_heavy
from bncore.toolkit.tables import differences
from bncore.toolkit.tables.cells import Cells
from bncore.toolkit.widgets import components, outputs, state, typed
from bncore.toolkit.widgets.beliefs import do, observe
from bncore.toolkit.widgets.components import Event
from bncore.toolkit.widgets.table_editor import announce
from bncore.toolkit.workspace import gestures, refused
from bncore.toolkit.workspace.scene import Scene, rename_node, typed_value

OnReverse = Callable[[Network, str, str], object]
Attempt = Callable[[Callable[[], object]], object]
VALUE_KEYS = {False: "observed-value", True: "done-value"}  # of the boxes for a value, by `doing`


@dataclass
class _Download:
    wanted: str = ""  # "dot" or "names", which the browser cannot make alone


@dataclass
class _Renamed:
    """A click that ends the typing of a name reaches the server with the old one."""

    old: str = ""
    new: str = ""
    network: Network | None = None  # after any later edit, the old name may be another node's


def picture(
    network: Drawable,
    *,
    key: str,
    height: int = 260,
    marks: Marks = NOTHING,
    arc_marks: Mapping[tuple[str, str], str] = NOTHING,
    links: Iterable[tuple[str, str]] = (),
    evidence: Evidence = NOTHING,
    interventions: Mapping[str, str] = NOTHING,
    captions: Mapping[str, str] = NOTHING,
    beliefs: Bars | None = None,
    utilities: Utilities = NOTHING,
    on_node: Callable[[str], object] | None = None,
    on_state: Callable[[str, str], object] | None = None,
) -> None:
    """The read-only drawing, with compact nodes unless `beliefs` is given.

    A node's marks are "asked", "observed", "active", "source", "muted" and "blocked"; an arc's is
    "active", "blocked", "reversible" or "muted". `links` are undirected lines. The arcs into
    `interventions` are drawn as cut, so give the network with them in it. No mark moves anything.
    """

    def handle(event: Event) -> None:
        if gestures.is_stale(network, event):
            return
        if event["kind"] == "observe" and on_state:
            on_state(event["node"], event["state"])
        elif event["kind"] == "select" and on_node:
            on_node(event["node"])

    shown = {
        "percentages": percentages(network, beliefs),
        "marks": node_marks(
            network, marks, evidence, captions, interventions=interventions, utilities=utilities
        ),
        "arcMarks": [[*arc, mark] for arc, mark in arc_marks.items()],
        "links": [*map(list, links)],
        "subject": [state.scene().opening],
    }
    board = {
        "height": height,
        "words": words.picture_words(),
        "nodesClick": on_node is not None,
        "statesClick": on_state is not None,
    }
    _mount("picture", key, network, beliefs is not None, board, shown, handle)


def editor(
    bars: Bars | None,
    best: Mapping[str, str],
    *,
    height: int,
    utilities: Utilities = NOTHING,
    intervals: Mapping[str, Bounds] = NOTHING,
    on_reverse: OnReverse | None = None,
    attempt: Attempt = operator.call,
) -> None:
    """The open network, to draw on and to click. `best` is the most probable explanation.

    `on_reverse` hears of each arc that has been reversed: the network before, parent and child.
    `attempt` runs each gesture, and may offer a way round a refusal.
    """
    visit, scene = state.visit(), state.scene()
    network = scene.network
    marks: dict[str, tuple[str, ...]] = dict.fromkeys(network.unfilled, ("unfilled",))
    marks |= {name: ("asked", *marks.get(name, ())) for name in scene.query}
    shown = {
        "percentages": percentages(network, bars),
        "marks": node_marks(
            network,
            marks,
            scene.evidence,
            best=best,
            interventions=scene.interventions,
            utilities=utilities,
            intervals=intervals,
        ),
        "arcMarks": [],
        "selected": scene.selected,
        "subject": [scene.example, scene.opening],
        "title": network.name,
        "editing": not visit.presenting,
        "source": _source(network),
        "refused": {
            name: entry.text
            for name in (network.gaussians if scene.refused else ())
            for doing in VALUE_KEYS
            for entry in typed.refused_in(_value_box(name, doing)).values()
        },
    }
    board = {
        "height": height,
        "words": words.editor_words(),
        "nodesClick": True,
        "statesClick": True,
        "valuesClick": True,
    }

    def handle(event: Event) -> None:
        attempt(partial(_handle, on_reverse, event))

    _mount("editor", "editor", network, True, board, shown, handle)


def _source(network: Network) -> dict[str, str]:
    match state.transient(_Download).wanted:
        case "dot":
            return {"dot": dot.source(network)}
        case "names":
            graph = graph_of(network)
            with suppress(jobs.Stopped):  # the page offers to start it again
                return {"names": jobs.run(geometry.for_slide, graph, heavy=_is_heavy(graph)).text}
    return {}


def pinned(scene: Scene) -> Scene:
    """Every node given the position where it is drawn, so that an edit moves nothing."""
    network = scene.network
    if all(node.position and placing.snapped(node.position) == node.position for node in network):
        return scene
    return replace(scene, network=edits.move_nodes(network, _geometry(network, rows=True).at))


def rename(old: str, new: str) -> None:
    with typed.by_typing():
        state.change(scene := rename_node(pinned(state.scene()), old, new.strip()))
    state.visit().transients[_Renamed] = _Renamed(old, new.strip(), scene.network)


def for_node(name: str, handler: Callable[..., object]) -> Callable[[object], object]:
    """`partial(handler, name)`, but by the node's new name if that was typed since the redraw."""

    def handle(value: object) -> object:
        last = state.transient(_Renamed)
        renamed = name == last.old and name not in state.scene().network
        return handler(last.new if renamed else name, value)

    return handle


def _tidied(scene: Scene) -> Scene:
    loose = edits.move_nodes(scene.network, dict.fromkeys(scene.network.names))
    return pinned(replace(scene, network=loose))


def _click(node: str, chosen: str, *, doing: bool) -> None:
    scene = gestures.clicked(state.scene(), node, chosen, doing=doing)
    if node in scene.interventions:
        do(node, chosen)
    else:
        observe(node, scene.evidence.get(node))
    state.change(gestures.asking_beyond(state.scene(), node))


def _value_box(name: str, doing: bool) -> str:
    """As `inputs.bound` names it, so that refused text shows on the canvas and in a form alike."""
    return f"{VALUE_KEYS[doing]}-{name}"


def set_value(name: str, text: str, *, doing: bool = False) -> None:
    """Observe a continuous node, or set it by intervention. Empty text clears it."""
    if (value := typed_value(name, text)) and doing:
        do(name, value)
    else:
        observe(name, value)
    boxes = [(state.visit().page, _value_box(name, way), 0, 0) for way in VALUE_KEYS]
    scene = gestures.asking_beyond(state.scene(), name)
    state.change(replace(scene, refused=refused.without(scene.refused, boxes)))


def _type_value(event: Event) -> None:
    name, doing = event["node"], bool(event.get("doing"))

    def write(cells: Cells) -> None:
        try:
            set_value(name, cells[0, 0], doing=doing)
        except Error as error:
            state.notify("error", error.message)  # the form has closed, and cannot show it
            raise

    opening = event.get("opening", state.scene().opening)
    typed.apply(_value_box(name, doing), {(0, 0): event["text"]}, opening, write)


def _handle(on_reverse: OnReverse | None, event: Event) -> None:
    scene, last = state.scene(), state.transient(_Renamed)
    if last.network is scene.network:
        event = gestures.renamed(event, last.old, last.new)
    if gestures.is_stale(scene.network, event):
        return
    match event:
        case {"kind": "observe" | "intervene" as kind, "node": node, "state": chosen}:
            _click(node, chosen, doing=kind == "intervene")
        case {"kind": "value"}:
            _type_value(event)
        case {"kind": "select", "node": node}:
            state.update(selected=node)
        case {"kind": "source", "wanted": wanted}:
            state.transient(_Download).wanted = wanted
        case _ if state.visit().presenting:
            pass
        case {"kind": "rename", "node": node, "name": name}:
            rename(node, name)
        case {"kind": "tidy"}:
            state.change(_tidied(scene))
        case _:
            if "x" in event:
                x, y = placing.snapped((event["x"], event["y"]))
                event = {**event, "x": x, "y": y}
            state.change(gestures.applied(pinned(scene), event, (_("true"), _("false"))))
            if event["kind"] == "remove":
                announce(differences.in_network(scene.network, state.scene().network))
            if on_reverse and event["kind"] == "reverse":
                on_reverse(scene.network, event["parent"], event["child"])


def _is_heavy(graph: Drawable) -> bool:
    return is_heavy(graph_size=len(graph) + len(graph.arcs))


def _geometry(network: Drawable, *, rows: bool) -> geometry.Geometry:
    """Kept by the graph alone, so that typing in a table lays nothing out."""
    graph = jobs.run(graph_of, network, heavy=False)
    return jobs.run(geometry.drawn, graph, rows, heavy=_is_heavy(graph))


def _mount(
    kind: str,
    key: str,
    network: Drawable,
    rows: bool,
    board: Mapping[str, object],
    shown: Mapping[str, object],
    handle: Callable[[Event], None],
) -> None:
    """Two components, since Streamlit does not resend an element while it is unchanged.

    The board has the script and the geometry. The feed has what a click changes, and sends events.
    """
    try:
        drawn = _geometry(network, rows=rows)
    except jobs.Stopped as refusal:
        outputs.alert("warning", refusal)
        return
    with st.container(gap=None, key=f"drawing-{key}"):
        setup = {"id": drawn.id, **board, "geometry": drawn.text}
        components.mount(f"canvas/{kind}.js", f"board-{key}", setup, lambda _event: None)
        live = {"id": drawn.id, "unoriented": unoriented(network), **shown}
        components.mount("canvas/feed.js", f"unseen-feed-{key}", live, handle)

"""The drawing of a network: read-only on most pages, and editable on the Network page."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import Any

import streamlit as st

from bncore.inference.evidence import Evidence
from bncore.model import edits
from bncore.model.network import Network
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.drawing import dot, geometry, placing, words
from bncore.toolkit.drawing.boxes import Box, boxes
from bncore.toolkit.drawing.layout import layout
from bncore.toolkit.drawing.marks import Bars, Marks, node_marks, percentages
from bncore.toolkit.widgets import components, preview, state, work
from bncore.toolkit.widgets.beliefs import are_light, beliefs, observe
from bncore.toolkit.widgets.components import Event
from bncore.toolkit.workspace import gestures
from bncore.toolkit.workspace.scene import Scene, observed

_NOTHING: Mapping[Any, Any] = MappingProxyType({})
_HEAVY_SIZE = 150  # nodes and arcs
_POSITION_BYTES = 200


@dataclass
class _Download:
    wanted: bool = False


def picture(
    network: Network,
    *,
    key: str,
    height: int = 260,
    marks: Marks = _NOTHING,
    arc_marks: Mapping[tuple[str, str], str] = _NOTHING,
    evidence: Evidence = _NOTHING,
    captions: Mapping[str, str] = _NOTHING,
    beliefs: Bars | None = None,
    on_node: Callable[[str], object] | None = None,
    on_state: Callable[[str, str], object] | None = None,
) -> None:
    """The read-only drawing, with compact nodes unless `beliefs` is given.

    A node's marks are "asked", "observed", "active", "source", "muted" and "blocked"; an arc's is
    "active", "blocked" or "muted". No mark or caption moves anything.
    """

    def handle(event: Event) -> None:
        if gestures.is_stale(Scene(network), event):
            return
        if event["kind"] == "observe" and on_state:
            on_state(event["node"], event["state"])
        elif event["kind"] == "select" and on_node:
            on_node(event["node"])

    shown = {
        "percentages": percentages(network, beliefs),
        "marks": node_marks(network, marks, evidence, captions, {}),
        "arcMarks": [[*arc, mark] for arc, mark in arc_marks.items()],
        "subject": [state.scene().opening],
    }
    board = {
        "height": height,
        "words": words.picture_words(),
        "nodesClick": on_node is not None,
        "statesClick": on_state is not None,
    }
    _mount("picture", key, _geometry(network, rows=beliefs is not None), board, shown, handle)


def editor(bars: Bars | None, best: Mapping[str, str], *, height: int) -> None:
    """The open network, to draw on and to click. `best` is the most probable explanation."""
    visit, scene = state.visit(), state.scene()
    network = scene.network
    quick = bars and not scene.explain and are_light(network)
    shown = {
        **_readings(scene, bars, best),
        "ticket": preview.offer(partial(_after_click, scene)) if quick else None,
        "arcMarks": [],
        "selected": scene.selected,
        "subject": [scene.example, network.name, state.scene().opening],
        "editing": not visit.presenting,
        "dot": dot.source(network) if state.transient(_Download).wanted else None,
    }
    board = {
        "height": height,
        "words": words.editor_words(),
        "nodesClick": True,
        "statesClick": True,
    }
    _mount("editor", "editor", _geometry(network, rows=True), board, shown, _handle)


def _readings(scene: Scene, bars: Bars | None, best: Mapping[str, str]) -> dict[str, object]:
    asked = dict.fromkeys(scene.query, "asked")
    return {
        "percentages": percentages(scene.network, bars),
        "marks": node_marks(scene.network, asked, scene.evidence, {}, best),
    }


def _toggled(scene: Scene, node: str, chosen: str) -> str | None:
    return None if scene.evidence.get(node) == chosen else chosen


def _after_click(scene: Scene, place: int, row: int) -> dict[str, object]:
    node = scene.network.nodes[place]
    scene = observed(scene, node.name, _toggled(scene, node.name, node.states[row]))
    return _readings(scene, beliefs(scene.network, scene.evidence).marginals, {})


def pinned(scene: Scene) -> Scene:
    """Every node given the position where it is drawn, so that an edit moves nothing."""
    network = scene.network
    if all(node.position and placing.snapped(node.position) == node.position for node in network):
        return scene
    at = _positions(network, boxes(network, rows=True), tight=False)
    return replace(scene, network=edits.move_nodes(network, at))


def _tidied(scene: Scene) -> Scene:
    fresh = _layout(scene.network, boxes(scene.network, rows=True))
    at = {name: placing.snapped(position) for name, position in fresh.items()}
    return replace(scene, network=edits.move_nodes(scene.network, at))


def _handle(event: Event) -> None:
    visit, scene = state.visit(), state.scene()
    if gestures.is_stale(scene, event):
        return
    match event:
        case {"kind": "observe", "node": node, "state": chosen}:
            observe(node, _toggled(scene, node, chosen))
        case {"kind": "select", "node": node}:
            state.update(selected=node)
        case {"kind": "undo"}:
            state.undo()
        case {"kind": "redo"}:
            state.redo()
        case {"kind": "source", "wanted": wanted}:
            state.transient(_Download).wanted = wanted
        case _ if visit.presenting:
            pass
        case {"kind": "tidy"}:
            state.change(_tidied(scene))
        case _:
            if "x" in event:
                x, y = placing.snapped((event["x"], event["y"]))
                event = {**event, "x": x, "y": y}
            state.change(gestures.applied(pinned(scene), event, (_("true"), _("false"))))


def _is_heavy(network: Network) -> bool:
    return len(network) + len(network.arcs) > _HEAVY_SIZE


def _layout(network: Network, sized: Mapping[str, Box]) -> placing.Positions:
    def make() -> placing.Positions:
        with work.heavy(_is_heavy(network)):
            return layout(network, sized)

    sizes = [(name, box.width, box.height) for name, box in sized.items()]
    structure = hashlib.sha256(ascii((sizes, network.arcs)).encode()).digest()
    return work.cached(("layout", structure), make, lambda at: _POSITION_BYTES * len(at))


def _positions(network: Network, sized: Mapping[str, Box], *, tight: bool) -> placing.Positions:
    return geometry.positions(network, sized, tight=tight, fresh=_layout)


def _geometry(network: Network, *, rows: bool) -> geometry.Geometry:
    def make() -> geometry.Geometry:
        with work.heavy(_is_heavy(network)):
            sized = boxes(network, rows=rows)
            return geometry.geometry(network, sized, _positions(network, sized, tight=not rows))

    return work.cached(("geometry", network.digest, rows), make, lambda made: len(made.text))


def _mount(
    kind: str,
    key: str,
    drawn: geometry.Geometry,
    board: Mapping[str, object],
    shown: Mapping[str, object],
    handle: Callable[[Event], None],
) -> None:
    """Two components, since Streamlit does not resend an element while it is unchanged.

    The board has the script and the geometry. The feed has what a click changes, and sends events.
    """
    with st.container(gap=None, key=f"drawing-{key}"):
        setup = {"id": drawn.id, **board, "geometry": drawn.text}
        components.mount(f"canvas/{kind}.js", f"board-{key}", setup, lambda _event: None)
        components.mount("canvas/feed.js", f"unseen-feed-{key}", {"id": drawn.id, **shown}, handle)

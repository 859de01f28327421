"""What each editing gesture on the canvas does to the scene."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bncore.model import edits
from bncore.toolkit.workspace.scene import Scene, edited, rename_node

Event = Mapping[str, Any]


def is_stale(scene: Scene, event: Event) -> bool:
    """Whether it names a node or an arc that has gone since the browser drew it."""
    if any(
        event[role] not in scene.network for role in ("node", "parent", "child") if role in event
    ):
        return True
    return (
        event["kind"] == "reverse" and (event["parent"], event["child"]) not in scene.network.arcs
    )


def applied(scene: Scene, event: Event, states: Sequence[str]) -> Scene:
    """The scene after one gesture. `states` are those that a new node starts with."""
    network = scene.network
    match event:
        case {"kind": "add", "name": name, "x": x, "y": y}:
            name = name.strip()
            grown = edits.add_node(network, name, states, (x, y))
            return replace(edited(scene, grown), selected=name)
        case {"kind": "rename", "node": node, "name": name}:
            renamed = rename_node(scene, node, name.strip())
            return _unlabelled(renamed, name.strip())
        case {"kind": "move", "node": node, "x": x, "y": y}:
            return replace(scene, network=edits.move_nodes(network, {node: (x, y)}))
        case {"kind": "remove", "node": node}:
            return edited(scene, edits.remove_node(network, node))
        case {"kind": "remove", "parent": parent, "child": child}:
            return edited(scene, edits.remove_arc(network, parent, child))
        case {"kind": "connect", "parent": parent, "child": child}:
            return replace(edited(scene, edits.add_arc(network, parent, child)), selected=child)
        case {"kind": "reverse", "parent": parent, "child": child}:
            return edited(scene, edits.reverse_arc(network, parent, child))
    return scene


def _unlabelled(scene: Scene, name: str) -> Scene:
    """A box shows its node's label if it has one, which would hide the name just typed."""
    if not scene.network[name].label:
        return scene
    nodes = tuple(replace(node, label="") if node.name == name else node for node in scene.network)
    return replace(scene, network=replace(scene.network, nodes=nodes))

from dataclasses import replace

import pytest

from bncore import Error, Network, Node
from bncore.toolkit.workspace.gestures import applied, is_stale
from tests.scenes import blank, first_scene

STATES = ("是", "否")


def after(scene=None, **event):
    return applied(scene or first_scene(), event, STATES)


def test_a_new_node_is_placed_selected_and_uniform():
    scene = after(blank(), kind="add", name=" 雨 ", x=3, y=4)
    assert scene.network.nodes == (Node("雨", STATES, [], [0.5, 0.5], position=(3, 4)),)
    assert (scene.selected, scene.query) == ("雨", ("雨",))


def test_evidence_follows_a_rename_and_goes_with_its_node():
    renamed = after(kind="rename", node="JohnCalls", name="John")
    assert renamed.evidence == {"John": "true", "MaryCalls": "true"}
    assert after(renamed, kind="remove", node="John").evidence == {"MaryCalls": "true"}


def test_a_rename_is_not_hidden_by_an_old_label():
    scene = replace(blank(), network=Network([Node("T", ["a"], [], [1], label="Tuberculosis")]))
    assert after(scene, kind="rename", node="T", name="TB").network["TB"].label == ""


def test_arcs_are_added_reversed_and_removed():
    ends = {"parent": "Burglary", "child": "Earthquake"}
    joined = after(kind="connect", **ends)
    assert joined.network["Earthquake"].parents == ("Burglary",)
    assert after(joined, kind="reverse", **ends).network["Burglary"].parents == ("Earthquake",)
    assert after(joined, kind="remove", **ends).network == first_scene().network
    with pytest.raises(Error, match="cycle"):
        after(kind="connect", parent="MaryCalls", child="Burglary")


def test_a_gesture_on_something_that_has_gone_is_stale():
    scene = first_scene()
    assert is_stale(scene, {"kind": "remove", "node": "Radio"})
    assert is_stale(scene, {"kind": "reverse", "parent": "Alarm", "child": "Burglary"})
    assert not is_stale(scene, {"kind": "reverse", "parent": "Burglary", "child": "Alarm"})

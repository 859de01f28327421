from dataclasses import replace

import pytest

from bncore import Error, Network, Node, query
from bncore.toolkit.workspace.gestures import applied, asking_beyond, clicked, is_stale
from bncore.toolkit.workspace.scene import rename_node
from tests.scenes import blank, first_scene

STATES = ("是", "否")


def after(scene=None, **event):
    return applied(scene or first_scene(), event, STATES)


def test_a_new_node_is_placed_selected_and_uniform():
    scene = after(blank(), kind="add", name=" 雨 ", x=3, y=4)
    assert scene.network.nodes == (
        Node("雨", STATES, [], [0.5, 0.5], position=(3, 4), unfilled=True),
    )
    assert (scene.selected, scene.query) == ("雨", ("雨",))


def test_evidence_follows_a_rename_and_goes_with_its_node():
    renamed = rename_node(first_scene(), "JohnCalls", "John")
    assert renamed.evidence == {"John": "true", "MaryCalls": "true"}
    assert after(renamed, kind="remove", node="John").evidence == {"MaryCalls": "true"}


def test_a_rename_keeps_the_label():
    scene = replace(blank(), network=Network([Node("T", ["a"], [], [1], label="Tuberculosis")]))
    assert rename_node(scene, "T", "TB").network["TB"].label == "Tuberculosis"


def test_reversing_an_arc_changes_no_belief():
    scene = after(kind="reverse", parent="Burglary", child="Alarm")
    assert "Alarm" in scene.network["Burglary"].parents
    answer = query(scene.network, "Burglary", scene.evidence)
    assert answer["true"] == pytest.approx(0.284172, abs=1e-6)


def test_clicks_observe_set_and_take_back():
    def held(scene):
        return scene.evidence.get("JohnCalls"), scene.interventions.get("JohnCalls")

    done = clicked(first_scene(), "JohnCalls", "true", doing=True)
    assert held(done) == (None, "true")
    assert held(clicked(done, "JohnCalls", "false")) == (None, "false")
    cleared = clicked(done, "JohnCalls", "true")
    assert held(cleared) == (None, None)
    assert held(clicked(cleared, "JohnCalls", "false")) == ("false", None)


def test_the_question_leaves_a_node_whose_state_is_fixed():
    def asked(name, **how):
        return asking_beyond(clicked(first_scene(), name, "true", **how), name).query

    assert asked("Burglary") == asked("Burglary", doing=True) == ("Alarm",)
    assert asked("Earthquake") == ("Burglary",)


def test_arcs_are_added_reversed_and_removed():
    ends = {"parent": "Burglary", "child": "Earthquake"}
    joined = after(kind="connect", **ends)
    assert joined.network["Earthquake"].parents == ("Burglary",)
    assert after(joined, kind="reverse", **ends).network["Burglary"].parents == ("Earthquake",)
    assert after(joined, kind="remove", **ends).network == first_scene().network
    with pytest.raises(Error, match="cycle"):
        after(kind="connect", parent="MaryCalls", child="Burglary")


def test_a_gesture_on_something_that_has_gone_is_stale():
    network = first_scene().network
    assert is_stale(network, {"kind": "observe", "node": "Alarm", "state": "loud"})
    assert is_stale(network, {"kind": "remove", "node": "Radio"})
    assert is_stale(network, {"kind": "reverse", "parent": "Alarm", "child": "Burglary"})
    assert not is_stale(network, {"kind": "reverse", "parent": "Burglary", "child": "Alarm"})

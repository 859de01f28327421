from bncore.toolkit.drawing.graph import Graph, Vertex
from bncore.toolkit.drawing.marks import node_marks

GRAPH = Graph((Vertex("Act", states=("a", "b", "c", "d"), kind="decision"), Vertex("X", ("Act",))))


def test_every_best_option_is_marked_and_an_impossible_one_is_blank():
    (mark,) = node_marks(GRAPH, {}, {}, utilities={"Act": [-2, -1.5, None, -1.5]})
    assert mark["utilities"] == ["−2", "−1.5", "", "−1.5"]
    assert mark["best"] == ["b", "d"]


def test_a_choice_and_an_intervention_are_not_observations():
    marks = node_marks(GRAPH, {"X": "observed"}, {"Act": "a"}, interventions={"X": "on"})
    found = {mark["name"]: (mark["kinds"], mark["state"]) for mark in marks}
    assert found == {"Act": (["chosen"], "a"), "X": (["intervened"], "on")}

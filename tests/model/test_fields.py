"""Unfilled rows, cuts, kinds, scenarios and words, through the edits."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest

import bncore
from bncore import Error, Network, Node
from bncore.formats import parse
from bncore.model import edits
from bncore.model.numbers import parse_number

BURGLARY = bncore.example("burglary")


def test_a_row_stays_unfilled_until_it_is_typed_wherever_it_moves():
    def waiting():
        return network["B"].unfilled_rows.tolist()

    network = edits.set_rows(parse("A -> B; C"), "B", {0: [0.5, 0.5]})
    assert waiting() == [False, True]
    network = edits.add_arc(edits.reorder_states(network, "A", ["false", "true"]), "C", "B")
    assert waiting() == [True, True, False, False]
    network = edits.add_state(edits.reorder_parents(network, "B", ["C", "A"]), "B", "maybe")
    assert waiting() == [True, False, True, False]
    assert network["B"].table[:2].tolist() == [[1 / 3] * 3, [0.5, 0.5, 0]]
    network = edits.remove_state(network, "A", "false")
    assert network.unfilled == ("A", "C")


def test_numbers_find_their_state_after_the_states_change():
    network = Network([Node("T", ["lo", "mid", "hi"], [], [0.2, 0.3, 0.5], cuts=[0, 10])])
    network = edits.add_state(edits.reorder_states(network, "T", ["hi", "lo", "mid"]), "T", "n/a")
    assert network["T"].bin([-1, 0, 10]).tolist() == [1, 2, 0]
    assert edits.remove_state(network, "T", "lo")["T"].bin([-1, 0, 10]).tolist() == [-1, 1, 0]


def test_scenarios_follow_renames_and_removals():
    evidence = {"Alarm": {"true": 3, "false": 1}, "JohnCalls": "true", "MaryCalls": "true"}
    network = edits.set_scenario(BURGLARY, "Night", {**evidence, "Burglary": "true"})
    assert network.model_digest == BURGLARY.model_digest
    network = edits.rename_state(edits.rename_node(network, "Alarm", "Bell"), "Bell", "true", "on")
    network = edits.add_state(edits.rename_state(network, "Burglary", "true", "y"), "Bell", "faint")
    network = edits.remove_state(edits.remove_node(network, "JohnCalls"), "MaryCalls", "true")
    (scenario,) = edits.rename_scenario(network, "Night", "Day").scenarios
    assert scenario.name == "Day"
    assert scenario.evidence == {"Bell": {"on": 3, "false": 1, "faint": 2}, "Burglary": "y"}
    assert edits.remove_scenario(network, "Night").scenarios == ()
    with pytest.raises(Error, match="no state"):
        edits.set_scenario(BURGLARY, "Bad", {"Alarm": "loud"})


def test_decisions_and_utilities_are_edited_like_other_nodes():
    network = edits.set_kind(
        edits.set_kind(parse("W -> D -> U <- W"), "D", "decision"), "U", "utility"
    )
    network = edits.add_state(edits.set_table(network, "U", [20, 70, 100, -10]), "D", "wait")
    assert network["U"].table.ravel().tolist() == [20, 70, 100, -10, 60, 30]
    assert network["D"].table.tolist() == [[1 / 3] * 3] * 2
    assert network.factor("U", exact=True).values.sum() == 270
    assert edits.set_kind(network, "U", "chance")["U"].states == ("true", "false")
    for refused in [
        lambda: edits.add_arc(edits.add_node(network, "X"), "U", "X"),
        lambda: edits.set_kind(network, "W", "utility"),
        lambda: edits.add_state(network, "U", "more"),
        lambda: edits.set_table(network, "U", [float("inf")] * 6),
    ]:
        with pytest.raises(Error, match=r"(?i)utility"):
            refused()


def test_duplicating_and_copying():
    network = edits.duplicate_node(edits.duplicate_node(BURGLARY, "Alarm"), "Alarm2")
    assert network.names[-2:] == ("Alarm2", "Alarm3")
    assert network["Alarm3"].table.tolist() == BURGLARY["Alarm"].table.tolist()
    assert edits.same_shape(BURGLARY, "MaryCalls") == ["JohnCalls"]
    assert edits.copy_table(BURGLARY, "JohnCalls", "MaryCalls")["MaryCalls"].table[0, 0] == 0.9
    with pytest.raises(Error, match="differ in shape"):
        edits.copy_table(BURGLARY, "Alarm", "MaryCalls")


def test_words_change_the_network_and_no_answer():
    network = edits.set_story(edits.set_title(BURGLARY, "Home"), "Story")
    network = edits.set_notes(edits.set_label(network, "Alarm", "Bell"), "Alarm", "Loud")
    assert (network.name, network.description) == ("Home", "Story")
    assert (network["Alarm"].label, network["Alarm"].description) == ("Bell", "Loud")
    assert network.model_digest == BURGLARY.model_digest


@pytest.mark.parametrize(
    "call",
    [
        lambda: Network(["a"]),
        lambda: Network(None),
        lambda: Network([], 5),
        lambda: Node("A", None, [], [1]),
        lambda: Node("A", ["a"], [["B"]], [1]),
        lambda: Node("A", [["a"]], [], [1]),
        lambda: Node("A", ["a"], [], None),
        lambda: Node("A", ["a"], [], [1], position=5),
        lambda: Node("A", ["a"], [], [1], label=None),
        lambda: Node("A", ["a"], [], [1], kind="other"),
        lambda: Node("A", ["a"], [], [1], cuts=None),
        lambda: Node("A", ["a"], [], [1], unfilled=True, filled=None),
        lambda: BURGLARY[["Alarm"]],
        lambda: bncore.load(None),
        lambda: bncore.load("a.bif", encoding=5),
        lambda: bncore.save(None, "a.json"),
        lambda: bncore.save(BURGLARY, None),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused_like_any_other(call):
    with pytest.raises(Error):
        call()


def test_a_cell_s_arithmetic_is_exact():
    assert parse_number("1 - 1/3 - 10^-30") == Fraction(2, 3) - Fraction(1, 10**30)
    for text, cause in [("0.2-0.3", "negative"), ("1/(1-1)", "zero"), ("((9^99)^99)^99", "range")]:
        with pytest.raises(Error, match=cause):
            parse_number(text)


def test_jupyter_shows_names_as_text():
    name = "<b>a:b</b> & \\N"
    network = edits.rename_node(BURGLARY, "Alarm", name)
    assert {name, "JohnCalls"} <= set(ElementTree.fromstring(network._repr_svg_()).itertext())
    table = ElementTree.fromstring(network.factor("JohnCalls")._repr_html_())
    assert list(table.itertext())[:6] == [name, "JohnCalls", "value", "true", "true", "0.9"]

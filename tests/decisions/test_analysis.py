"""The value of information, the ranges of the best choice, and the decision tree."""

import math
import random
from fractions import Fraction

import pytest

from bncore import Error, Network, example
from bncore.decisions import information
from bncore.decisions.ranges import stable_range
from bncore.decisions.tree import decision_tree
from bncore.errors import TooLarge
from bncore.model import edits
from bncore.model.factor import assignment_at
from tests.decisions import brute
from tests.decisions.brute import decision, utility
from tests.oracle import binary

UMBRELLA, OIL, CAR = map(example, ["take-umbrella", "oil-wildcatter", "used-car"])
UNINFORMED = edits.remove_arc(UMBRELLA, "Forecast", "Umbrella")


def test_the_textbooks_values_of_information():
    assert information.values(UNINFORMED, "Umbrella") == pytest.approx(
        {"Weather": 21, "Forecast": 7}
    )
    assert information.values(UMBRELLA, "Umbrella") == pytest.approx({"Weather": 91 - 77})
    assert information.values(CAR, "Buy") == {"Quality": pytest.approx(60), "Test": 0}
    cases = information.working(CAR, "Test", "Buy").cases
    assert [(case.state, case.options) for case in cases] == [
        ("pass", ("yes",)),
        ("fail", ("yes",)),
    ]
    assert cases[0].probability == pytest.approx(0.665)


def test_a_node_that_the_decision_knows_anyway_is_weighed_against_not_seeing_it():
    assert information.values_of_known(UMBRELLA, "Umbrella") == pytest.approx({"Forecast": 7})
    found = information.working(UMBRELLA, "Forecast", "Umbrella")
    assert (found.knowing, found.not_knowing) == pytest.approx((77, 70))
    assert information.values_of_known(OIL, "Drill") == pytest.approx({"Result": 2.5})


def test_what_a_decision_causes_cannot_be_known_before_it():
    assert list(information.values(OIL, "Test")) == ["Oil"]
    with pytest.raises(Error, match="“Result” cannot be known before “Test”"):
        information.working(OIL, "Result", "Test")
    with pytest.raises(Error, match="not a decision that is still to be made"):
        information.values(OIL, "Test", {"Test": "no"})


@pytest.mark.slow
def test_information_is_worth_the_gain_of_the_best_policy_that_reads_it():
    positive = 0
    for network, evidence in brute.possible_problems(range(200)):
        known, before = brute.knowledge(network, evidence), brute.rolled_back(network, evidence)
        for place, name in enumerate(known):
            for seen, value in information.values(network, name, evidence).items():
                more = {d: known[d] + [seen] * (i >= place) for i, d in enumerate(known)}
                after = brute.rolled_back(network, evidence, more)
                assert value == pytest.approx(after - before, abs=1e-12)
                cases = information.working(network, seen, name, evidence).cases
                total = sum(case.probability * case.expected_utility for case in cases)
                assert total == pytest.approx(after, abs=1e-12)
                positive += value > 0
    assert positive > 15


def test_ranges_worked_by_hand():
    # 500 p − 200 (1 − p) = 0, and 0.7 × 500 + 0.3 u = 0.
    good = stable_range(CAR, "Quality", {}, "good")
    assert (good.low.value, good.high.value) == pytest.approx((2 / 7, 1))
    assert (good.low.beyond, good.high.beyond) == ({(): ("no",)}, None)
    loss = stable_range(CAR, "Gain", {"Buy": "yes", "Quality": "bad"})
    assert (loss.low.value, loss.high.value) == pytest.approx((-3500 / 3, math.inf))
    assert stable_range(OIL, "Cost", {"Test": "yes"}).low.value == pytest.approx(-12.5)
    # Taking wins if 70 p P(f | rain) > 80 (1 − p) P(f | dry): for rainy below, for cloudy above.
    rain = stable_range(UMBRELLA, "Weather", {}, "rain")
    assert (rain.low.value, rain.high.value) == pytest.approx((8 / 50, 16 / 33.5))


def moved(network, name, row, column, value):
    table = network[name].table.copy()
    if network[name].kind == "chance":
        table[row, column] = 0
        table[row] *= (1 - value) / table[row].sum()
    table[row, column] = value
    return edits.set_table(network, name, table)


def regret(network, evidence, policy):
    """What is lost by keeping to the next decision's policy, with the later ones at their best."""
    name, rows = policy.decision.name, policy.best.argmax(axis=-1).ravel()
    costs = [
        -(10**6) * (option != best) for best in rows for option in range(policy.best.shape[-1])
    ]
    bound = Network([*network, utility("Fine", [*policy.parents, name], *costs)])
    return brute.rolled_back(network, evidence) - brute.rolled_back(bound, evidence)


@pytest.mark.slow
def test_the_choice_stays_best_inside_its_range_and_not_just_outside():
    dice, ends = random.Random(0), 0
    for network, evidence in brute.possible_problems(range(200, 350)):
        movable = [
            node
            for node in network
            if node.kind == "utility" or (node.kind == "chance" and node.table.max() < 1)
        ]
        node = dice.choice(movable)
        row, column = (dice.randrange(length) for length in node.table.shape)
        if not brute.knowledge(network, evidence) or (node.kind, node.table[row, column]) == (
            "chance",
            0,
        ):
            continue
        given = assignment_at([network[parent].variable for parent in node.parents], row)
        found = stable_range(network, node.name, given, node.states[column], evidence)
        for end, sign in (found.low, -1), (found.high, 1):
            far = max(-1000, min(end.value, 1000))
            for value in 0.999 * far + 0.001 * found.value, (far + found.value) / 2:
                inside = moved(network, node.name, row, column, value)
                assert regret(inside, evidence, found.policy) < 1e-9
            if end.beyond is not None:
                outside = moved(network, node.name, row, column, end.value + sign * 1e-4)
                assert regret(outside, evidence, found.policy) > 1e-9
                assert regret(outside, evidence, end.beyond) < 1e-9
                ends += 1
    assert ends > 25


def test_a_number_that_makes_the_evidence_impossible_at_its_bound():
    found = stable_range(CAR, "Quality", {}, "good", {"Quality": "good"})
    assert (found.low.value, found.high.value, found.low.beyond) == (0, 1, None)


def test_the_wildcatters_tree():
    tree = decision_tree(OIL, exact=True)
    tested, untested = tree.branches
    assert [(b.tree.value, b.best) for b in tree.branches] == [(22.5, True), (20, False)]
    assert [(b.state, 100 * b.probability) for b in tested.tree.branches] == [
        ("closed", 24),
        ("open", 35),
        ("diffuse", 41),
    ]
    assert tested.tree.branches[0].tree.value == Fraction(155, 2)
    assert untested.tree.name == "Drill"  # there is no result to branch on
    assert len(list(tree.leaves())) == 16


def test_a_tree_rolls_back_to_the_best_expected_utility():
    drawn = 0
    for network, evidence in brute.possible_problems(range(450, 600)):
        try:
            trees = [decision_tree(network, evidence, exact=exact) for exact in (True, False)]
        except TooLarge:
            continue
        assert trees[0].value == brute.rolled_back(network, evidence)
        assert trees[1].value == pytest.approx(trees[0].value, abs=1e-12)
        drawn += 1
    assert drawn > 120


def test_a_large_tree_is_refused():
    signs = [binary(f"S{i}", [], 0.5) for i in range(12)]
    choice = decision("D", ["y", "n"], [node.name for node in signs], 2**12)
    with pytest.raises(TooLarge, match="too large to draw"):
        decision_tree(Network([*signs, choice, utility("U", ["D"], 1, 0)]))


def test_a_range_counts_how_the_number_changes_the_probability_of_the_evidence():
    # On a rainy forecast, taking it wins while 0.6 p × 70 > 0.1 (1 − p) × 80.
    found = stable_range(UMBRELLA, "Weather", {}, "rain", {"Forecast": "rainy"})
    assert (found.low.value, found.high.value) == pytest.approx((0.16, 1), abs=1e-14)

"""The best policy, against the textbooks and against trying every policy."""

import itertools
import tracemalloc
from dataclasses import replace
from fractions import Fraction

import pytest

import bncore
from bncore import Error, Network, example
from bncore.decisions.problem import OpenOrder, admissible
from bncore.decisions.solution import decide, expected_utilities, in_force
from bncore.errors import ImpossibleEvidence, TooLarge
from bncore.model import edits
from tests.decisions import brute
from tests.decisions.brute import decision, utility
from tests.oracle import binary

UMBRELLA, OIL, CAR = map(example, ["take-umbrella", "oil-wildcatter", "used-car"])


def test_the_umbrella_is_taken_on_a_rainy_forecast_only():
    solution = decide(UMBRELLA, exact=True)
    assert solution.expected_utility == 77
    assert solution.policy["Umbrella"].parents == ("Forecast",)
    assert solution.policy["Umbrella"] == {
        ("sunny",): ("leave",),
        ("cloudy",): ("leave",),
        ("rainy",): ("take",),
    }
    assert (solution.options, solution.best) == ({"take": 35, "leave": 70}, ("leave",))
    rainy = decide(UMBRELLA, {"Forecast": "rainy"}, exact=True)
    assert (rainy.options, rainy.best) == ({"take": 56, "leave": 28}, ("take",))


def test_the_wildcatter_tests_and_drills_unless_the_pattern_is_diffuse():
    solution = decide(OIL, exact=True)
    assert solution.options == {"yes": Fraction(45, 2), "no": 20}
    assert solution.policy["Drill"].parents == ("Result",)  # which also tells of the test
    assert [row for row, best in solution.policy["Drill"].items() if best == ("no",)] == [
        ("diffuse",)
    ]
    tested = decide(OIL, {"Test": "yes"})
    assert list(tested.policy) == ["Drill"]
    assert ("none",) not in tested.policy["Drill"]
    assert expected_utilities(OIL, {}, decide(OIL)) == pytest.approx({"Cost": -10, "Payoff": 32.5})


def test_the_car_is_bought_whatever_the_test_shows():
    solution = decide(edits.add_arc(CAR, "Test", "Buy"))
    assert solution.expected_utility == pytest.approx(290)
    assert solution.policy["Buy"] == {(): ("yes",)}


@pytest.mark.slow
def test_no_policy_is_worth_more():
    tried = 0
    for network, evidence in map(brute.problem, range(260)):
        if brute.policy_count(network, evidence) <= brute.MOST_POLICIES:
            if (expected := brute.best(network, evidence)) is None:
                with pytest.raises(ImpossibleEvidence):
                    decide(network, evidence)
            else:
                assert decide(network, evidence, exact=True).expected_utility == expected
                assert brute.rolled_back(network, evidence) == expected
                tried += 1
    assert tried > 150


def test_the_policy_earns_its_value_however_ties_are_broken():
    for network, evidence in brute.possible_problems(range(300, 450)):
        expected, solution = brute.rolled_back(network, evidence), decide(network, evidence)
        assert solution.expected_utility == pytest.approx(float(expected), abs=1e-12)
        assert solution.policy == decide(network, evidence, exact=True).policy
        for tie in 0, -1:

            def follows(world, policies=solution.policy, tie=tie):
                return all(
                    world[name] == policy[tuple(world[parent] for parent in policy.parents)][tie]
                    for name, policy in policies.items()
                )

            assert brute.worth(brute.worlds(network, evidence), follows) == expected


def test_a_policy_holds_just_the_possible_rows_and_no_idle_parent():
    for network, evidence in brute.possible_problems(range(600, 800)):
        worlds = [world for world, _, _ in brute.worlds(network, evidence)]
        for policy in decide(network, evidence).policy.values():
            assert set(policy) == {tuple(w[name] for name in policy.parents) for w in worlds}
            for place in range(len(policy.parents)):
                assert any(
                    a[:place] + a[place + 1 :] == b[:place] + b[place + 1 :]
                    and policy[a] != policy[b]
                    for a, b in itertools.combinations(policy, 2)
                )


def test_an_option_is_worth_what_choosing_it_gives():
    for network, evidence in brute.possible_problems(range(900, 1100)):
        if (solution := decide(network, evidence)).policy:
            first = next(iter(solution.policy))
            worth = {
                option: brute.rolled_back(network, evidence | {first: option})
                for option in network[first].states
            }
            assert solution.options == pytest.approx(worth, abs=1e-12)
            assert solution.best == tuple(o for o in worth if worth[o] == max(worth.values()))


def test_the_network_in_force_gives_each_utility_its_share():
    for network, evidence in brute.possible_problems(range(1100, 1200)):
        chance = in_force(network, evidence)
        shares = expected_utilities(network, evidence, decide(network, evidence))
        assert chance.chance_only
        assert sum(shares.values()) == pytest.approx(brute.rolled_back(network, evidence))
        for name, share in shares.items():
            alone = Network([*chance, network[name]])
            assert share == pytest.approx(brute.rolled_back(alone, evidence), abs=1e-12)


def test_beliefs_follow_the_best_policy_until_an_option_is_chosen():
    assert bncore.marginals(in_force(OIL))["Drill"]["yes"] == pytest.approx(0.59)
    untested = {"Test": "no"}
    assert bncore.marginals(in_force(OIL, untested), untested)["Result"]["none"] == 1
    taken = {"Umbrella": "take"}  # a choice says nothing about the weather
    assert bncore.query(in_force(UMBRELLA, taken), "Weather", taken)["rain"] == pytest.approx(0.3)
    plain = bncore.example("burglary")
    assert in_force(plain, {"Alarm": "true"}) is plain


def bet(*payoffs):
    options = [f"o{i}" for i in range(len(payoffs) // 2)]
    return Network(
        [binary("X", [], 0.3), decision("D", options), utility("U", ["D", "X"], *payoffs)]
    )


def test_rounding_neither_breaks_a_tie_nor_leaves_dust():
    solution = decide(bet(0.7, -0.3, 0, 0, 7e-9, -3e-9))
    assert (solution.best, solution.expected_utility) == (("o0", "o1", "o2"), 0)


def test_a_huge_penalty_does_not_blur_the_other_options():
    assert decide(bet(-1e99, -1e99, 1, 1, 1.0001, 1.0001)).best == ("o2",)


def test_evidence_too_rare_for_a_float_still_counts():
    signs = [binary(f"S{i}", ["X"], *[(0.01, 0.02), (0.02, 0.01)][i // 1200]) for i in range(2400)]
    network = Network([*bet(10, -10, 0, 0), *signs])
    solution = decide(network, {node.name: "y" for node in signs})
    assert solution.options == pytest.approx({"o0": -4, "o1": 0})


def test_forty_decisions_remember_everything_and_read_only_the_last_state():
    nodes = [binary("S0", [], 0.5)]
    for t in range(40):
        nodes += [
            decision(f"D{t}", ["keep", "flip"], [f"S{t}"], 2),
            binary(f"S{t + 1}", [f"S{t}", f"D{t}"], 0.9, 0.1, 0.1, 0.9),
            utility(f"U{t}", [f"S{t + 1}"], 1, 0),
        ]
    solution = decide(Network(nodes))
    assert solution.expected_utility == pytest.approx(36)
    assert solution.policy["D39"].parents == ("S39",)


def test_a_later_decision_remembers_what_has_no_arc_to_it():
    network = Network(
        [
            binary("X", [], 0.5),
            decision("Look", ["a", "b"], ["X"], 2),
            decision("Guess", ["y", "n"], ["Look"], 2),
            utility("U", ["X", "Guess"], 1, 0, 0, 1),
            utility("Cost", ["Look"], 0, -5),
        ]
    )
    solution = decide(network)
    assert (solution.expected_utility, solution.policy["Guess"].parents) == (1, ("X",))


def test_an_open_order_names_two_decisions_and_an_arc_settles_it():
    network = edits.remove_arc(OIL, "Result", "Drill")
    with pytest.raises(OpenOrder, match="“Test” or “Drill”") as refusal:
        decide(network)
    assert refusal.value.decisions == ("Test", "Drill")
    assert decide(edits.add_arc(network, "Test", "Drill")).expected_utility == pytest.approx(20)


@pytest.mark.parametrize(
    ("evidence", "cause"),
    [
        ({"Result": "open"}, "“Result” depends on the decision “Test”, which has not been made"),
        ({"Payoff": "utility"}, "“Payoff” is a utility"),
        ({"Test": {"yes": 1, "no": 2}}, "Choose one option"),
        ({"Test": "maybe"}, "has no state"),
        ({"Test": "no", "Result": "open"}, "cannot all be true: Test = no, Result = open"),
    ],
)
def test_bad_evidence_is_refused_with_its_cause(evidence, cause):
    with pytest.raises(Error, match=cause):
        decide(OIL, evidence)


def test_a_network_of_chance_alone_has_nothing_to_decide():
    with pytest.raises(Error, match="nothing to decide"):
        decide(bncore.example("burglary"))


def test_a_policy_past_the_budget_is_refused_before_memory_is_spent():
    nodes = [binary("X", [], 0.5)]
    for t in range(8):
        signs = [binary(f"S{t}_{i}", ["X"], 0.8, 0.3) for i in range(5)]
        parents = [node.name for node in signs] + [f"D{t - 1}"] * (t > 0)
        nodes += [*signs, decision(f"D{t}", ["y", "n"], parents, 2 ** len(parents))]
    network = Network([*nodes, utility("U", ["X", "D7"], 1, 0, 0, 1)])
    tracemalloc.start()
    with pytest.raises(TooLarge, match=r"The policy of “D\d” is too large"):
        decide(network)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_a_solution_stays_within_the_budget_that_admits_it():
    signs = [binary(f"S{i}", ["X"], 0.8, 0.3) for i in range(15)]
    choice = decision("D", ["y", "n"], [node.name for node in signs], 2**15)
    network = replace(bet(1, 0, 0, 1), nodes=(*signs, choice, *bet(1, 0, 0, 1).nodes[::2]))
    for memory in (2**power for power in range(20, 30)):
        tracemalloc.start()
        try:
            decide(network, memory=memory)
            break
        except TooLarge:
            continue
        finally:
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
    assert 2**20 < peak <= memory


def test_taking_a_choice_back_takes_its_consequences_with_it():
    evidence = {"Oil": "wet", "Result": "open", "Drill": "yes"}
    assert admissible(OIL, evidence) == {"Oil": "wet", "Drill": "yes"}
    assert admissible(OIL, evidence | {"Test": "yes"}) == evidence | {"Test": "yes"}

"""Every example with every method, and the values that the textbooks give."""

import math
from fractions import Fraction
from itertools import product

import pytest

import bncore
from bncore import examples
from bncore.inference.exact.steps import Multiply, Restrict, SumOut
from bncore.inference.query import EXACT_METHODS, METHODS, SAMPLING_METHODS
from tests import oracle

each_example = pytest.mark.parametrize("name", oracle.DISCRETE_EXAMPLES)
# The languages differ only in names, which the exact methods check.
EACH_METHOD = [
    *product(EXACT_METHODS, ["en", "zh"]),
    *(pytest.param(method, "en", marks=pytest.mark.slow) for method in SAMPLING_METHODS),
]
CALLS = {"JohnCalls": "true", "MaryCalls": "true"}
ASIA = {"Visit": "true", "Dyspnoea": "true"}


def umbrellas(days):
    return {
        f"Umbrella{day}": "true" if seen == "T" else "false" for day, seen in enumerate(days, 1)
    }


FILTERED = 0.81818182, 0.88335704, 0.19066794, 0.73079400, 0.86733889
SMOOTHED = 0.86733889, 0.82041905, 0.30748358, 0.82041905, 0.86733889
VALUES = [
    ("burglary", "Burglary", "true", CALLS, 0.2841718354),
    ("burglary", "Earthquake", "true", CALLS, 0.1760668384),
    ("burglary-tutorial", "Earthquake", "true", CALLS, 0.3517693613),
    ("student", "Letter", "l1", {}, 0.502336),
    ("student", "Letter", "l1", {"Intelligence": "i0"}, 0.3886),
    ("student", "Letter", "l1", {"Intelligence": "i0", "Difficulty": "d0"}, 0.513),
    ("student", "Intelligence", "i1", {"Grade": "g3"}, 0.0789473684),
    ("student", "Intelligence", "i1", {"Grade": "g3", "SAT": "s1"}, 0.5783132530),
    ("student-tutorial", "Letter", "l1", {}, 0.567956),
    ("dentist", "Cavity", "true", {}, 0.2),
    ("dentist", "Cavity", "true", {"Toothache": "true"}, 0.6),
    ("dentist", "Cavity", "true", {"Catch": "true"}, 0.5294117647),
    ("cancer-test", "Cancer", "true", {"Test": "positive"}, 0.0079443893),
    ("werewolf", "Role", "werewolf", {"Claim": "villager"}, 0.2903225806),
    ("sprinkler", "Wet", "true", {}, 0.6471),
    ("sprinkler", "Sprinkler", "true", {"Wet": "true"}, 0.4297635605),
    ("sprinkler", "Sprinkler", "true", {"Wet": "true", "Rain": "true"}, 0.1944990177),
    ("asia", "Cancer", "true", ASIA, 0.0995251451),
    ("asia", "Bronchitis", "true", ASIA, 0.8114020716),
    ("monty-hall", "Prize", "2", {"Choice": "1", "Opened": "3"}, 2 / 3),
    *(
        ("umbrella", f"Rain{d}", "true", umbrellas("TTFTT"[:d]), p)
        for d, p in enumerate(FILTERED, 1)
    ),
    *(("umbrella", f"Rain{d}", "true", umbrellas("TTFTT"), p) for d, p in enumerate(SMOOTHED, 1)),
]


@each_example
@pytest.mark.parametrize(("method", "language"), EACH_METHOD)
def test_the_opening_question(name, language, method):
    example = examples.get(name, language)
    (target,) = example.query
    found = bncore.query(example.network, target, example.evidence, method, samples=300_000)
    expected = oracle.posterior(example.network, target, example.evidence)
    assert found == pytest.approx(expected, abs=0.06 if method in SAMPLING_METHODS else 1e-12)


@each_example
def test_every_belief_and_the_best_explanation(name):
    network, evidence = examples.get(name).network, examples.get(name).evidence
    table = list(oracle.weighted(network, evidence))
    total = sum(probability for _, probability in table)
    engine = bncore.Engine(network)
    for node, belief in engine.marginals(evidence).items():
        for state, found in belief.items():
            assert found == pytest.approx(sum(p for row, p in table if row[node] == state) / total)
    assert engine.log_probability(evidence) == pytest.approx(math.log(total))
    best = bncore.most_probable(network, evidence)
    assert best.log_probability == pytest.approx(math.log(max(p for _, p in table)))


@pytest.mark.parametrize(("name", "target", "state", "evidence", "value"), VALUES)
def test_a_textbook_value(name, target, state, evidence, value):
    network = bncore.example(name)
    answers = [bncore.marginals(network, evidence)[target]]
    for method in EXACT_METHODS:
        answers += [bncore.query(network, target, evidence, method, exact=e) for e in (False, True)]
    assert [float(answer[state]) for answer in answers] == pytest.approx([value] * 7, abs=5e-9)


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize(
    ("name", "fraction"), [("werewolf", Fraction(9, 31)), ("cancer-test", Fraction(8, 1007))]
)
def test_a_textbook_fraction(method, name, fraction):
    example = examples.get(name)
    found = bncore.query(example.network, example.query[0], example.evidence, method, exact=True)
    assert next(iter(found.values())) == fraction


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize(
    ("name", "target", "evidence", "pair"),
    [
        ("burglary", "Burglary", CALLS, [0.00059224259, 0.00149185765]),
        ("burglary", "Earthquake", CALLS, [0.00036694094, 0.00171715930]),
        ("burglary-tutorial", "Earthquake", CALLS, [0.003744194, 0.0068996949]),
        ("dentist", "Cavity", {"Toothache": "true"}, [0.12, 0.08]),
    ],
)
def test_the_pair_before_normalising(method, name, target, evidence, pair):
    *_, last = bncore.steps(bncore.example(name), target, evidence, method)
    assert [float(cell) for _, cell in last.factor.items()] == pytest.approx(pair, rel=1e-7)


@pytest.mark.parametrize(
    ("name", "evidence", "value"),
    [("burglary", CALLS, 0.002084100239), ("asia", ASIA, 0.004501375)],
)
def test_the_probability_of_the_evidence(name, evidence, value):
    engine = bncore.Engine(bncore.example(name))
    assert math.exp(engine.log_probability(evidence)) == pytest.approx(value, rel=1e-9)


def test_the_best_explanation_of_both_calls():
    best = bncore.most_probable(bncore.example("burglary"), CALLS)
    assert best.assignment == {"Burglary": "false", "Earthquake": "false", "Alarm": "true", **CALLS}
    assert math.exp(best.log_probability) == pytest.approx(0.00062811, abs=5e-9)


def test_the_best_path_differs_from_each_day_s_best_state():
    network, evidence = bncore.example("umbrella"), umbrellas("TFTFT")
    path = bncore.most_probable(network, evidence).assignment
    assert "".join(path[f"Rain{day}"][0] for day in range(1, 6)) == "tffft"
    assert bncore.marginals(network, evidence)["Rain3"]["true"] == pytest.approx(0.607, abs=5e-4)


def test_the_dentist_s_joint_table():
    joint = bncore.query(bncore.example("dentist"), ["Cavity", "Toothache", "Catch"])
    assert list(joint.values()) == pytest.approx(
        [0.108, 0.012, 0.072, 0.008, 0.016, 0.064, 0.144, 0.576]
    )


def test_the_steps_of_elimination_for_the_burglary():
    order = ["Alarm", "Burglary"]
    _, *working, _ = bncore.steps(bncore.example("burglary"), "Earthquake", CALLS, order=order)
    assert [(type(step), "".join(name[0] for name in step.result.scope)) for step in working] == [
        (Restrict, "A"),
        (Restrict, "A"),
        (Multiply, "A"),
        (Multiply, "BEA"),
        (SumOut, "BE"),
        (Multiply, "BE"),
        (SumOut, "E"),
        (Multiply, "E"),
    ]
    assert (working[2].left, working[2].right) == (working[0].result, working[1].result)
    assert list(working[2].result.values) == pytest.approx([0.63, 0.0005])
    assert list(working[4].result.values.flat) == pytest.approx(
        [0.598525, 0.59223, 0.183055, 0.0011295]
    )


def test_an_unknown_example_or_method_lists_the_known_ones():
    with pytest.raises(bncore.Error, match="burglary, burglary-tutorial"):
        bncore.example("robbery")
    with pytest.raises(bncore.Error, match=", ".join(METHODS)):
        bncore.query(bncore.example("burglary"), "Alarm", method="guess")

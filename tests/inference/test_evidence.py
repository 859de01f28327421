import math

import numpy as np
import pytest

import bncore
from bncore import Network, Node
from tests.oracle import binary

BURGLARY = bncore.example("burglary")
CALLS = [bncore.marginals, bncore.most_probable, lambda net, seen: bncore.query(net, "Alarm", seen)]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ([("Alarm", "true")], "as a mapping"),
        ({"Fire": "true"}, "no node “Fire”"),
        ({"Alarm": 1}, "“true”, “false”"),
        ({"Alarm": {"true": 1}}, "every state"),
        ({"Alarm": {"true": 0, "false": 0}}, "at least one above zero"),
        ({"Alarm": {"true": 1, "maybe": 1}}, "no state “maybe”"),
        *(
            ({"Alarm": {"true": bad, "false": 1}}, "must be a number")
            for bad in (-1, "1", math.nan, math.inf, 2**1024)
        ),
    ],
)
def test_bad_evidence_is_refused_with_its_cause(call, evidence, message):
    with pytest.raises(bncore.Error, match=message):
        call(BURGLARY, evidence)


@pytest.mark.parametrize("call", CALLS)
def test_true_and_false_stand_for_the_states_of_those_names(call):
    typed = {"JohnCalls": "true", "MaryCalls": {"true": 1, "false": 4}, "Earthquake": "false"}
    plain = {"JohnCalls": True, "MaryCalls": {True: 1, False: 4}, "Earthquake": np.False_}
    assert call(BURGLARY, plain) == call(BURGLARY, typed)


def test_true_is_matched_by_name_and_never_by_place():
    network = Network([Node("A", ["FALSE", "TRUE"], [], [0.5, 0.5]), binary("B", [], 0.5)])
    assert bncore.query(network, "A", {"A": True}) == {"FALSE": 0, "TRUE": 1}
    with pytest.raises(bncore.Error, match="“y”, “n”"):
        bncore.query(network, "A", {"B": True})


@pytest.mark.parametrize("call", [*CALLS, lambda net, _: bncore.Engine(net)])
@pytest.mark.parametrize("network", [None, "burglary", [1]])
def test_what_is_not_a_network_is_refused(call, network):
    with pytest.raises(bncore.Error, match="A Network is needed"):
        call(network, {})


@pytest.mark.parametrize(
    "arguments",
    [
        {"target": None},
        {"target": 3},
        {"target": [["Alarm"]]},
        {"evidence": {"Alarm": None}},
        {"evidence": {"Alarm": ["true"]}},
        {"method": None},
        {"method": ["gibbs"]},
        {"order": None},
        {"order": 3},
        {"order": [[]]},
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(arguments):
    with pytest.raises(bncore.Error):
        list(bncore.steps(BURGLARY, **{"target": "Burglary"} | arguments))

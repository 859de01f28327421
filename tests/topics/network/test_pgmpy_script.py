import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from bncore import example
from bncore.topics.network.views.pgmpy_script import script
from tests.oracle import evidence_for, networks, posterior

pytest.importorskip("pgmpy")
pytestmark = pytest.mark.filterwarnings("ignore")
NAMES = st.sampled_from(["a'", 'b"""', "c\\", "d\n#", "雨", "{x}", "1", "0", "evidence_1", "a b"])


def run(*arguments):
    exec(script(*arguments), names := {})
    return names


@settings(max_examples=40)
@given(data=st.data(), network=networks(most=4, names=NAMES))
def test_the_script_gives_the_same_posterior(data, network):
    target, soft = (data.draw(st.sampled_from(network.nodes)) for _ in range(2))
    evidence = data.draw(evidence_for(network))
    if data.draw(st.booleans()):
        evidence[soft.name] = {state: 3 * i + 0.5 for i, state in enumerate(soft.states)}
    assume(expected := posterior(network, target.name, evidence))
    found = run(network, [target.name], evidence)["posterior"]
    assert dict(zip(found.state_names[target.name], found.values, strict=True)) == approx(expected)


def test_a_joint_query_and_none():
    found = run(example("chain"), ["Snow", "Traffic"], {})["posterior"]
    assert found.get_value(Snow="true", Traffic="false") == approx(0.2 * 0.2)
    assert len(run(example("chain"), [], {})["model"].get_cpds()) == 3

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bncore import Error, limits
from bncore.errors import ImpossibleEvidence
from bncore.topics.bayes import presets
from bncore.topics.bayes import state as edits
from bncore.topics.bayes.rule import Observation, Puzzle, as_network, combined, crowd, curve, solve
from bncore.topics.bayes.state import BayesScene
from tests import oracle

CANCER = presets.get("cancer-test").puzzle


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("name", "wanted"), [("cancer-test", "8/1007"), ("werewolf", "9/31"), ("monty-hall", "2/3")]
)
def test_textbook_answers(name, wanted, language):
    preset = presets.get(name, language)
    assert solve(preset.puzzle)[0].posteriors[preset.asked] == Fraction(wanted)


def test_a_second_positive_test():
    twice = edits.with_observation(CANCER, "{number}", "en")
    assert solve(twice)[-1].posteriors[0] == Fraction(64, 64 + 999)


@pytest.mark.parametrize("priors", [(0.3, 0.3), (0.333, 0.666), (1.5, 2), (0, 0), (0.01, 0.999)])
def test_priors_are_never_rescaled_silently(priors):
    with pytest.raises(Error, match="priors sum to"):
        solve(replace(CANCER, priors=priors))


def test_mending_priors():
    draft = replace(CANCER, priors=(0.1, 0.2))
    assert solve(edits.normalised(draft))[0].priors == (Fraction(1, 3), Fraction(2, 3))
    assert edits.remainder(draft, 1).priors == (0.1, 0.9)
    assert edits.remainder(replace(CANCER, priors=(1.5, 2)), 1) is None


def test_an_observation_that_nothing_allows():
    with pytest.raises(ImpossibleEvidence):
        solve(Puzzle(("a", "b"), (1, 0), (Observation("e", (0, 1)),)))


@st.composite
def problems(draw):
    count = draw(st.integers(2, 5))
    counts = draw(st.tuples(*[st.integers(0, 30)] * count))
    likelihoods = st.tuples(*[st.sampled_from([0, 0.1, 1 / 3, 0.123, 1])] * count)
    seen = tuple(Observation(name, draw(likelihoods)) for name in "HIJ"[: draw(st.integers(1, 3))])
    assume(any(counts[i] and all(e.likelihoods[i] for e in seen) for i in range(count)))
    return Puzzle(tuple("abcde"[:count]), counts, seen)


@given(problems())
def test_the_network_the_crowd_and_the_curve_all_give_the_posterior(puzzle):
    updates = solve(puzzle)
    network, evidence = as_network(puzzle, "H", "yes", "no")
    wanted = list(oracle.posterior(network, network.names[0], evidence).values())
    assert list(map(float, updates[-1].posteriors)) == pytest.approx(wanted)
    step = combined(updates)
    people = crowd(step)
    assert sum(people.holding) == people.size <= limits.PEOPLE
    assert [float(n / sum(people.matching)) for n in people.matching] == pytest.approx(wanted)
    assert curve(step, 0, [float(step.priors[0])]) == pytest.approx(wanted[:1])


def test_the_curve_away_from_the_present_prior():
    assert curve(solve(CANCER)[0], 0, [0, 0.5, 1]) == pytest.approx([0, 8 / 9, 1])


@pytest.mark.parametrize(
    ("name", "size", "matching"),
    [
        ("cancer-test", 10_000, (8, 999)),
        ("werewolf", 100, (18, 12, 32)),
        ("monty-hall", 300, (50, 100, 0)),
    ],
)
def test_crowds_are_whole_where_they_can_be(name, size, matching):
    people = crowd(solve(presets.get(name).puzzle)[0])
    assert (people.size, people.matching) == (size, matching)


def test_a_pasted_block_adds_rows_and_keeps_fractions():
    cells = {(row, column): text for row in (1, 2, 3) for column, text in [(1, "1/3"), (2, "50%")]}
    puzzle = edits.edited(CANCER, cells, "new {number}")
    assert puzzle.hypotheses == ("ill", "well", "new 3")
    assert solve(puzzle)[0].posteriors == (Fraction(1, 3),) * 3


@pytest.mark.parametrize(
    "cells",
    [
        {(1, 2): "80"},
        {(1, 1): "1,000"},
        {(1, 0): "well"},
        {(1, 0): " "},
        {(1, 3): "1"},
        {(999, 1): "1"},
    ],
)
def test_bad_edits_are_refused(cells):
    with pytest.raises(Error):
        edits.edited(CANCER, cells, "{number}")


def test_built_in_names_follow_the_language_and_own_names_do_not():
    changed = BayesScene("", replace(CANCER, priors=(1, 9)))
    assert changed.shown("zh")[0] == replace(presets.get("cancer-test", "zh").puzzle, priors=(1, 9))
    renamed = edits.edited(CANCER, {(1, 0): "flu"}, "")
    assert BayesScene("", renamed, asked=7).shown("zh") == (renamed, 0)


@pytest.mark.parametrize("preset", ["", "unknown"])
def test_a_scene_needs_a_puzzle(preset):
    with pytest.raises(Error):
        BayesScene(preset)

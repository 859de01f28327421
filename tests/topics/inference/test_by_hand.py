"""Sampling by hand. The sprinkler's values are worked out in the comments."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bncore import Error, example, intervene
from bncore.inference.question import ask
from bncore.toolkit.documents.export import export
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking.calculation import read
from bncore.toolkit.marking.marking import mark
from bncore.toolkit.workspace import scene as scenes
from bncore.toolkit.workspace import stored
from bncore.topics.inference.by_hand import slips
from bncore.topics.inference.by_hand.exercises import KIND
from bncore.topics.inference.by_hand.reading import read_samples, written
from bncore.topics.inference.by_hand.tally import tally, whole_question
from bncore.topics.inference.state import Sheet
from bncore.topics.inference.topic import INFERENCE
from bncore.topics.inference.views import samples
from tests import oracle
from tests.apps import labelled, scene_of, text_of
from tests.scenes import BLANK
from tests.topics.inference.test_page import page, press

SPRINKLER = example("sprinkler")
SEEN = {"Sprinkler": "true", "Wet": "true"}
QUESTION = ask(SPRINKLER, "Rain", SEEN)
# Cloudy and rain weighs 0.1 × 0.99; clear and dry 0.5 × 0.9; cloudy and dry 0.1 × 0.9.
WEIGHTED = tally(QUESTION, "likelihood-weighting", Sheet((0.4, 0.7, 0.5, 0.2, 0.1, 0.8, 0.3)), True)
TWO = [
    {"Cloudy": "true", "Sprinkler": "false", "Rain": "true", "Wet": "true"},
    {"Cloudy": "false", "Sprinkler": "true", "Rain": "false", "Wet": "true"},
]


def typed(text):
    return read_samples(text, SPRINKLER, [SPRINKLER.names, ["Cloudy", "Rain"]])


@pytest.mark.parametrize(
    "text",
    [
        "+c, -s, +r, +w\n−c, +s, −r, +w\n",
        "c ¬s r w; ¬c s ¬r w",
        "(+c,-s,+r,+w), (-c,+s,-r,+w)",
        "1. [true, false, true, true]\r\n\r\n2. [false, true, false, true]",
        "Sample 1: T F T T\nSample 2: F T F T",
        "T;F;T;T\nF;T;F;T",
        "\ufeffWet\tRain\tSprinkler\tCloudy\nTRUE\tTRUE\tFALSE\tTRUE\nTRUE\tFALSE\tTRUE\tFALSE",
        "W R S C\n1 1 0 1\n1 0 1 0",
        "cloudy = T，S=f，rain=yes，W=1\nC=F S=T R=F W=T",
    ],
)
def test_samples_are_read_as_sheets_write_them(text):
    assert typed(text) == TWO


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("T F\nT F T", "Sample 2 cannot be read at “T”"),
        ("T,,F", "Sample 1 cannot be read"),
        ("+c, +x", "“\\+x”"),
        ("Rain = maybe", "Rain=maybe"),
        ("+c -r -c +r", "“Cloudy” twice"),
    ],
)
def test_a_sample_that_cannot_be_read_is_named(text, reason):
    with pytest.raises(Error, match=reason):
        typed(text)


@given(st.data())
def test_what_the_box_shows_is_read_back_the_same(data):
    names = st.text("aB1 ,;(.)中", min_size=1, max_size=5).map(lambda name: " ".join(name.split()))
    network = data.draw(oracle.networks(most=3, names=names.filter(bool)))
    sample = {node.name: data.draw(st.sampled_from(node.states)) for node in network}
    assert read_samples(written([sample] * 2), network, [network.names]) == [sample] * 2


def test_weights_and_the_estimate_from_random_numbers():
    assert WEIGHTED.estimate.weights == tuple(map(Fraction, ["0.099", "0.45", "0.09"]))
    assert WEIGHTED.spare == 1
    document = samples.document(samples.Samples(Notation(QUESTION), WEIGHTED))
    paper = export(document, "markdown").replace("**", "").replace("\\", "")
    for line in ["0.1 × 0.99 = 0.099", "0.099 + 0.45 + 0.09 = 0.639", "0.099 / 0.639 = 0.1549"]:
        assert line in paper
    assert "0.5 ≤ 0.5 < 1 → false" in paper


def test_every_node_takes_a_number_and_a_rejected_sample_may_be_drawn_to_its_end():
    question = whole_question(ask(SPRINKLER, "Rain", {"Sprinkler": "true"}))
    sheet = Sheet((0.4, 0.7, 0.6, 0.3, 0.9, 0.1, 0.1, 0.5))
    early = tally(question, "rejection", sheet, True)  # +c -s | -c +s -r +w | +c -s
    assert early.estimate.weights == (0, 1, 0) and early.samples[1].states["Wet"] == "true"
    late = tally(question, "rejection", replace(sheet, stops_early=False), True)
    assert [sample.states for sample in late.samples] == [TWO[0], TWO[1] | {"Rain": "true"}]
    assert late.estimate.weights == (0, 1)


def test_a_gibbs_chain_goes_on_from_its_start():
    # P(c | s, ¬r) = 0.01 / 0.21, and P(r | ¬c, s, w) = 0.198 / 0.918.
    found = tally(QUESTION, "gibbs", Sheet((0.05, 0.21), start={"Rain": "false"}), True)
    assert found.samples[0].states == SEEN | {"Cloudy": "false", "Rain": "true"}


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("1/3", "without their weights"),
        ("0.033", "number of samples"),
        ("0.099", "total weight"),
        ("0.3204", "exact answer"),
        ("0.0396/(0.0396+0.18+0.009)", "every node"),
    ],
)
def test_a_slip_in_the_estimate_is_named(answer, slip):
    problem = slips.estimate(WEIGHTED, ("true",))
    assert mark(problem, read("0.155")).verdict == "right"
    assert any(slip in found.title for found, _route in mark(problem, read(answer)).fits)


def test_a_slip_in_a_weight_is_named():
    ((slip, _route),) = mark(slips.weight(WEIGHTED, 0), read("0.5*0.8")).fits
    assert slip.title == "Weighed by the drawn nodes"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_exercises_agree_with_a_tally_made_from_the_tables(level):
    for seed in range(15):
        drawn = KIND.drawn(level, seed)
        network, evidence = drawn.question.network, drawn.question.evidence
        rows, randoms = list(drawn.sheet.samples), list(drawn.sheet.randoms)
        while randoms:
            rows.append(row := dict(evidence))
            for name in (name for name in network.names if name not in evidence):
                holds = randoms.pop(0) < network.factor(name)[row | {name: "true"}]
                row[name] = "true" if holds else "false"
        weights = [float(evidence.items() <= row.items()) for row in rows]
        for name in evidence if level > 1 else ():
            weights = [w * network.factor(name)[row] for w, row in zip(weights, rows, strict=True)]
        pairs = zip(weights, rows, strict=True)
        share = sum(w for w, row in pairs if row[drawn.question.targets[0]] == "true") / sum(
            weights
        )
        exercise = KIND.pose(drawn)
        assert float(exercise.tasks[-1].answer) == pytest.approx(share)
        assert f"{share:.2f}"[:3] in export(exercise.solution(), "latex")


def test_on_the_page_what_is_typed_is_tallied_kept_and_shared_as_shown():
    app = page("sprinkler", ("Rain",), SEEN, method="likelihood-weighting", typed=True)
    assert "Total weight" in press(app, "Make some up")
    labelled(app.text_input, "Random numbers").set_value("0,4; 0,7; 0,5; 0,2; 0,1; 0,8").run()
    assert "≈ 0.1549" in text_of(app)
    labelled(app.text_input, "Random numbers").set_value("0.4 7").run()
    assert "does not use “0.4 7”" in text_of(app)
    labelled(app.radio, "The sheet gives").set_value("samples").run()
    labelled(app.text_area, "Samples").set_value("+c +r\n-c -r").run()
    assert "≈ 0.1803" in text_of(app)  # 0.099 / 0.549
    scene = scenes.rename_node(scene_of(app), "Cloudy", "Grey")
    link = stored.read(stored.write(stored.on_screen(scene, "inference")), BLANK)
    shared = link.parts["inference"].sheet
    assert shared.samples[0] == {"Grey": "true", "Rain": "true"}
    assert not shared.randoms and len(scene[INFERENCE].sheet.randoms) == 6


def test_the_table_is_covered_with_the_answer():
    app = page("sprinkler", ("Rain",), SEEN, method="gibbs", typed=True, sheet=WEIGHTED.sheet)
    assert "(0.4)" in text_of(app)
    app.session_state["check-inference"] = True
    seen = text_of(app.run())
    assert "What did you get for the estimate" in seen and "(0.4)" not in seen and "≈" not in seen


DONE = {"Sprinkler": "false"}
CUT = whole_question(ask(intervene(SPRINKLER, DONE), "Rain", {"Wet": "true"}))


@pytest.mark.parametrize(
    ("method", "sheet"),
    [
        ("likelihood-weighting", Sheet((0.4, 0.7))),  # Cloudy, Rain
        ("rejection", Sheet((0.4, 0.7, 0.5))),  # ... and Wet
        ("rejection", Sheet((0.4, 0.7, 0.5), stops_early=False)),
        ("gibbs", Sheet((0.7, 0.5))),  # P(c | r) = 0.8, and only rain wets the grass
    ],
)
def test_a_node_that_is_set_takes_no_random_number(method, sheet):
    found = tally(CUT, method, sheet, True, DONE)
    assert [sample.states for sample in found.samples] == [TWO[0]]
    assert found.spare == 0


def test_a_sample_may_leave_out_a_node_that_is_set_but_not_contradict_it():
    short = Sheet(samples=({"Cloudy": "true", "Rain": "true"},))
    found = tally(CUT, "likelihood-weighting", short, False, DONE)
    assert found.estimate.weights == (Fraction(9, 10),)
    with pytest.raises(Error, match=r"Sample 2 .* do\(Sprinkler = false\)"):
        tally(CUT, "rejection", Sheet(samples=tuple(TWO)), False, DONE)

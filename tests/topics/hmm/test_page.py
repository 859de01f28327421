import json
from dataclasses import replace

import pytest

from bncore.inference.query import query
from bncore.toolkit.particles.setup import Particles
from bncore.toolkit.workspace import links
from bncore.toolkit.workspace.stored import on_screen
from bncore.topics.hmm import presets
from bncore.topics.hmm.state import HmmScene
from tests.apps import keep_open, labelled, open_example, open_page, scene_of, text_of
from tests.scenes import BLANK, changed, first_scene, part

BOXES = presets.work("boxes")
VIEWS = ["forward", "backward", "smoothed", "viterbi", "chart", "training", "particles"]


def hmm_page(exact=False, visit=None, **fields):
    fields = {"example": ""} | fields if "own" in fields else fields
    scene = changed(first_scene(), hmm=HmmScene(**fields), exact=exact)
    return keep_open(open_page("hmm", scene, **visit or {}), "hmm-add", "hmm-names")


def press(app, *labels):
    for label in labels:
        (button,) = [b for b in app.button if b.label.replace("\\", "") == label]
        button.click().run()
    return text_of(app)


def boxes(observations):
    return replace(BOXES, observations=observations)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("forward", ["0.04187", "0.035512", "0.052836", "= 0.130218"]),
        ("backward", ["0.2451", "0.2622", "0.2277", "= 0.130218"]),
        ("smoothed", ["0.319311", "0.415426", "0.265263"]),
        ("viterbi", ["0.00756ψ = 2", "0.01008ψ = 2", "path is 3, 3, 3", "is 0.0147"]),
    ],
)
def test_each_table_of_the_book(view, expected):
    text = text_of(hmm_page(example="boxes", view=view))
    assert [entry for entry in expected if entry not in text] == []


def test_stepping_fills_in_and_then_traces():
    app = hmm_page(example="boxes", view="viterbi")
    assert "0.0504" not in press(app, "First")
    assert "max(0.1 × 0.2, 0.16 × 0.5, 0.28 × 0.3) × 0.6 = 0.0504" in press(app, "Next")
    assert "From step 2 on, the best path is 3, 3." in press(app, "Next", "Next", "Next")


def test_observations_are_clicked_in_and_taken_back():
    app = hmm_page(example="boxes")
    assert "probability 0.0600908" in press(app, "+ ?", "⌫", "+ white")
    assert len(part(scene_of(app), "hmm").own.observations.split()) == 4
    assert "True state" in press(app, "Draw new observations")


def test_an_unknown_or_impossible_observation_is_named_and_kept():
    app = hmm_page(example="boxes")
    labelled(app.text_input, "Observations").set_value("red, blue").run()
    assert "Observation 2 is “blue”" in text_of(app)
    labelled(app.text_input, "Symbols that can be seen").set_value("red, white, blue").run()
    assert "Observation 2, “blue”, is impossible" in text_of(app)
    assert labelled(app.text_input, "Observations").value == "red, blue"


def test_fractions_and_the_start_one_step_earlier():
    app = hmm_page(exact=True, own=boxes("red"))
    assert "27/50" in text_of(app)
    labelled(app.toggle, "Start at step 0").set_value(True).run()
    assert "133/250" in text_of(app)  # 0.3 × 0.5 + 0.36 × 0.4 + 0.34 × 0.7 = 0.532


def test_the_chart_has_both_beliefs_and_the_long_run():
    app = hmm_page(view="chart")
    filtered, smoothed = json.loads(app.get("plotly_chart")[0].proto.spec)["data"][:2]
    assert (filtered["name"], smoothed["xaxis"]) == ("rain", "x2")
    assert "5 0.867339 0.132661 6 0.646936" in text_of(app)
    assert "stationary distribution: rain: 0.5, dry: 0.5" in text_of(app)


def test_a_round_of_baum_welch_can_become_the_model():
    app = hmm_page(own=boxes("red white red red white red white white"), view="training")
    assert "ln P(O) = −5.51116. The round before gave −5.600638" in text_of(app)
    assert "0.188879 0.32088 0.490241" in press(app, "Use these tables")
    assert part(scene_of(app), "hmm").own.model.emission[0][0] == pytest.approx(0.452175, abs=1e-6)


def test_particles_follow_typed_numbers_until_those_end():
    typed = Particles(placed="rain, dry, dry", randoms="0.69, 0.7, 0.2, 0.5")
    app = hmm_page(view="particles", particles=typed)
    assert "The particles estimate 0.6923 for rain. The exact belief is 0.8182." in press(
        app, "Next"
    )
    assert "Now in rain dry rain" in press(app, "Next")
    assert "Your random numbers end here" in text_of(app)


def test_it_opens_as_a_network():
    app = hmm_page(example="boxes", view="smoothed", cell=(1, 0))
    press(app, "Open as a network")
    scene = scene_of(app)
    assert query(scene.network, scene.query[0], scene.evidence)["2"] == pytest.approx(
        0.415426, 2e-6
    )


def test_a_robots_run_opens_with_the_same_belief():
    app = keep_open(open_page("robot"), "robot-more")
    assert "0.432941" in press(app, "Open as a hidden Markov model")
    assert part(scene_of(app), "hmm").own.observations == "red, red, ?"


def test_a_link_opens_the_same_page():
    app = hmm_page(own=boxes("white ? red"), view="viterbi", step=4, cell=(1, 2))
    link = links.token(on_screen(scene_of(app), "hmm"))
    again = open_page("hmm", changed(first_scene(), **links.read(link, BLANK).parts))
    assert text_of(again) == text_of(app)


@pytest.mark.parametrize("view", VIEWS)
def test_a_concealed_page_gives_no_number_away(view):
    app = hmm_page(example="boxes", view=view, visit={"concealed": True, "presenting": True})
    assert not any(n in text_of(app) for n in ["0.077", "0.1302", "0.245", "0.319", "0.0147"])
    assert not app.get("plotly_chart")


@pytest.mark.parametrize("view", VIEWS)
def test_odd_scenes_from_a_link_still_show(view):
    odd = {"step": 99, "cell": (99, -1), "entry": ("start", 5, 5), "ahead": 0}
    app = hmm_page(example="weather", view=view, **odd)
    assert "sunny" in text_of(app) and not app.error


def test_ones_own_model_waits_beside_the_examples_but_not_in_their_links():
    app = hmm_page(own=boxes("red"))
    labelled(app.text_input, "Observations").set_value("white").run()
    assert on_screen(scene_of(open_example(app, "casino")), "hmm").parts["hmm"].own is None
    open_example(app, "own work")
    assert "probability 0.46" in text_of(app)


@pytest.mark.parametrize(
    ("view", "typed"),
    [("forward", "0.0343"), ("chart", "0.647"), ("training", "0.8673"), ("particles", "1/4")],
)
def test_an_answer_is_checked_in_each_view(view, typed):
    particles = Particles(placed="rain dry dry dry")
    app = hmm_page(view=view, entry=("start", 0, 0), particles=particles)
    for _run in range(2):
        app.session_state["check-hmm"] = True
        (labelled(app.text_input, "Your answer").set_value(typed) if _run else app).run()
    assert "✓" in text_of(app)


def test_renaming_states_moves_no_particle_and_removing_one_names_what_changed():
    app = hmm_page(own=BOXES, particles=Particles(placed="1 1 3"))
    labelled(app.text_input, "Hidden states").set_value("0, 1, 2").run()
    assert part(scene_of(app), "hmm").particles.placed == "0, 0, 2"
    assert not app.session_state["visit"].notices
    labelled(app.text_input, "Hidden states").set_value("0, 2").run()
    assert "This changed numbers in “Start π”, “Transition A”." in text_of(app)


@pytest.mark.parametrize("view", VIEWS[:4])
def test_an_impossible_sequence_shows_no_probability_of_its_first_steps(view):
    model = replace(BOXES.model, emission=((1.0, 0.0),) * 3)
    red, white = model.symbols
    seen = text_of(hmm_page(view=view, own=replace(boxes(f"{red}, {red}, {white}"), model=model)))
    assert "probability 0" in seen and "P(O) =" not in seen and "The best path" not in seen


@pytest.mark.parametrize(
    ("view", "step", "name"),
    [
        ("backward", 0, "Step 3 of 3"),
        ("viterbi", 1, "Step 2 of 3"),
        ("viterbi", 5, "Back to step 1"),
    ],
)
def test_a_step_is_named_by_its_column(view, step, name):
    assert name in [one.value for one in hmm_page(example="boxes", view=view, step=step).text]


@pytest.mark.parametrize("view", ["forward", "particles"])
def test_last_goes_to_the_end_of_observations_that_were_just_typed(view):
    app = hmm_page(view=view, step=1)
    labelled(app.text_input, "Observations").set_value(", ".join(["umbrella"] * 8))
    assert "Step 8 of 8" in press(app, "Last")


def test_last_goes_to_the_end_of_rounds_that_were_just_typed():
    app = hmm_page(view="training", rounds=2)
    labelled(app.number_input, "Rounds").set_value(4)
    assert "Round 4 of 4" in press(app, "Last")

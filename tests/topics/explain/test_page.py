"""The page under AppTest. Expected values are the textbook's, or worked by hand."""

from dataclasses import replace

import pytest

import bncore
from bncore import Network, Node
from bncore.model import edits
from bncore.model.scenarios import Scenario
from bncore.toolkit.documents.export import export
from bncore.toolkit.workspace import history, stored
from bncore.toolkit.workspace.scene import (
    intervened,
    opened,
    rename_node,
    rename_state,
    with_example,
)
from bncore.topics.explain.focus import Focus
from bncore.topics.explain.scenarios import outcomes
from bncore.topics.explain.state import ExplainScene
from bncore.topics.explain.topic import EXPLAIN, TITLES
from bncore.topics.explain.views import report, scenarios
from tests.apps import labelled, open_page, scene_of, text_of
from tests.decisions.brute import decision, utility
from tests.oracle import binary
from tests.scenes import BLANK, changed, first_scene
from tests.windows import Disk, Window

UMBRELLA = bncore.example("take-umbrella")


def page(scene=None, visit=None, **fields):
    scene = (scene or first_scene()).with_part(EXPLAIN, ExplainScene(**fields))
    return open_page("explain", scene, **visit or {})


def each_part(app):
    for part in TITLES:
        yield labelled(app.segmented_control, "Part").set_value(part).run()


def test_the_finding_that_matters_most_is_named():
    text = text_of(page())
    assert "MaryCalls = true matters most: without it, Burglary = true would be at 1.63%" in text
    assert "0.0561175" in text


def test_irrelevant_and_conflicting_findings_are_named():
    evidence = {"Alarm": "true", "JohnCalls": "false"}
    text = text_of(page(changed(first_scene(), evidence=evidence)))
    assert "by d-separation from Burglary: JohnCalls = false" in text
    assert "JohnCalls = false conflicts with the rest: they make it 9.5 times less likely" in text


def test_the_next_check_follows_the_evidence_box():
    app = page(part="next")
    labelled(app.multiselect, "Evidence").unselect("MaryCalls = true").run()
    assert "Check Alarm next: it tells 0.0777 of" in text_of(app)
    labelled(app.selectbox, "If we check… (click a result to observe it)").select("MaryCalls").run()
    assert "MaryCalls = true 4% 28.4%" in text_of(app)


def test_an_entry_is_tried_then_applied_as_one_step_of_undo():
    app = page(part="sure")
    labelled(app.selectbox, "Entry").select("P(Burglary = true)").run()
    app.select_slider[0].set_value(0.01).run()
    assert "At 0.01, the answer is 80.0%" in text_of(app)
    assert scene_of(app).network == first_scene().network
    labelled(app.button, "Apply").click().run()
    assert scene_of(app).network["Burglary"].table.tolist() == [[0.01, 0.99]]
    assert "= 80.0%" in text_of(app)
    assert len(app.session_state["visit"].history.past) == 1


def test_a_goal_lists_the_changes_that_reach_it_and_a_bad_one_stays_in_sight():
    app = page(part="sure")
    labelled(app.text_input, "What would make the answer…").input("80.0237%").run()
    assert "P(Burglary = true) 0.001 0.01" in text_of(app)
    labelled(app.text_input, "What would make the answer…").input("80").run()
    assert labelled(app.text_input, "What would make the answer…").value == "80"
    assert "more than 1" in text_of(app)


def test_scenarios_are_saved_with_the_network_and_compared():
    app = page(part="scenarios")
    labelled(app.button, "Save the present evidence as a scenario").click().run()
    labelled(app.multiselect, "Evidence").unselect("JohnCalls = true").run()
    assert "from 5.61% in “Present evidence” to 28.4% in “Scenario 1”" in text_of(app)
    labelled(app.multiselect, "Compare other nodes too").select("Earthquake").run()
    assert "0.176067" in text_of(app)
    assert scene_of(app).network.scenarios[0].evidence == first_scene().evidence


def test_an_impossible_scenario_names_its_clash_and_stops_no_other():
    network = bncore.example("sprinkler")
    never = {"Sprinkler": "false", "Rain": "false", "Wet": "true"}
    for name, evidence in {"Never": never, "Wet": {"Wet": "true"}}.items():
        network = edits.set_scenario(network, name, evidence)
    text = text_of(page(opened(BLANK, network, ("Sprinkler",)), part="scenarios"))
    assert "Never: These observations cannot all be true" in text
    assert "from 30.0% in “Present evidence” to 43.0% in “Wet”" in text


def test_the_kidney_stones_open_on_simpson_s_paradox():
    app = open_page("explain", with_example(BLANK, "kidney-stones"))
    text = text_of(app)
    assert "Seeing Treatment = A puts Cured = true at 78.0%, but doing it gives 83.3%" in text
    assert "Simpson's paradox" in text
    assert "Treatment ← Stone → Cured" in text
    assert "0.931034 × 0.51 + 0.730038 × 0.49 = 0.832546" in text
    labelled(app.selectbox, "to the state").select("B").run()
    labelled(app.button, "Do it").click().run()
    assert (scene_of(app).interventions, scene_of(app).evidence) == ({"Treatment": "B"}, {})
    assert "= 77.9%" in text_of(app)
    labelled(app.multiselect, "Evidence").unselect("do(Treatment = B)").run()
    assert not scene_of(app).interventions


def test_an_action_that_rules_out_the_evidence_is_named_and_not_done():
    network, seen = bncore.example("sprinkler"), {"Rain": "false", "Wet": "true"}
    scene = opened(BLANK, network, ("Cloudy",), seen)
    app = page(scene, part="doing", action={"Sprinkler": "false"})
    assert "Under do(Sprinkler = false), this evidence is impossible: Rain = false" in text_of(app)
    labelled(app.button, "Do it").click().run()
    assert "was not applied" in text_of(app) and not scene_of(app).interventions


def test_evidence_on_an_effect_rules_the_formula_out():
    scene = intervened(with_example(BLANK, "sprinkler"), "Sprinkler", "true")
    text = text_of(page(changed(scene, query=("Rain",)), part="doing"))
    assert "doing it gives 52.4%" in text  # 0.99 / (0.99 + 0.9)
    assert "The evidence on Wet is an effect of the action" in text


DOORS = with_example(BLANK, "front-door")


def test_the_front_door_is_worked_where_the_common_cause_cannot_be_measured():
    app = open_page("explain", DOORS)
    text = text_of(app)
    assert "Seeing Course = true puts Hired = true at 76.5%, but doing it gives 60.0%" in text
    assert "there is a front door, through Skill" in text
    assert "0.809091 × 0.55 + 0.455556 × 0.45 = 0.65" in text  # 0.445 / 0.55 and 0.205 / 0.45
    assert "0.8 × 0.65 + 0.2 × 0.4 = 0.6" in text
    labelled(app.multiselect, "Cannot be measured").select("Skill").run()
    assert "meets the back-door or the front-door criterion. Another formula may" in text_of(app)
    labelled(app.multiselect, "Cannot be measured").unselect("Ambition").run()
    assert "Of the other nodes, a smallest set to adjust for is Ambition" in text_of(app)
    labelled(app.multiselect, "Cannot be measured").select("Ambition").run()
    assert labelled(app.multiselect, "Cannot be measured").value == ["Skill", "Ambition"]


def test_a_node_that_cannot_be_measured_is_not_the_one_to_check():
    assert "Check Ambition next" in text_of(page(DOORS, part="next"))
    assert "Check Skill next" in text_of(page(DOORS, part="next", unmeasured=("Ambition", "Gone")))


def test_the_mark_stays_with_its_node_and_its_network():
    def marked(scene):
        return scene[EXPLAIN].unmeasured

    both = replace(DOORS[EXPLAIN], unmeasured=("Ambition", "Skill"))
    window = Window(Disk()).do(lambda _scene: DOORS).do(lambda s: s.with_part(EXPLAIN, both))
    assert marked(window.restart().scene) == ("Ambition", "Skill")
    scene = DOORS.with_part(EXPLAIN, both)
    renamed = rename_node(scene, "Ambition", "Drive")
    link = stored.to_data(stored.on_screen(renamed, "explain"))
    assert marked(stored.applied(BLANK, stored.from_data(link, BLANK))) == ("Drive", "Skill")
    steps = history.recorded(history.History(), DOORS, scene, "explain")
    steps, once, _ = history.undo(
        history.recorded(steps, scene, renamed, "network"), renamed, "explain"
    )
    assert marked(once) == ("Ambition", "Skill")
    assert marked(history.undo(steps, once, "explain")[1]) == ("Ambition",)
    other = opened(scene, Network([binary("Skill", [], 0.5)]))
    assert not marked(other)
    assert not marked(stored.applied(scene, stored.on_screen(other, "network")))
    assert marked(with_example(BLANK, "front-door", "zh")) == ("上进心",)


def test_choices_follow_renames():
    part = ExplainScene(
        "doing", {"Burglary": "false"}, "Alarm", compared=("Alarm",), action={"Alarm": "true"}
    )
    scene = rename_node(first_scene().with_part(EXPLAIN, part), "Alarm", "Bell")
    scene = rename_state(scene, "Bell", "true", "rings")
    assert scene[EXPLAIN] == ExplainScene(
        "doing", {"Burglary": "false"}, "Bell", compared=("Bell",), action={"Bell": "rings"}
    )


def test_hidden_answers_give_no_number_away():
    network = edits.set_scenario(first_scene().network, "Calm", {})
    for app in each_part(
        page(changed(first_scene(), network=network), {"concealed": True}, goal=0.5)
    ):
        assert "%" not in text_of(app)
        assert not app.get("plotly_chart")


COPIES = Network([binary("A", [], 0.3), binary("B", ["A"], 1, 0), binary("C", ["A"], 1, 0)])
EDGES = {
    "one state": (opened(BLANK, Network([Node("A", ["only"], [], [1])])), "= 100%"),
    "asked is observed": (opened(BLANK, COPIES, ("A",), {"A": "y"}), "= 100%"),
    "asked is set": (intervened(opened(BLANK, COPIES, ("B",)), "B", "n"), "= 0%"),
    "likelihood": (opened(BLANK, COPIES, ("A",), {"A": {"y": 7, "n": 3}}), "= 50.0%"),
    "impossible": (opened(BLANK, COPIES, ("A",), {"B": "y", "C": "n"}), "B = y, C = n"),
}


@pytest.mark.parametrize(("scene", "expected"), EDGES.values(), ids=EDGES)
def test_every_part_at_the_edges(scene, expected):
    for app in each_part(page(scene, goal=0.5)):
        assert expected in text_of(app)


def test_a_decision_network_opens_on_what_is_worth_knowing():
    app = open_page("explain", with_example(BLANK, "take-umbrella"))
    assert "Weather 14" in text_of(app)  # 91 with it, and 77 with the forecast alone
    assert scene_of(app)[EXPLAIN].part == "worth"
    assert "matters most" in text_of(page(part="worth"))  # with no decision, the first part


def test_a_decision_network_is_explained_under_its_best_policy():
    for app in each_part(page(opened(BLANK, UMBRELLA, ("Umbrella",)), goal=0.5)):
        assert "= 25.0%" in text_of(app)  # taken on a rainy forecast: 0.7 × 0.1 + 0.3 × 0.6
        assert "P(Umbrella = " not in text_of(app).partition("Derivative")[2]


def test_an_empty_network_says_where_to_begin():
    assert "Draw a network" in text_of(page(opened(BLANK, Network())))


def test_scenarios_keep_the_order_of_decisions_under_do():
    oil = edits.set_scenario(bncore.example("oil-wildcatter"), "Struck", {"Oil": "soaking"})
    scene = intervened(opened(BLANK, oil, ("Oil",)), "Result", "closed")
    text = text_of(page(scene, part="scenarios"))
    assert "decided first" not in text
    assert "Struck" in text


def test_the_parts_about_decisions_are_headed_by_the_expected_utility():
    assert "Best expected utility: 77" in text_of(page(opened(BLANK, UMBRELLA), part="worth"))
    hidden = text_of(page(opened(BLANK, UMBRELLA), {"concealed": True}, part="worth"))
    assert "77" not in hidden


def test_a_choice_with_no_chance_node_has_ranges():
    network = Network([decision("D", ["a", "b"]), utility("U", ["D"], 1, 2)])
    for app in each_part(page(opened(BLANK, network))):
        assert "Draw a network" not in text_of(app)
    assert "U(D = a) 1 2 or less" in text_of(page(opened(BLANK, network), part="choice"))


def test_two_treatments_are_compared_as_scenarios():
    stones = opened(BLANK, bncore.example("kidney-stones"), ("Cured",))
    app = page(intervened(stones, "Treatment", "A"), part="scenarios")
    labelled(app.button, "Save the present evidence as a scenario").click().run()
    text = text_of(page(intervened(scene_of(app), "Treatment", "B"), part="scenarios"))
    assert "from 77.9% in “Present evidence” to 83.3% in “Scenario 1”" in text
    assert "do(Treatment = A)" in text
    renamed = rename_state(rename_node(scene_of(app), "Treatment", "Cure"), "Cure", "A", "Open")
    assert renamed.network.scenarios[0].interventions == {"Cure": "Open"}


def test_a_download_holds_every_finding_and_what_each_scenario_observes():
    asia = bncore.example("asia")
    seen = dict.fromkeys(["Visit", "Smoker", "Dyspnoea", "Bronchitis"], "true")
    focus = Focus(asia, "Cancer", "true", seen)
    saved = [Scenario("One", {"Visit": "false"}), Scenario("Two", {}, {"Smoker": "false"})]
    part = scenarios.part(focus, outcomes(asia, saved, ["Cancer"]), ["Cancer"])
    written = export(report.solution("Scenarios", focus, part), "html")
    for said in (*(f"{name} = true" for name in seen), "Visit = false", "do(Smoker = false)"):
        assert said in written

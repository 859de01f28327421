import json
import re
from dataclasses import replace

import pytest

from bncore.inference.query import query
from bncore.toolkit.workspace import links
from bncore.toolkit.workspace.stored import Shared
from bncore.topics.robot.state import RobotScene
from bncore.topics.robot.world import World
from tests.apps import labelled, open_page, scene_of, text_of
from tests.scenes import BLANK, changed, first_scene, part
from tests.topics.robot.textbook import ENDS, RING_STEPS

PERFECT = World(hit=1.0, miss=0.0)


def robot_page(exact=False, visit=None, **fields):
    scene = changed(first_scene(), robot=RobotScene(**fields), exact=exact)
    return open_page("robot", scene, **visit or {})


def press(app, *labels):
    for label in labels:
        (button,) = [button for button in app.button if button.label.endswith(label)]
        button.click().run()
        assert not app.exception


def shown(app):
    """The beliefs written on the cells."""
    markup = "".join(component.proto.json for component in app.get("bidi_component"))
    return re.findall(r"has the belief (\S+)\. Click", markup)[::2]


def beliefs(app):
    return list(map(float, shown(app)))


def near(expected):
    return pytest.approx(expected, abs=5.1e-5)


def test_next_walks_the_ring_script():
    app = robot_page()
    for expected in RING_STEPS:
        press(app, "Next")
        assert beliefs(app) == near(expected)
    assert "Most likely: cell 4, with probability 0.4329" in text_of(app)
    assert "Cell 4: 0.8 × 0.494118 + 0.1 × 0.164706 + 0.1 × 0.211765 = 0.432941" in text_of(app)
    before, now = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert (before["y"], now["y"]) == (near(RING_STEPS[2]), near(RING_STEPS[3]))


@pytest.mark.parametrize("name", ENDS)
def test_each_world_runs_to_its_textbook_belief_and_opens_as_a_network(name):
    app = robot_page()
    labelled(app.selectbox, "World").set_value(name).run()
    press(app, "Run the script")
    assert beliefs(app) == near(ENDS[name])
    press(app, "Open as a network")
    scene = scene_of(app)
    answer = query(scene.network, scene.query[0], scene.evidence)
    assert list(answer.values()) == pytest.approx(ENDS[name], abs=1e-8)


def test_driving_by_hand_leaves_the_script_for_later():
    app = robot_page()
    press(app, "Sense red", "Move right", "Move left", "Back", "Sense green", "Move right")
    assert beliefs(app) == near(ENDS["red-then-green"])
    press(app, "Reset")
    assert beliefs(app) == [0.2] * 5
    press(app, "Last")
    assert beliefs(app) == near(ENDS["ring"])


def test_a_move_of_several_cells():
    app = robot_page(world=World(start=(1.0, 0, 0, 0, 0)))
    labelled(app.number_input, "Cells per move").set_value(2).run()
    press(app, "Move left")
    assert beliefs(app) == [0, 0, 0.1, 0.8, 0.1]


def test_exact_fractions_and_their_limit():
    assert shown(robot_page(exact=True, step=1)) == ["1/9", "1/3", "1/3", "1/9", "1/9"]
    app = robot_page(exact=True, script="red x900", step=1)
    assert "too large for exact fractions" in text_of(app)
    assert beliefs(app) == near(RING_STEPS[0])


def test_an_impossible_reading_changes_nothing():
    app = robot_page(world=PERFECT, step=1)
    before = scene_of(app)
    press(app, "Sense green")
    assert "Sensing green is impossible" in text_of(app)
    assert scene_of(app) == before


def test_a_world_that_makes_the_history_impossible_loses_none_of_it():
    app = robot_page(world=PERFECT, driven="red, green, red, move 1", step=4)
    assert "stops before step 2" in text_of(app)
    assert beliefs(app) == [0, 0.5, 0.5, 0, 0]
    visit = app.session_state["visit"]
    visit.scene = changed(visit.scene, robot=replace(part(visit.scene, "robot"), world=World()))
    assert beliefs(app.run()) == near(RING_STEPS[1])


def test_each_world_of_the_visitors_survives_choosing_and_editing_another():
    app = robot_page(world=PERFECT)
    labelled(app.selectbox, "World").set_value("grid").run()
    press(app, "Edit world")
    labelled(app.number_input, "Rows").set_value(2).run()
    second = part(scene_of(app), "robot").world
    labelled(app.selectbox, "World").set_value("hallway").run()
    for name, world in [("robot-own-1", PERFECT), ("robot-own-2", second)]:
        labelled(app.selectbox, "World").select(name).run()
        assert part(scene_of(app), "robot").world == world


def test_a_refused_script_waits_with_a_reason_that_stays_true():
    app = robot_page()
    press(app, "Edit script")
    labelled(app.text_area, "Script").set_value("sense purple").run()
    assert "Line 1: Sense one of this world's colours: red, green." in text_of(app)
    labelled(app.text_area, "Script").set_value("sense blue").run()
    press(app, "Edit world")
    visit = app.session_state["visit"]
    world = World(colours=("red", "green", "blue"))
    visit.scene = changed(visit.scene, robot=replace(part(visit.scene, "robot"), world=world))
    assert "Press “Apply”" in text_of(app.run())
    press(app, "Edit script", "Apply")
    assert part(scene_of(app), "robot").script == "sense blue" and not app.warning


def test_the_terms_of_a_move_are_named():
    seen = text_of(robot_page(step=4))
    assert "as told from cell 3 0.8 0.494118 short from cell 4 0.1 0.164706 far from cell 2" in seen
    seen = text_of(robot_page(world=World(wraps=False), script="left", step=1, cell=0))
    assert "as told / short / far from cell 1 1 0.2 as told / far from cell 2 0.9 0.2" in seen


def test_small_beliefs_on_the_cells_keep_four_places():
    app = robot_page(world=World(start=(996.0, 700.0, 98304.0, 0, 0)))
    markup = "".join(component.proto.json for component in app.get("bidi_component"))
    assert ">0.0100<" in markup and ">0.0070<" in markup


def test_the_true_robot_replays_from_a_link_and_can_hide():
    app = robot_page(simulated=True, seed=2)
    assert "its own readings replace the colours in the script" in text_of(app)
    press(app, "Sense", "Move right", "Sense")
    assert "The true robot is in cell 1, and misread its colour" in text_of(app)
    press(app, "Kidnap")
    link = links.token(Shared("robot", {"robot": part(scene_of(app), "robot")}))
    again = open_page("robot", changed(first_scene(), **links.read(link, BLANK).parts))
    assert text_of(again) == text_of(app)
    press(app, "Hide the robot")
    assert "The true robot" not in text_of(app)


def test_looking_back():
    # With no slips, red then red fits only a start in cell 2.
    world = replace(PERFECT, short=0.0, far=0.0)
    text = text_of(robot_page(world=world, looking_back=True))
    assert "2 → 3 → 4. Its probability is 1." in text


def test_a_chance_too_small_for_a_float_is_not_shown_as_zero():
    app = robot_page(script="red x1000", step=1000, looking_back=True)
    assert shown(app)[0] == "3.782e-478"  # 1 / (2 × 3^1000)


def test_a_concealed_page_gives_no_belief_away():
    app = robot_page(step=4, looking_back=True, visit={"concealed": True, "presenting": True})
    assert "0.43" not in text_of(app)
    assert not shown(app)
    assert not app.get("plotly_chart")


@pytest.mark.parametrize("fields", [{"step": -5}, {"step": 99, "cell": 99}, {"script": ""}])
def test_odd_scenes_from_a_link_still_show(fields):
    assert sum(beliefs(robot_page(**fields))) == pytest.approx(1, abs=1e-3)

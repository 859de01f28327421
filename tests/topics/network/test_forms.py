import pytest
from pytest import approx

from bncore.toolkit import stories
from bncore.toolkit.workspace.scene import with_example
from tests.apps import keep_open, labelled, open_page, scene_of, text_of
from tests.scenes import blank, changed, first_scene
from tests.topics.network.pages import (
    button,
    drawn,
    gesture,
    press,
    select,
    show_form,
    type_in,
    type_structure,
)


def node_form():
    return show_form(open_page("network"), "node")


def states(app):
    return scene_of(app).network["Alarm"].states


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("sun\train\tsnow", ("sun", "rain", "snow")),
        ("sun\r\nrain\r\n", ("sun", "rain")),
        ("sun, rain，snow", ("sun", "rain", "snow")),
        ("(0, 5], 1,5 m", ("(0, 5]", "1,5 m")),
    ],
)
def test_several_states_are_added_at_once(text, added):
    assert states(type_in(node_form(), "New state", text)) == ("true", "false", *added)


def test_a_row_pasted_over_the_states_renames_them():
    assert states(type_in(node_form(), "Name of state 1", "a\tb\tc")) == ("a", "b", "c")


def test_a_state_is_retyped_and_its_arrow_clicked_before_the_page_has_caught_up():
    down = button(app := node_form(), "Move true down")
    type_in(app, "Name of state 1", "on")
    assert states(down()) == ("false", "on")
    assert "true 28.4%" in text_of(app)


def test_a_second_click_on_a_deleted_state_deletes_no_other():
    delete = button(type_in(node_form(), "New state", "broken"), "Delete the state true")
    delete()
    assert states(delete()) == ("false", "broken")


def test_a_state_added_under_likelihoods_is_not_ruled_out():
    app = type_in(show_form(open_page("network"), "evidence"), "Likelihood of true", "3\t1")
    type_in(show_form(app, "node"), "New state", "broken")
    assert scene_of(app).evidence["Alarm"] == {"true": 3, "false": 1, "broken": 2}


def test_doing_differs_from_seeing():
    app = press(open_page("network", with_example(blank(), "sprinkler")), "Clear evidence")
    show_form(select(app, "Sprinkler"), "evidence")
    labelled(app.selectbox, "Observed state").set_value("true").run()
    assert "P(Wet | Sprinkler = true) true 92.7%" in text_of(app)
    labelled(app.selectbox, "Or set by intervention: do()").set_value("true").run()
    assert "P(Wet | do(Sprinkler = true)) true 94.5%" in text_of(app)
    assert not scene_of(press(app, "Clear evidence")).interventions


def test_the_form_refuses_an_intervention_that_rules_out_the_evidence():
    scene = changed(with_example(blank(), "sprinkler"), evidence={"Rain": "false", "Wet": "true"})
    app = show_form(select(open_page("network", scene), "Sprinkler"), "evidence")
    labelled(app.selectbox, "Or set by intervention: do()").set_value("false").run()
    assert "do(Sprinkler = false) was not applied" in text_of(app)
    assert not scene_of(app).interventions


def test_words_are_written_and_stay_text():
    app = node_form()
    keep_open(app, "words")
    labelled(app.text_input, "Title").set_value("<b>Thesis</b>").run()
    labelled(app.text_area, "Story").set_value("My house.").run()
    labelled(app.text_input, "Label").set_value("The bell").run()
    labelled(app.text_area, "Notes").set_value("Fitted in May.").run()
    assert stories.title(scene_of(app)) == "<b>Thesis</b>"
    assert scene_of(app).network["Alarm"].label == "The bell"
    text = text_of(show_form(app, "table"))
    assert "<b>Thesis</b> My house." in text
    assert "Fitted in May." in text


def test_bad_text_points_at_its_place_and_changes_nothing():
    app = type_structure(press(open_page("network"), "Arcs as text"), "A -> B\nB -- C")
    assert "Line 2, column 3" in text_of(app)
    assert scene_of(press(app, "Use these arcs")).network == first_scene().network


def test_typed_arcs_change_the_open_network_and_keep_its_tables():
    text = "Burglary, Earthquake -> Alarm -> JohnCalls\nEarthquake -> Radio"
    app = type_structure(press(open_page("network"), "Arcs as text"), text)
    assert "This deletes MaryCalls" in text_of(app)
    assert "(0.0163)" in text_of(press(app, "Use these arcs"))  # given John's call alone
    assert (scene_of(app).network.unfilled, scene_of(app).selected) == (("Radio",), "Radio")


def test_a_name_retyped_in_the_arcs_keeps_its_table_and_evidence():
    text = "Theft, Earthquake -> Bell -> JohnCalls, Mary"
    app = type_structure(press(open_page("network"), "Arcs as text"), text)
    assert "Burglary → Theft" in text_of(app)
    assert "deletes" not in text_of(app)
    assert "(0.2842)" in text_of(press(app, "Use these arcs"))
    assert scene_of(app).evidence == {"JohnCalls": "true", "Mary": "true"}


def test_names_that_could_be_either_node_are_not_taken_for_renames():
    text = "Theft, Quake -> Alarm -> JohnCalls, MaryCalls"
    app = type_structure(press(open_page("network"), "Arcs as text"), text)
    assert "This deletes Burglary, Earthquake" in text_of(app)


@pytest.mark.parametrize("form", ["arrows", "DOT", "DAGitty", "bnlearn"])
def test_the_structure_that_is_copied_out_can_be_typed_in(form):
    app = press(open_page("network"), "Arcs as text")
    labelled(app.pills, "Copy as").set_value(form).run()
    assert set(scene_of(drawn(app.code[0].value)).network.arcs) == set(first_scene().network.arcs)


def test_a_decision_is_built_by_the_forms():
    app = type_in(select(drawn("Good, Buy -> Gain"), "Good"), "P(Good = true)", "0.7")
    for name, kind in (("Buy", "decision"), ("Gain", "utility")):
        show_form(select(app, name), "node")
        labelled(app.segmented_control, "Kind").set_value(kind).run()
    type_in(show_form(app, "table"), "U(Gain | Good = true, Buy = true)", "500\n0\n-200\n0")
    assert "290" in text_of(app)  # Russell and Norvig's used car
    assert scene_of(app).network["Good"].table[0] == approx([0.7, 0.3])


def test_an_old_name_stands_for_the_new_one_only_until_the_next_edit():
    app = gesture(open_page("network"), kind="rename", node="Alarm", name="Siren")
    gesture(app, kind="observe", node="Alarm", state="true")
    assert scene_of(app).evidence["Siren"] == "true"
    gesture(app, kind="add", name="Alarm", x=0, y=0)
    for _press in range(2):
        gesture(app, kind="remove", node="Alarm")
    assert "Siren" in scene_of(app).network


def test_a_duplicate_covers_no_other_node():
    network = scene_of(press(node_form(), "Duplicate")).network
    x, y = network["Alarm2"].position
    others = [node.position for node in network if node.name != "Alarm2"]
    assert all(abs(x - u) > 120 or abs(y - v) > 70 for u, v in others)  # a box is larger than this

from dataclasses import replace

from bncore.topics.teach.state import TeachScene, with_choices
from tests.apps import labelled, open_page, scene_of
from tests.lessons import LESSON, press, send
from tests.scenes import PAGES, blank, part


def steps(app):
    return part(scene_of(app), "teach").lesson.steps


def test_typed_words_land_in_their_own_step_and_each_edit_can_be_undone():
    app = open_page("teach", blank(teach=TeachScene(LESSON)))
    first, second, third = LESSON.steps
    labelled(app.text_area, "Caption of step 1").set_value("New")
    edited = replace(first, caption="New")
    assert steps(send(app, "teach-steps", pick="down 0")) == (second, edited, third)
    assert steps(send(app, "teach-steps", pick="remove 0")) == (edited, third)
    assert labelled(app.text_area, "Caption of step 1").value == "New"
    assert PAGES["teach"].own_work(scene_of(app)) == "Rain"
    assert steps(press(app, "top-undo")) == (second, edited, third)


def test_the_right_choice_is_followed_and_never_passes_to_another():
    step = LESSON.steps[1]
    assert with_choices(step, "Blue\n\n Red \nGreen").right == 1
    assert with_choices(step, "Red\nGreen").choices == step.choices[::-1]
    assert with_choices(step, "Red\nGreen").right == 0
    assert with_choices(step, "Green\nRed!").right == 1
    assert with_choices(step, "Green").right is None
    assert with_choices(step, "Blue\nGreen").right is None

"""The Inference page on a decision network."""

from bncore import example
from bncore.model import edits
from bncore.toolkit.workspace.scene import intervened, observed, opened
from tests.apps import labelled, open_page, scene_of, text_of
from tests.scenes import BLANK

OIL = opened(BLANK, example("oil-wildcatter"), ("Oil",))


def show(app, view):
    labelled(app.segmented_control, "What to work out").set_value(view).run()


def test_the_steps_the_tree_and_the_probabilities():
    app = open_page("inference", OIL)
    assert "Best expected utility: 22.5" in text_of(app)
    labelled(app.button, "Last").click().run()
    labelled(app.button, "Back").click().run()
    assert "max(22.5, 20) = 22.5" in text_of(app)
    show(app, "tree")
    assert "closed  0.24" in text_of(app)
    show(app, "chance")
    assert "to follow the best policy" in text_of(app)
    assert "soaking 0.2000" in text_of(app)


def test_evidence_waits_for_the_decision_that_it_depends_on():
    app = open_page("inference", OIL)
    labelled(app.multiselect, "Evidence").select("Result = closed").run()
    assert "depends on the decision “Test”" in text_of(app)
    assert not scene_of(app).evidence
    app = open_page("inference", observed(OIL, "Test", "yes"))
    labelled(app.multiselect, "Evidence").select("Result = closed").run()
    assert "Best expected utility: 77.5" in text_of(app)


def test_an_open_order_is_asked_for():
    network = edits.remove_arc(OIL.network, "Result", "Drill")
    app = open_page("inference", opened(BLANK, network))
    app.button(key="decision-order-0").click().run()
    assert "Best expected utility: 20" in text_of(app)


def test_a_hidden_tree_keeps_only_its_leaves():
    app = open_page("inference", OIL, concealed=True)
    show(app, "tree")
    assert "190" in text_of(app)
    assert "22.5" not in text_of(app)


def test_the_steps_write_an_intervention():
    app = open_page("inference", intervened(OIL, "Oil", "wet"))
    assert "MEU(do(O=wet))" in text_of(app)
    assert "Best expected utility: 50" in text_of(app)  # drill without a test

import json

from bncore.model import edits
from bncore.toolkit.drawing import dot
from bncore.toolkit.widgets.canvas import pinned
from bncore.toolkit.workspace.scene import observed
from tests.apps import open_page
from tests.scenes import changed, first_scene


def sent(app):
    """The data of the editor's board and feed."""
    data = [json.loads(component.proto.json) for component in app.get("bidi_component")]
    return [next(one for one in data if key in one) for key in ("geometry", "percentages")]


def test_pinning_stores_the_drawing_as_it_is_and_places_a_new_node():
    scene = pinned(first_scene())
    assert sent(open_page("network", scene))[0]["id"] == sent(open_page("network"))[0]["id"]
    assert pinned(scene) is scene
    grown = pinned(changed(scene, network=edits.add_node(scene.network, "Radio"))).network
    assert grown.nodes[:-1] == scene.network.nodes
    assert grown["Radio"].position


def test_evidence_changes_the_feed_and_asks_nothing_of_graphviz(monkeypatch):
    board, feed = sent(open_page("network"))
    assert feed["percentages"][0] == "28.4 71.6"
    monkeypatch.delattr(dot, "run")
    scene = observed(first_scene(), "Burglary", {"true": 0.8, "false": 0.2})
    later, feed = sent(open_page("network", scene))
    assert later["geometry"] == board["geometry"]
    assert feed["percentages"][0] == "61.4 38.6"  # 0.2842 × 4 against 0.7158
    assert feed["marks"][0]["kinds"] == ["asked", "soft"]


def test_a_concealed_page_sends_no_beliefs():
    assert sent(open_page("network", concealed=True))[1]["percentages"] == []

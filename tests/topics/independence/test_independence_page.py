import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import intervened, rename_node, with_example
from bncore.topics.independence.asked import Model, pairs
from bncore.topics.independence.state import IndependenceScene, Structure
from tests import oracle
from tests.apps import labelled, open_page, scene_of, text_of
from tests.scenes import blank, part
from tests.shell.test_every_topic import components


def scene(example, *view, **fields):
    return with_example(blank(independence=IndependenceScene(*view, **fields)), example)


def drawing(app):
    (data,) = [one for one in components(app) if "arcMarks" in str(one)]
    return str(data)


@given(st.data())
def test_sets_are_separated_just_when_networkx_says_so(data):
    network = data.draw(oracle.networks(6))
    roles = {name: data.draw(st.sampled_from("xyz-")) for name in network.names}
    xs, ys, zs = (tuple(name for name in roles if roles[name] == role) for role in "xyz")
    graph = nx.DiGraph(network.arcs)
    graph.add_nodes_from(network.names)
    joined = any(pairs(Model(network, {}), xs, ys, zs).values())
    assert joined != nx.is_d_separator(graph, set(xs), set(ys), set(zs))


def test_sets_on_both_sides():
    app = open_page("independence", scene("burglary", "paths"))
    app.multiselect[0].set_value(["Burglary", "Earthquake"]).run()
    said = text_of(app.multiselect[1].set_value(["JohnCalls", "MaryCalls"]).run())
    assert "a path between {Burglary, Earthquake} and {JohnCalls, MaryCalls} is open" in said
    assert "Earthquake → Alarm → MaryCalls" in text_of(app.selectbox[0].select_index(3).run())
    assert "Independent: given Alarm" in text_of(app.multiselect[2].set_value(["Alarm"]).run())
    renamed = rename_node(scene_of(app), "MaryCalls", "Mary")
    assert part(renamed, "independence").ys == ("JohnCalls", "Mary")


def test_an_intervention_cuts_the_arcs_into_its_node_and_blocks_the_paths_through_it():
    for x, y, reason in [
        ("Burglary", "JohnCalls", "No path joins"),
        ("MaryCalls", "JohnCalls", "Alarm is set by do()"),
    ]:
        done = intervened(scene("burglary", "paths", x=x, y=y), "Alarm", "true")
        said = text_of(open_page("independence", done))
        assert "Independent: given do(Alarm = true)" in said and reason in said
    assert "P(MaryCalls | do(Alarm = true)) 0.7000" in said


def test_a_decision_network_is_taken_under_its_best_policy():
    for view in "paths", "reach", "blanket":
        app = open_page("independence", scene("oil-wildcatter", view))
        assert "best policy" in text_of(app) and not app.warning and not app.error


def test_what_a_finding_can_change():
    app = open_page("independence", scene("burglary", "reach"))
    assert "Can change Alarm, JohnCalls, MaryCalls Cannot change Earthquake" in text_of(app)
    said = text_of(app.multiselect[0].set_value(["Alarm"]).run())
    assert "Can change Earthquake Cannot change JohnCalls, MaryCalls" in said
    assert "source" in drawing(app)
    assert "source" not in drawing(open_page("independence", scene_of(app), concealed=True))


def test_the_moral_graph():
    app = open_page("independence", scene("burglary", "blanket"))
    labelled(app.toggle, "Moral graph").set_value(True).run()
    assert "(Burglary — Earthquake)" in text_of(app)
    assert "'links': [['Burglary', 'Earthquake']]" in drawing(app)


def test_a_link_holds_only_the_view_on_show():
    own = {"chain": Structure(1, (0.5,) * 5)}
    for view, kept, left in [("paths", b"Alarm", b"chain"), ("structures", b"chain", b"Alarm")]:
        link = stored.write(stored.on_screen(scene("asia", view, own, "Alarm"), "independence"))
        assert kept in link and left not in link

import itertools
import json
import random

import numpy as np
import pytest

import bncore
from bncore import Network, Node, limits
from bncore.model import edits
from bncore.toolkit.drawing import dot, geometry, placing
from bncore.toolkit.drawing.boxes import boxes, compact, with_rows
from bncore.toolkit.drawing.folding import extent
from bncore.toolkit.drawing.graph import Graph, Vertex
from bncore.toolkit.drawing.layout import layout
from bncore.toolkit.drawing.routes import routes


def graph(parents):
    return Network(Node(f"n{i}", ["a"], [f"n{p}" for p in of], [1]) for i, of in enumerate(parents))


def tangle(seed, count, each):
    chance = random.Random(seed)
    return graph([chance.sample(range(i), min(i, each)) for i in range(count)])


def overlaps(at, sized):
    centres = np.array(list(at.values()))
    sizes = np.array([(sized[name].width, sized[name].height) for name in at])
    near = (np.abs(centres - c) < (sizes + s) / 2 for c, s in zip(centres, sizes, strict=True))
    return sum(int(pairs.all(axis=1).sum()) - 1 for pairs in near)


def placed(network, **options):
    sized = boxes(network, rows=not options)
    return geometry.positions(network, sized, **options), sized


@pytest.mark.parametrize("seed", range(10))
def test_parents_stand_above_children_and_no_boxes_overlap(seed):
    network = tangle(seed, 3 + 2 * seed, 2)
    at, sized = placed(network)
    assert not overlaps(at, sized)
    assert all(at[parent][1] < at[child][1] for parent, child in network.arcs)


@pytest.mark.parametrize(
    "parents",
    [
        [range(i) for i in range(60)],
        [[]] + [[i] for i in range(2_500)],
        [[]] + [[0]] * 2_000,
        [[]] * 50 + [range(50)] * 50,
    ],
    ids=["complete", "chain", "star", "two layers"],
)
def test_a_costly_graph_is_laid_out_without_graphviz(parents, monkeypatch):
    monkeypatch.delattr(dot, "run")
    network = graph(parents)
    at, sized = placed(network)
    geometry.geometry(network, sized, at)
    assert not overlaps(at, sized)
    assert max(np.ptp(list(at.values()), axis=0)) < 15_000


def test_the_sample_networks_have_no_overlaps(corpus):
    for name in ("andes", "child", "hepar2", "pigs", "link"):
        assert not overlaps(*placed(bncore.load(corpus / "networks" / f"{name}.bif.gz")))


def test_the_empty_network_has_an_empty_layout():
    assert layout(Network(), {}) == {}


def test_an_arc_goes_round_a_box_in_its_way():
    network = graph([[], [0], [0, 1]])
    at, sized = {"n0": (0, 0), "n1": (10, 100), "n2": (0, 200)}, boxes(network, rows=True)
    ((arc, curve),) = routes(network, at, sized).items()
    assert arc == ("n0", "n2")
    assert curve[0][1] < 50 < 150 < curve[-1][1]
    for start, t in itertools.product(range(0, len(curve) - 1, 3), np.linspace(0, 1, 20)):
        weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
        x, y = np.dot(weights, curve[start : start + 4])
        assert abs(x - 10) > sized["n1"].width / 2 or abs(y - 100) > sized["n1"].height / 2


CROWDED = {"n0": (0, 0), "n1": (60, 0), "n2": (30, 40), "n3": (120, 80)}


@pytest.mark.parametrize("options", [{}, {"tight": True}])
def test_another_tools_positions_are_spread_and_keep_their_shape(options):
    at, sized = placed(edits.move_nodes(tangle(0, 4, 1), CROWDED), **options)
    assert not overlaps(at, sized)
    old, new = np.array(list(CROWDED.values())), np.array(list(at.values()))
    assert new / np.ptp(new, axis=0) == pytest.approx(old / np.ptp(old, axis=0), abs=0.02)


def test_an_arrangement_made_here_stays_though_boxes_overlap():
    own = {name: placing.snapped(position) for name, position in CROWDED.items()}
    assert placed(edits.move_nodes(tangle(0, 4, 1), own))[0] == own


def test_nodes_heaped_in_one_place_get_a_fresh_layout():
    network = tangle(0, 6, 1)
    heaped = edits.move_nodes(network, dict.fromkeys(network.names, (0, 0)))
    assert placed(heaped)[0] == placed(network)[0]


@pytest.mark.parametrize("missing", [1, 7, 70])
def test_nodes_without_a_position_find_free_space_and_move_no_other(missing):
    network = tangle(missing, 80, 2)
    kept = dict(random.Random(0).sample(list(placed(network)[0].items()), 80 - missing))
    at, sized = placed(edits.move_nodes(network, kept))
    assert kept.items() < at.items()
    assert not overlaps(at, sized)


def test_a_box_shows_the_label_and_a_compact_one_the_name():
    node = Node("T", ["a"], [], [1], label="Tuberculosis")
    assert with_rows(node).title == ("Tuberculosis (T)",)
    assert compact(node).title == ("T",)


def test_past_the_limits_rows_and_long_arcs_are_left_out(monkeypatch):
    monkeypatch.setattr(limits, "DRAWN_STATES", 2)
    monkeypatch.setattr(limits, "DRAWN_ARCS", 2)
    network = graph([[], [0], [0, 1]])
    at, sized = placed(network)
    drawn = json.loads(geometry.geometry(network, sized, at).text)
    assert sorted(arc[:2] for arc in drawn["arcs"]) == [[0, 1], [1, 2]]
    assert drawn["partial"]
    assert not any(node["shape"]["states"] for node in drawn["nodes"])


def test_a_chain_of_tall_boxes_runs_across_the_screen():
    cells = tuple(map(str, range(16)))
    chain = Graph(tuple(Vertex(f"P{n}", (f"P{n - 1}",)[:n], cells) for n in range(5)))
    sized = boxes(chain, rows=True)
    width, height = extent(geometry.positions(chain, sized), sized)
    assert height < 400 < width < 1000


def test_the_names_of_andes_can_be_read_on_a_slide(corpus):
    network = bncore.load(corpus / "networks" / "andes.bif.gz")
    sized, at = boxes(network, rows=False), geometry.for_slide(network).at
    width, height = extent(at, sized)
    assert 14 * min(1920 / width, 1080 / height) > 9  # the names' size in pixels
    for a, b in itertools.combinations(at, 2):
        across, down = (abs(p - q) for p, q in zip(at[a], at[b], strict=True))
        assert 2 * across > sized[a].width + sized[b].width or down > sized[a].height

"""Solve six decision networks beside pyAgrum, and print a Markdown table.

    python -m benchmarks.decisions FOLDER

FOLDER holds files/, more-files/ and networks/. Both programs start from a network in memory, and
give the best expected utility and every policy. A click is all that the Network page works out
for new evidence; the last line gives the same for `alarm`, whose plan is kept between clicks.
"""

import itertools
import statistics
import sys
from functools import partial
from pathlib import Path

import pyagrum
import pyagrum.influence_diagram as diagrams

import bncore
from benchmarks.formats import best_seconds
from bncore.decisions.problem import decision_order, pose
from bncore.decisions.solution import decide, expected_utilities, in_force, solve
from bncore.formats import read_path

FILES = (
    "files/dne/netica_CostOfTesting.dne",
    "files/net/hugin_mildew3_decision.net",
    "files/xdsl/genie_Decision.xdsl",
    "files/xdsl/genie_farm_submodel.xdsl",
    "more-files/agrum_OilWildcatter.xml",
    "more-files/agrum_decAsia.xml",
)
ROUNDS = 40


def for_pyagrum(network):
    diagram = diagrams.InfluenceDiagram()
    add = {
        "chance": diagram.addChanceNode,
        "decision": diagram.addDecisionNode,
        "utility": diagram.addUtilityNode,
    }
    for node in network:
        add[node.kind](pyagrum.LabelizedVariable(node.name, "", len(node.states)))
    for node in network:
        for parent in reversed(node.parents):  # its first variable changes fastest
            diagram.addArc(parent, node.name)
        if node.kind != "decision":
            table = diagram.cpt if node.kind == "chance" else diagram.utility
            table(node.name).fillWith(node.table.ravel().tolist())
    return diagram


def theirs(diagram, order):
    inference = diagrams.ShaferShenoyLIMIDInference(diagram)
    inference.addNoForgettingAssumption(order)
    inference.makeInference()
    return inference.MEU()["mean"], [inference.optimalDecision(name) for name in order]


def ours(network):
    found = solve(pose(network))
    return found.last.expected_utility, found.policies


def click(network):
    solution = decide(network)
    expected_utilities(network, {}, solution)
    bncore.marginals(in_force(network, {}, solution))


def main(folder):
    print("| File | Best expected utility | ms | pyAgrum, ms | Ratio | A click, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for path in FILES:
        network = read_path(folder / path)[0]
        peer = partial(theirs, for_pyagrum(network), list(decision_order(network)))
        value, expected = ours(network)[0], peer()[0]
        assert abs(value - expected) < 1e-9 * max(1, abs(expected)), (path, value, expected)
        jobs = partial(ours, network), peer, partial(click, network)
        own, other, clicked = (1e3 * seconds for seconds in best_seconds(*jobs, rounds=ROUNDS))
        ratios.append(own / other)
        cells = f"{value:.9g} | {own:.2f} | {other:.2f} | {ratios[-1]:.2f} | {clicked:.1f}"
        print(f"| {Path(path).name} | {cells} |")
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")
    engine = bncore.Engine(bncore.load(folder / "networks/alarm.bif.gz"))
    findings = itertools.cycle([{"HR": "LOW"}, {"BP": "HIGH"}])
    (seconds,) = best_seconds(lambda: engine.marginals(next(findings)), rounds=ROUNDS)
    print(f"A click on alarm: {1e3 * seconds:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Time the engine against pyAgrum and pgmpy, and print Markdown tables.

    python -m benchmarks.engine FOLDER [NETWORK ...] [--no-pgmpy]

FOLDER holds *.bif.gz and answers.json, whose cases give the five observations and the node asked.
Each network runs in a process of its own, on one thread. The programs take turns, and each figure
is the mean over the cases of the least CPU time among the rounds. A peer that runs out of time or
memory is charged only the time that it had used, and marked “>”.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import gzip
import json
import math
import multiprocessing
import resource
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import bncore

TASKS = {
    "reused": ("All marginals, new evidence, engine reused", 0.06),
    "first": ("All marginals, the first time", 0.5),
    "query": ("One posterior by `query`", 1),
    "read": ("Reading the BIF file", 1),
}
FEWEST_NODES = 20
ROUNDS, ROUND_SECONDS = 15, 0.8  # as many rounds as fit the time, and at least one
PEER_SECONDS, PEER_BYTES = 10, 4 * 2**30  # for one round


class Times(NamedTuple):
    ours: float
    theirs: float
    ended: bool

    def __str__(self):
        return f"{ms(self.ours)} / {'' if self.ended else '>'}{ms(self.theirs)}"


def race(*runners):
    """Each runner is a list of calls, one for each case. Returns the seconds of each runner."""
    best = [[math.inf] * len(calls) for calls in runners]
    end = time.process_time() + ROUND_SECONDS
    for _ in range(ROUNDS):
        for calls, times in zip(runners, best, strict=True):
            for case, call in enumerate(calls):
                start = time.process_time()
                call()
                times[case] = min(times[case], time.process_time() - start)
        if time.process_time() > end:
            break
    return [statistics.mean(times) for times in best]


def trial(calls):
    """One round of a peer, in a child that may die. Returns its seconds, and whether it ended."""
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (PEER_SECONDS, PEER_SECONDS))
            resource.setrlimit(resource.RLIMIT_DATA, (PEER_BYTES, PEER_BYTES))
            for call in calls:
                call()
            os._exit(0)
        finally:
            os._exit(1)
    _, status, usage = os.wait4(child, 0)
    return (usage.ru_utime + usage.ru_stime) / len(calls), status == 0


def duel(ours, theirs):
    seconds, ended = trial(theirs)
    if ended and seconds < 1:
        return Times(*race(ours, theirs), ended)
    return Times(*race(ours), seconds, ended)


def our_tasks(network, file, cases):
    engine = bncore.Engine(network)
    return {
        "reused": [partial(engine.marginals, evidence) for _, evidence in cases],
        "first": [partial(bncore.marginals, network, evidence) for _, evidence in cases],
        "query": [partial(bncore.query, network, *case) for case in cases],
        "read": [partial(bncore.load, file)],
    }


def agrum_tasks(network, file, cases):
    import pyagrum as gum

    gum.setNumberOfThreads(1)
    model = gum.BayesNet()
    for node in network:
        model.add(gum.LabelizedVariable(node.name, "", list(node.states)))
    for node in network:
        for parent in reversed(node.parents):
            model.addArc(parent, node.name)
        model.cpt(node.name).fillWith(node.table.ravel().tolist())

    def marginals(evidence, engine=None):
        engine = engine or gum.LazyPropagation(model)
        engine.setEvidence(evidence)
        engine.makeInference()
        return {name: engine.posterior(name) for name in network.names}

    def query(target, evidence):
        engine = gum.LazyPropagation(model)
        engine.setEvidence(evidence)
        engine.addTarget(target)
        return engine.posterior(target)[:]  # a table must not outlive its engine

    for target, evidence in cases:
        ours = bncore.query(network, target, evidence).values()
        assert math.dist(ours, query(target, evidence)) < 1e-9
    kept = gum.LazyPropagation(model)
    tasks = {
        "reused": [partial(marginals, evidence, kept) for _, evidence in cases],
        "first": [partial(marginals, evidence) for _, evidence in cases],
        "query": [partial(query, *case) for case in cases],
    }
    with suppress(gum.GumException):  # it cannot read `child`
        gum.loadBN(str(file))
        tasks["read"] = [partial(gum.loadBN, str(file))]
    return tasks


def against_agrum(network, file, cases):
    ours, theirs = our_tasks(network, file, cases), agrum_tasks(network, file, cases)
    return {task: duel(ours[task], theirs[task]) for task in theirs}


def against_pgmpy(network, file, cases):
    """By VariableElimination, one query for each marginal."""
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork
    from pgmpy.readwrite import BIFReader

    model = DiscreteBayesianNetwork(network.arcs)
    model.add_nodes_from(network.names)
    for node in network:
        states = {name: list(network[name].states) for name in (node.name, *node.parents)}
        sizes = [len(states[parent]) for parent in node.parents]
        model.add_cpds(
            TabularCPD(node.name, len(node.states), node.table.T, list(node.parents), sizes, states)
        )

    def ask(targets, evidence, engine=None):
        engine = engine or VariableElimination(model)
        for name in set(targets) - set(evidence):
            engine.query([name], evidence, show_progress=False)

    kept = VariableElimination(model)
    theirs = {
        "reused": [partial(ask, network.names, evidence, kept) for _, evidence in cases],
        "first": [partial(ask, network.names, evidence) for _, evidence in cases],
        "query": [partial(ask, [target], evidence) for target, evidence in cases],
        "read": [lambda: BIFReader(str(file)).get_model()],
    }
    ours = our_tasks(network, file, cases)
    return {task: duel(ours[task], theirs[task]) for task in theirs}


def peak_megabytes(network, file, cases):
    for _, evidence in cases:
        bncore.marginals(network, evidence)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cases_of(folder, name):
    answers = json.loads((folder / "answers.json").read_text())[name]
    return [(next(iter(case["posteriors"])), case["evidence"]) for case in answers]


def with_network(measure, path):
    cases = cases_of(path.parent, path.name.split(".")[0])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, path.stem)
        file.write_bytes(gzip.decompress(path.read_bytes()))
        return measure(bncore.load(file), file, cases)


def apart(measure, path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(with_network, measure, path).result()


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ms(seconds):
    return f"{1000 * seconds:.2g}" if seconds < 0.01 else f"{1000 * seconds:,.0f}"


def ratios(results, task):
    return {
        name: found[task].ours / found[task].theirs
        for name, found in results.items()
        if task in found
    }


def compare(paths, with_pgmpy):
    header("Network", "Nodes", "Reused", "First", "Query", "Read", "Peak MB")
    agrum, pgmpy = {}, {}
    for path in paths:
        name, nodes = path.name.split(".")[0], len(bncore.load(path))
        times = apart(against_agrum, path)
        pairs = [times.get(task, "–") for task in TASKS]
        row(name, nodes, *pairs, round(apart(peak_megabytes, path)))
        if nodes >= FEWEST_NODES:
            agrum[name] = times
            pgmpy[name] = apart(against_pgmpy, path) if with_pgmpy else {}
    header("Task", "Target", "Over pyAgrum", "Worst", "Over pgmpy")
    for task, (title, target) in TASKS.items():
        if not (first := ratios(agrum, task)):
            continue
        second, worst = ratios(pgmpy, task), max(first, key=first.get)
        row(
            title,
            f"≤ {target}",
            f"{statistics.geometric_mean(first.values()):.2g}",
            f"{first[worst]:.2g} ({worst})",
            f"{statistics.geometric_mean(second.values()):.2g}" if second else "–",
        )


SHAPES = {"chain": lambda i: i - 1, "binary tree": lambda i: (i - 1) // 2, "star": lambda i: 0}


def grown(parent_of, count, observed):
    """The calls to time on a network of this shape, with the observations spread evenly."""
    nodes = [bncore.Node("0", ["y", "n"], [], [0.5, 0.5])]
    for i in range(1, count):
        nodes.append(bncore.Node(str(i), ["y", "n"], [str(parent_of(i))], [0.7, 0.3, 0.2, 0.8]))
    network = bncore.Network(nodes)
    evidence = {str(i): "yn"[i % 3 == 0] for i in range(1, count, count // observed)}
    return [
        [partial(bncore.marginals, network, evidence)],
        [partial(bncore.query, network, "0", evidence)],
        [partial(bncore.most_probable, network, evidence)],
    ]


def growth():
    header("Shape", "Nodes", "Observed", "`marginals`", "`query`", "`most_probable`")
    for shape, parent_of in SHAPES.items():
        for count, observed in (500, 5), (5_000, 5), (500, 250), (5_000, 2_500):
            times = race(*grown(parent_of, count, observed))
            row(shape, f"{count:,}", f"{observed:,}", *map(ms, times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("networks", nargs="*")
    parser.add_argument("--no-pgmpy", action="store_true")
    options = parser.parse_args()
    chosen = [options.folder / f"{name}.bif.gz" for name in options.networks]
    compare(chosen or sorted(options.folder.glob("*.bif.gz")), not options.no_pgmpy)
    if not chosen:
        growth()

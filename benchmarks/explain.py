"""Time the explanations in units of one `Engine.marginals`, and print a Markdown table.

    python benchmarks/explain.py FOLDER [NETWORK ...]

FOLDER is that of benchmarks/engine.py, and so are the cases and the way of timing.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import statistics
from functools import partial
from pathlib import Path

from engine import cases_of, ms, race

import bncore
from bncore.inference.information import outlook
from bncore.inference.sensitivity import Sensitivity


def measure(network, cases):
    """Seconds for marginals; the others over that; and the passes that information may take."""
    engine = bncore.Engine(network)
    states = {target: network[target].states for target, _ in cases}
    one, slopes, ranking = race(
        [partial(engine.marginals, evidence) for _, evidence in cases],
        [partial(Sensitivity, engine, name, states[name][0], evidence) for name, evidence in cases],
        [partial(outlook, engine, *case) for case in cases],
    )
    allowed = statistics.mean(len(states[target]) + 2 for target, _ in cases)
    return one, slopes / one, ranking / one, allowed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("networks", nargs="*")
    arguments = parser.parse_args()
    files = {file.name.split(".")[0]: file for file in sorted(arguments.folder.glob("*.bif.gz"))}
    print("| Network | Marginals, ms | Every derivative | Information | States + 2 |")
    print("| --- | --- | --- | --- | --- |")
    for name in arguments.networks or files:
        cases = cases_of(arguments.folder, name)
        one, slopes, ranking, allowed = measure(bncore.load(files[name]), cases)
        print(f"| {name} | {ms(one)} | {slopes:.1f} | {ranking:.1f} | {allowed:g} |", flush=True)


if __name__ == "__main__":
    main()

"""Time `bncore.HMM` beside hmmlearn, check that they agree, and print Markdown tables.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.temporal

Our times include reading the symbols' names and making a dict for each step. hmmlearn is given
numbers and returns an array. It has two implementations: "log" is its default, and "scaling" is
faster but can round a belief to zero for good.
"""

from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from benchmarks.formats import best_seconds
from bncore.temporal import draws
from bncore.temporal.hmm import HMM, tables

SYMBOLS = 20


def model(states, *, left_to_right=False):
    random = np.random.default_rng(0)
    start = random.dirichlet(np.ones(states))
    transition = random.dirichlet(np.ones(states), states)
    if left_to_right:  # the states left behind get too unlikely for a float
        transition = np.triu(transition) + 50 * np.eye(states)
        transition /= transition.sum(axis=1, keepdims=True)
    emission = random.dirichlet(np.ones(SYMBOLS), states)
    names = [f"s{n}" for n in range(states)], [f"o{n}" for n in range(SYMBOLS)]
    return HMM(*names, start, transition, emission)


def peer(hmm, implementation):
    made = CategoricalHMM(
        len(hmm.states), n_features=SYMBOLS, implementation=implementation, init_params="", n_iter=1
    )
    made.startprob_, made.transmat_, made.emissionprob_ = (table.copy() for table in tables(hmm))
    return made


def sample(hmm, steps):
    _states, codes = draws.simulate(*tables(hmm), steps, draws.seeded(1))
    return [hmm.symbols[code] for code in codes], np.array(codes)[:, None]


def check(hmm, seen, column):
    other, close = peer(hmm, "log"), partial(np.testing.assert_allclose, rtol=1e-6, atol=1e-9)
    close(hmm.log_probability(seen), other.score(column))
    close([list(row.values()) for row in hmm.smooth(seen)], other.predict_proba(column))
    close(hmm.viterbi(seen).log_probability, other.decode(column)[0])


def compare(name, hmm, rounds, steps=10_000):
    seen, column = sample(hmm, steps)
    check(hmm, seen, column)
    jobs = {
        "Forward": (hmm.log_probability, "score"),
        "Smoothing": (hmm.smooth, "predict_proba"),
        "Viterbi": (hmm.viterbi, "decode"),
    }
    for job, (ours, theirs) in jobs.items():
        peers = [partial(getattr(peer(hmm, way), theirs), column) for way in ("log", "scaling")]
        times = best_seconds(partial(ours, seen), *peers, rounds=rounds)
        cells = [f"{1000 * time:,.1f}" for time in times]
        cells += [f"{times[0] / time:.2f}" for time in times[1:]]
        print(f"| {name} | {job} | {' | '.join(cells)} |")


def growth(hmm):
    print("\n| Steps | Forward, ms | Smoothing, ms | Viterbi, ms |\n|--:|--:|--:|--:|")
    for steps in (2_500, 10_000, 40_000):
        seen, _column = sample(hmm, steps)
        jobs = (partial(job, seen) for job in (hmm.log_probability, hmm.smooth, hmm.viterbi))
        times = best_seconds(*jobs, rounds=2)
        print(f"| {steps:,} | {' | '.join(f'{1000 * time:,.1f}' for time in times)} |")


if __name__ == "__main__":
    print("| 10,000 steps | Job | Ours, ms | log, ms | scaling, ms | ÷ log | ÷ scaling |")
    print("|---|---|--:|--:|--:|--:|--:|")
    compare("100 states", model(100), 3)
    compare("100 states, left to right", model(100, left_to_right=True), 2)
    compare("3 states", model(3), 5)
    growth(model(100))

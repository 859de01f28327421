"""Estimates from random samples: `estimates` for a whole run, `walk` for single samples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from bncore import limits
from bncore.errors import N_, Error, Message, TooLarge, some
from bncore.inference import forward, gibbs
from bncore.inference.arithmetic import Floats
from bncore.inference.clash import ruled_out
from bncore.inference.forward import Batch, Indices
from bncore.inference.question import Question, impossible
from bncore.inference.sample_steps import Begin, SampleStep
from bncore.inference.subnetworks import observed, restricted
from bncore.model.factor import Factor

SAMPLING_METHODS = ("rejection", "likelihood-weighting", "gibbs")
DEFAULT_SAMPLES = 10_000


@dataclass(frozen=True, slots=True)
class Progress:
    samples: int  # drawn so far, the wasted ones included
    estimate: Factor | None  # over the targets; None until a sample counts
    effective: float  # samples accepted; or the effective sample size; or samples after burn-in

    @property
    def wasted(self) -> float:
        return max(0.0, 1 - self.effective / self.samples)


def estimates(
    question: Question, method: str, samples: int = DEFAULT_SAMPLES, seed: int = 0
) -> Iterator[Progress]:
    """The estimate as it grows, in at most about 150 records. The last one is the answer."""
    generator = _generator(method, seed)
    _check_count(question, method, samples)
    if method == "gibbs":
        chains = _chains(question, gibbs.shape(question, samples)[0], generator)
        drawn = gibbs.sweeps(chains, samples, generator)
    else:
        drawn = forward.batches(question, samples, generator, rejecting=method == "rejection")
    return _progress(question, method, drawn, samples)


def walk(question: Question, method: str, seed: int = 0, samples: int = 1) -> Iterator[SampleStep]:
    """Samples node by node, each ending in an `Outcome`. For Gibbs, sweeps of one chain.

    With rejection and likelihood weighting these are the first samples of `estimates`.
    """
    generator = _generator(method, seed)
    _check_count(question, method, samples)
    if method == "gibbs":
        chains = _chains(question, 1, generator)
        yield Begin(gibbs.assignment(chains))
        for _ in range(samples):
            yield from gibbs.moves(chains, chains.free, lambda _name: generator.random())
    else:
        for _ in range(samples):
            yield from forward.seeded_moves(question, generator, rejecting=method == "rejection")


def traps(question: Question) -> tuple[str, ...]:
    """The nodes whose zeros can keep a Gibbs chain from part of the possible assignments.

    Zeros that only rule out single states are harmless. Those that rule out combinations can cut
    every path of one change at a time. With no such node, every assignment can be reached.
    """
    fixed = observed(question.evidence)
    return tuple(
        name
        for name in question.kept
        if _forbids_a_combination(restricted(question.network, name, fixed)[1])
    )


def trap_warning(question: Question) -> Message | None:
    template = N_("Zeros in the tables of {names} can trap a Gibbs chain, and spoil its answer.")
    return Message(template, names=some(names)) if (names := traps(question)) else None


def most_samples(question: Question, method: str) -> int:
    """The largest run that is allowed."""
    network, work = question.network, 0
    for node in map(network.__getitem__, question.kept):
        work += len(node.states) + len(node.parents) + 3
        if method == "gibbs":
            work += sum(len(network[parent].states) + 3 for parent in node.parents)
    return min(limits.SAMPLES, limits.SAMPLE_CELLS // work)


def _forbids_a_combination(table: Floats) -> bool:
    allowed = np.argwhere(table)
    return 0 < len(allowed) < math.prod(len(np.unique(states)) for states in allowed.T)


def check_method(method: str) -> None:
    if method not in SAMPLING_METHODS:
        raise Error(
            N_("There is no method “{name}”. Use one of: {names}."),
            name=method,
            names=SAMPLING_METHODS,
        )


def _generator(method: str, seed: int) -> np.random.Generator:
    check_method(method)
    if not isinstance(seed, Integral) or seed < 0:
        raise Error(N_("The seed must be a whole number, zero or more."))
    return np.random.default_rng(seed)


def _check_count(question: Question, method: str, samples: int) -> None:
    if not isinstance(samples, Integral) or samples < 1:
        raise Error(N_("The number of samples must be a whole number, one or more."))
    if samples > (most := most_samples(question, method)):
        raise TooLarge(
            N_("This question allows at most {limit:,} samples. Ask for fewer."), limit=most
        )


def _chains(question: Question, count: int, generator: np.random.Generator) -> gibbs.Chains:
    if states := gibbs.starts(question, count, generator):
        return gibbs.Chains(question, states)
    raise _explained(
        question,
        Error(
            N_(
                "Gibbs sampling found no starting point that agrees with the evidence. "
                "Use an exact method, or observe fewer nodes."
            )
        ),
    )


def _explained(question: Question, failure: Error) -> Error:
    """Name the clash if no sample could ever have counted."""
    return impossible(question) if ruled_out(question.network, question.evidence) else failure


class _Tally:
    """Weights by combination of the asked states, in units of the largest, so none underflows."""

    def __init__(self, question: Question) -> None:
        self.variables = tuple(question.network[name].variable for name in question.targets)
        self.sums = np.zeros([len(variable.states) for variable in self.variables])
        self.squares, self.log_unit, self.samples = 0.0, -math.inf, 0

    def add(self, cells: Indices, log_weights: Floats) -> None:
        self.samples += len(cells)
        if (top := max(self.log_unit, log_weights.max())) == -math.inf:
            return
        shrink, weights = math.exp(self.log_unit - top), np.exp(log_weights - top)
        added = np.bincount(cells, weights, self.sums.size).reshape(self.sums.shape)
        self.sums = shrink * self.sums + added
        self.squares = shrink**2 * self.squares + float(weights @ weights)
        self.log_unit = top

    def progress(self) -> Progress:
        if not (total := float(self.sums.sum())):
            return Progress(self.samples, None, 0.0)
        estimate = Factor(self.variables, self.sums / total)
        return Progress(self.samples, estimate, total**2 / self.squares)


def _progress(
    question: Question, method: str, drawn: Iterator[Batch], samples: int
) -> Iterator[Progress]:
    """Report often at first, where the estimate moves most, then at every fiftieth of the run."""
    tally, report = _Tally(question), 1
    for states, log_weights in drawn:
        cells = forward.position(question.network, question.targets, states)
        while len(cells):
            count = report - tally.samples
            tally.add(cells[:count], log_weights[:count])
            cells, log_weights = cells[count:], log_weights[count:]
            if tally.samples == report < samples:
                yield tally.progress()
                report = min(samples, report + max(1, min(report // 6, samples // 50)))
    if not tally.squares:
        template = (
            N_(
                "All {samples:,} samples were rejected, because the evidence is rare. "
                "Draw more, or use likelihood weighting."
            )
            if method == "rejection"
            else N_(
                "All {samples:,} samples had the weight zero, because the evidence is rare. "
                "Draw more, or use an exact method."
            )
        )
        raise _explained(question, Error(template, samples=samples))
    yield tally.progress()

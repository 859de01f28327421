"""Estimates from random samples: `estimates` for a whole run, `walk` for single samples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Integral

import numpy as np

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.inference.engine.arithmetic import Floats
from bncore.inference.engine.clash import ruled_out
from bncore.inference.question import Question, impossible
from bncore.inference.sampling import ancestral, gibbs
from bncore.inference.sampling.ancestral import Batch, Indices
from bncore.inference.sampling.sample_steps import Begin, SampleStep
from bncore.model.checks import check_seed
from bncore.model.factor import Factor

SAMPLING_METHODS = ("rejection", "likelihood-weighting", "gibbs")
DEFAULT_SAMPLES = 10_000
_GROUPS = 100
_GROUPED_CELLS = 2**18


@dataclass(frozen=True, slots=True)
class Progress:
    samples: int  # drawn so far, the wasted ones included
    estimate: Factor | None  # over the targets; None until a sample counts
    effective: float  # samples accepted; or the effective sample size; or samples after burn-in
    errors: Floats | None = field(default=None, compare=False)  # standard, for each cell in order

    @property
    def wasted(self) -> float:
        return max(0.0, 1 - self.effective / self.samples)


def estimates(
    question: Question, method: str, samples: int = DEFAULT_SAMPLES, seed: int = 0, chains: int = 0
) -> Iterator[Progress]:
    """The estimate as it grows, in at most about 150 records. Nothing checks the last one.

    Gibbs sampling chooses how many `chains` to run, unless it is told.
    """
    generator = _generator(method, seed)
    _check_count(question, method, samples)
    if method == "gibbs":
        sources = chains or gibbs.chain_count(question, samples)
        drawn = gibbs.sweeps(_chains(question, sources, generator), samples, generator)
    else:
        sources = samples
        drawn = ancestral.batches(question, samples, generator, rejecting=method == "rejection")
    return _progress(question, method, drawn, samples, sources)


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
            yield from ancestral.seeded_moves(question, generator, rejecting=method == "rejection")


def most_samples(question: Question, method: str) -> int:
    """The largest run that is allowed."""
    network, work = question.network, 0
    for node in map(network.__getitem__, question.kept):
        work += len(node.states) + len(node.parents) + 3
        if method == "gibbs":
            work += sum(len(network[parent].states) + 3 for parent in node.parents)
    return min(limits.SAMPLES, limits.SAMPLE_CELLS // work)


def check_method(method: str) -> None:
    if method not in SAMPLING_METHODS:
        raise Error(
            N_("There is no method “{name}”. Use one of: {names}."),
            name=method,
            names=SAMPLING_METHODS,
        )


def _generator(method: str, seed: int) -> np.random.Generator:
    check_method(method)
    check_seed(seed)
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


class Tally:
    """Weights by combination of the asked states, in units of the largest, so none underflows.

    Samples come in turn from `sources` that are independent, such as chains. They are summed in
    groups that keep each source whole, and the spread of the groups gives the standard error.
    """

    def __init__(self, question: Question, sources: int) -> None:
        self.variables = question.network.variables_of(question.targets)
        self.shape = [len(variable.states) for variable in self.variables]
        cells, self.sources = math.prod(self.shape), sources
        self.sums = np.zeros((min(sources, _GROUPS, max(2, _GROUPED_CELLS // cells)), cells))
        self.squares, self.log_unit, self.samples = 0.0, -math.inf, 0

    def add(self, cells: Indices, log_weights: Floats) -> None:
        turns = np.arange(self.samples, self.samples + len(cells))
        self.samples += len(cells)
        if (top := max(self.log_unit, log_weights.max())) == -math.inf:
            return
        shrink, weights = math.exp(self.log_unit - top), np.exp(log_weights - top)
        places = turns % self.sources % len(self.sums) * self.sums.shape[1] + cells
        added = np.bincount(places, weights, self.sums.size).reshape(self.sums.shape)
        self.sums = shrink * self.sums + added
        self.squares = shrink**2 * self.squares + float(weights @ weights)
        self.log_unit = top

    def progress(self) -> Progress:
        if not (total := float(self.sums.sum())):
            return Progress(self.samples, None, 0.0)
        shares, effective = self.sums.sum(axis=0) / total, total**2 / self.squares
        gaps = (self.sums - self.sums.sum(axis=1, keepdims=True) * shares) / total
        spread = (gaps**2).sum(axis=0) * len(gaps) / max(1, len(gaps) - 1)
        # A state that no sample had shows no spread, though the very next one might have it.
        errors = np.sqrt(spread + 1 / (effective + 1) ** 2).clip(max=0.5)
        estimate = Factor(self.variables, shares.reshape(self.shape))
        return Progress(self.samples, estimate, effective, errors)


def _progress(
    question: Question, method: str, drawn: Iterator[Batch], samples: int, sources: int
) -> Iterator[Progress]:
    """Report often at first, where the estimate moves most, then at every fiftieth of the run."""
    tally, report = Tally(question, sources), 1
    for states, log_weights in drawn:
        cells = ancestral.position(question.network, question.targets, states)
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

"""The page's computations: each is sized first, takes its turn, and is kept for all visitors."""

import math
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bncore import limits
from bncore.errors import N_, Error, ImpossibleEvidence, Message, TooLarge
from bncore.inference import sampling
from bncore.inference.elimination import eliminate
from bncore.inference.question import Question
from bncore.inference.sample_steps import SampleStep
from bncore.inference.steps import Normalise
from bncore.model.checks import magnitude
from bncore.toolkit.widgets import work
from bncore.topics.inference.views import comparison, worked

T = TypeVar("T")
_LIGHT_NODES = 40
_LIGHT_NUMBERS = 2_000
_RECORD_BYTES = 1_500  # a record with its factor, name and dictionaries, less their numbers
_FLOAT_BYTES = 16
_FRACTION_BYTES = 1_000


def key(question: Question) -> tuple[Hashable, ...]:
    findings = ascii(list(question.evidence.items()))
    return question.network.model_digest, question.targets, findings, bool(question.dropped)


def _kept(
    question: Question, what: Hashable, make: Callable[[], T], size: Callable[[T], int], heavy: bool
) -> T:
    """A refusal is kept too, since finding it out may take as long as an answer."""

    def attempt() -> T | Error:
        with work.heavy(heavy or len(question.kept) > _LIGHT_NODES):
            try:
                return make()
            except Error as refusal:
                return _copy(refusal)

    def held(found: T | Error) -> int:
        return 0 if isinstance(found, Error) else size(found)

    found = work.cached(("inference", what, key(question)), attempt, held)
    if isinstance(found, Error):
        raise _copy(found)
    return found


def _copy(refusal: Error) -> Error:
    """Without the traceback, whose frames hold the tables."""
    return type(refusal)(refusal.message.template, **refusal.message.values)


def _size(question: Question, method: str, order: tuple[str, ...]) -> worked.Size:
    def make() -> worked.Size:
        return worked.measure(question, method, order)

    return _kept(question, ("size", method, order), make, lambda s: 8 * len(s.order), False)


def working(question: Question, method: str, order: tuple[str, ...], exact: bool) -> worked.Working:
    """Every step. Raises TooLarge or ImpossibleEvidence."""
    size, network = _size(question, method, order), question.network
    number = _FRACTION_BYTES if exact else _FLOAT_BYTES * (6 if method == "enumeration" else 1)
    given = sum(network[name].table.size for name in question.kept)
    held = number * (size.numbers + given) + 8 * network.cells
    held += _RECORD_BYTES * (size.steps + len(network))
    return _kept(
        question,
        ("working", method, order, exact),
        lambda: worked.run(question, method, size, exact=exact),
        lambda _: held,
        size.numbers > _LIGHT_NUMBERS,
    )


def answer(question: Question) -> Normalise:
    """The last step alone, in the automatic order. Raises TooLarge or ImpossibleEvidence."""

    def make() -> Normalise:
        last = deque(eliminate(question), maxlen=1).pop()
        assert isinstance(last, Normalise)
        return last

    return _kept(question, "answer", make, lambda last: 2 * _FLOAT_BYTES * last.result.size, True)


def costs(question: Question, own: tuple[str, ...]) -> comparison.Costs:
    return _kept(
        question,
        ("costs", own),
        lambda: comparison.compared(question, own),
        lambda found: _RECORD_BYTES * len(found) * len(question.kept),
        len(question.hidden) > 6,
    )


def walk(question: Question, method: str, seed: int) -> Sequence[SampleStep]:
    states = sum(len(question.network[name].states) for name in question.kept)
    return _kept(
        question,
        ("walk", method, seed),
        lambda: tuple(sampling.walk(question, method, seed)),
        lambda moves: _RECORD_BYTES * len(moves) + 200 * states,
        False,
    )


@dataclass(frozen=True)
class Run:
    estimates: Sequence[sampling.Progress]
    planned: int
    trouble: Message | None = None


def most_samples(question: Question, method: str) -> int:
    return max(1, sampling.most_samples(question, method) // limits.WATCHED_SHARE)


def _sampled(question: Question, method: str, samples: int, seed: int) -> Run:
    deadline, seen = time.monotonic() + limits.WATCHED_SECONDS, list[sampling.Progress]()
    try:
        for now in sampling.estimates(question, method, samples, seed):
            seen.append(now)
            if now.samples < samples and time.monotonic() > deadline:
                late = N_("The run was stopped after {seconds} seconds, at {count:,} samples.")
                seconds = limits.WATCHED_SECONDS
                return Run(seen, samples, Message(late, seconds=seconds, count=now.samples))
    except Error as failure:
        if isinstance(failure, ImpossibleEvidence) or not seen:
            raise
        return Run([*seen, sampling.Progress(samples, None, 0.0)], samples, failure.message)
    return Run(seen, samples)


def sampled(question: Question, method: str, samples: int, seed: int) -> Run:
    cells = math.prod(len(question.network[name].states) for name in question.targets)
    if cells > limits.WATCHED_CELLS:
        raise TooLarge(
            N_("The estimate would have {cells} rows, and the limit is {most:,}. Ask about fewer."),
            cells=magnitude(cells),
            most=limits.WATCHED_CELLS,
        )
    return _kept(
        question,
        ("sampled", method, samples, seed),
        lambda: _sampled(question, method, samples, seed),
        lambda run: len(run.estimates) * (_RECORD_BYTES + 8 * cells),
        True,
    )

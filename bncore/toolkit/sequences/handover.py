"""A model on its way from another page to the page of hidden Markov models."""

from dataclasses import dataclass

from bncore.temporal.hmm import HMM

PAGE = "hmm"


@dataclass(frozen=True)
class Observed:
    hmm: HMM
    seen: tuple[int | None, ...]  # places among its symbols, from the step that the start is about


@dataclass
class Handover:
    """Transient. The page takes what is waiting when it is next drawn."""

    waiting: Observed | None = None

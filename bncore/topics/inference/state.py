"""What the Inference page has open."""

from dataclasses import dataclass

from bncore import limits
from bncore.errors import N_, Error
from bncore.inference.query import METHODS

LAST_SEED = 2**32 - 1


@dataclass(frozen=True)
class InferenceScene:
    step: int = 0
    method: str = "elimination"
    order: tuple[str, ...] = ()  # the user's own; may name nodes that are no longer hidden
    prune: bool = True
    step_of: str = ""  # a digest of the working that `step` is in; any other starts at its top
    compare: bool = False  # the table of orders, in place of the steps of elimination
    full_digits: bool = False
    many: bool = False  # a sampler's whole run, in place of its first sample
    samples: int = 100_000  # enough to close on the answer where the evidence is rare
    seed: int = 0
    by_hand: bool = False  # “Do it yourself”
    deciding: str = "steps"  # what a decision network shows: "steps", "tree" or "chance"

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise Error(
                N_("There is no method “{name}”. Use one of: {names}."),
                name=self.method[: limits.NAME_CHARACTERS],
                names=METHODS,
            )
        if not (
            self.step >= 0
            and self.deciding in ("steps", "tree", "chance")
            and 1 <= self.samples <= limits.SAMPLES
            and 0 <= self.seed <= LAST_SEED
            and len(self.order) <= limits.NODES
            and all(len(text) <= limits.NAME_CHARACTERS for text in (*self.order, self.step_of))
        ):
            raise Error(N_("The settings of the Inference page are out of range."))

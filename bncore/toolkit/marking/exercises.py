"""Endless exercises. A kind, a level and a seed name one for good, in every language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.tasks import Exercise

Drawn = TypeVar("Drawn")
Translate = Callable[[str], str]
LEVELS = 1, 2, 3


def check(level: int, seed: int) -> None:
    if level not in LEVELS:
        raise Error(N_("Use level 1, 2 or 3."))
    if not 0 <= seed <= limits.EXERCISE_SEED:
        raise Error(N_("Use a seed from 0 to {limit:,}."), limit=limits.EXERCISE_SEED)


@dataclass(frozen=True)
class ExerciseKind(Generic[Drawn]):
    name: str  # links and the command line use it
    title: str
    # One attempt at a level, giving None if it is not worth setting. `Translate` gives the names,
    # and has no say in any draw.
    draw: Callable[[Dice, int, Translate], Drawn | None]
    pose: Callable[[Drawn], Exercise]  # in the reader's language

    def drawn(self, level: int, seed: int, translate: Translate = str) -> Drawn:
        check(level, seed)
        dice = Dice(seed)
        while (made := self.draw(dice, level, translate)) is None:
            pass
        return made

    def exercise(self, level: int, seed: int) -> Exercise:
        return self.pose(self.drawn(level, seed, _))

    def variants(
        self, level: int, seed: int, count: int, translate: Translate = str
    ) -> dict[int, Drawn]:
        """Different ones by their seeds. The first is the seed's own, and more only add on."""
        if not 1 <= count <= limits.SHEET_VARIANTS:
            raise TooLarge(
                N_("A sheet has from 1 to {limit} variants."), limit=limits.SHEET_VARIANTS
            )
        dice, found = Dice(seed), dict[int, Drawn]()
        while len(found) < count:
            if (made := self.drawn(level, seed, translate)) not in found.values():
                found[seed] = made
            seed = dice.below(10**6)
        return found


Kinds = Mapping[str, ExerciseKind[Any]]


def named(kinds: Kinds, name: str) -> ExerciseKind[Any]:
    if name not in kinds:
        raise Error(
            N_("There is no exercise “{name}”. Use one of: {names}."),
            name=name[:40],
            names=tuple(kinds),
        )
    return kinds[name]

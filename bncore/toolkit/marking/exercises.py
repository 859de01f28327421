"""Endless exercises. A kind, a level and a seed name one for good, in every language."""

from collections.abc import Callable

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.toolkit.marking.dice import Dice
from bncore.topics.bayes import exercises as bayes
from bncore.topics.independence import exercises as independence
from bncore.topics.inference import exercises as elimination
from bncore.topics.robot import exercises

Exercise = (
    bayes.BayesExercise
    | elimination.EliminationExercise
    | independence.IndependenceExercise
    | exercises.RobotExercise
)
# Each makes one attempt, and gives None for an exercise that is not worth setting.
_MAKERS: dict[str, Callable[[Dice, int, Callable[[str], str]], Exercise | None]] = {
    "bayes-rule": bayes.make,
    "elimination": elimination.make,
    "independence": independence.make,
    "robot": exercises.make,
}
KINDS = tuple(_MAKERS)
LEVELS = 1, 2, 3


def check(kind: str, level: int, seed: int) -> None:
    if kind not in KINDS:
        raise Error(
            N_("There is no exercise “{name}”. Use one of: {names}."), name=kind[:40], names=KINDS
        )
    if level not in LEVELS:
        raise Error(N_("Use level 1, 2 or 3."))
    if not 0 <= seed <= limits.EXERCISE_SEED:
        raise Error(N_("Use a seed from 0 to {limit:,}."), limit=limits.EXERCISE_SEED)


def exercise(kind: str, level: int, seed: int, translate: Callable[[str], str] = str) -> Exercise:
    """`translate` gives the names; it has no say in any draw."""
    check(kind, level, seed)
    dice = Dice(seed)
    while (made := _MAKERS[kind](dice, level, translate)) is None:
        pass
    return made


def variants(
    kind: str, level: int, seed: int, count: int, translate: Callable[[str], str] = str
) -> dict[int, Exercise]:
    """Different exercises by their seeds. The first is the seed's own, and more only add on."""
    if not 1 <= count <= limits.SHEET_VARIANTS:
        raise TooLarge(N_("A sheet has from 1 to {limit} variants."), limit=limits.SHEET_VARIANTS)
    dice, found = Dice(seed), dict[int, Exercise]()
    while len(found) < count:
        if (made := exercise(kind, level, seed, translate)) not in found.values():
            found[seed] = made
        seed = dice.below(10**6)
    return found

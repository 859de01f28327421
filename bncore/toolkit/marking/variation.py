"""Other numbers for one problem. Zeros stay zeros and nothing else becomes one, so whatever was
possible still is.

Handed-in answers are marked against these draws: they must never change.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np

from bncore.model.network import Network
from bncore.toolkit.marking.dice import Dice

Row = tuple[float, ...]
_COARSEST = -2  # probabilities move in hundredths, or in finer steps if they are small


def _written(number: float) -> Decimal:
    return Decimal(f"{number:.12g}")


def _near(dice: Dice, number: Decimal, place: int) -> Decimal:
    """Within about 30%, in steps of 10 to the power of `place`."""
    steps = int(number.scaleb(-place))
    reach = steps * 3 // 10
    return Decimal(steps - reach + dice.below(2 * reach + 1)).scaleb(place)


def _chance(dice: Dice, chance: Decimal) -> Decimal:
    return _near(dice, chance, min(_COARSEST, (chance / 5).adjusted())) if chance else chance


def row(dice: Dice | None, chances: Sequence[float]) -> Row:
    """A distribution. Its largest entry takes what the others leave.

    >>> row(Dice(1), [0.001, 0, 0.999]), row(None, [0.2, 0.8])
    ((0.0007, 0.0, 0.9993), (0.2, 0.8))
    """
    if dice is None:
        return tuple(chances)
    old = list(map(_written, chances))
    largest = old.pop(place := old.index(max(old)))
    while True:  # the others shrink as often as they grow, so this soon ends
        new = [_chance(dice, chance) for chance in old]
        if (rest := 1 - sum(new, Decimal(0))) >= largest / 2:
            return tuple(map(float, [*new[:place], rest, *new[place:]]))


def chance(dice: Dice | None, probability: float) -> float:
    return row(dice, [probability, float(1 - _written(probability))])[0]


def count(dice: Dice | None, whole: float) -> float:
    """A whole number, which stays one."""
    if dice is None:
        return whole
    number = _written(whole)
    return float(_near(dice, number, max(0, (number / 5).adjusted())))


def network(dice: Dice | None, given: Network) -> Network:
    """Decisions and utilities stay as they are."""
    if dice is None:
        return given
    return Network(
        replace(node, table=np.array([row(dice, old) for old in node.table.tolist()]), form=None)
        if node.kind == "chance"
        else node
        for node in given
    )

"""Typed weights as exact fractions."""

from collections.abc import Sequence
from fractions import Fraction

from bncore.errors import N_, Error
from bncore.model.numbers import rational

Weights = Sequence[float | Fraction]
_ROUNDING = Fraction(1, 10**11)  # what storing a rescaled number as a float can lose


def exact_weights(weights: Weights) -> list[Fraction]:
    return [weight if isinstance(weight, Fraction) else rational(weight) for weight in weights]


def total(weights: Weights) -> Fraction:
    return sum(exact_weights(weights), Fraction(0))


def sums_to_one(weights: Weights) -> bool:
    return abs(total(weights) - 1) <= _ROUNDING


def rescaled(weights: Weights) -> tuple[Fraction, ...]:
    if not (whole := total(weights)):
        raise Error(N_("Every number is 0. Raise at least one."))
    return tuple(weight / whole for weight in exact_weights(weights))

"""Ways round underflow.

Normalising is not enough: a state whose belief rounds to zero could never win it back.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bncore.model.numbers import Number
from bncore.model.wide import UNBOUNDED

T = TypeVar("T")
Arithmetic = Callable[[Fraction], Number]  # `float`, `Fraction` or `decimal`


def decimal(value: Fraction) -> Decimal:
    return UNBOUNDED.divide(value.numerator, value.denominator)


def without_underflow(compute: Callable[[Arithmetic], T], *, exact: bool) -> T:
    """In floats, or again in Decimals if a chance gets too small for a float.

    For `Sparse` transitions only: a matrix product need not report its underflow.
    """
    if exact:
        return compute(Fraction)
    try:
        with np.errstate(under="raise", over="raise"):
            return compute(float)
    except FloatingPointError:
        with localcontext(UNBOUNDED):
            return compute(decimal)


class Logs:
    """An array held as logarithms, with the few methods that the algorithms use.

    >>> tiny = logs([1e-300, 3e-300]) * logs(1e-300)
    >>> floats(tiny / tiny.sum()).round(9).tolist()
    [0.25, 0.75]
    """

    __slots__ = ("values",)

    def __init__(self, values: Any) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    def __bool__(self) -> bool:
        return bool(self.values > -np.inf)

    def __getitem__(self, index: Any) -> "Logs":
        return Logs(self.values[index])

    def __mul__(self, other: "Logs") -> "Logs":
        return Logs(self.values + other.values)

    def __truediv__(self, other: "Logs") -> "Logs":
        return Logs(self.values - other.values)

    def __matmul__(self, other: "Logs") -> "Logs":
        if other.values.ndim == 1:
            return (self * other).sum(-1)
        if self.values.ndim == 1:
            return (self[:, None] * other).sum(0)
        return Logs(np.array([(Logs(row) @ other).values for row in self.values]))

    @property
    def T(self) -> "Logs":
        return Logs(self.values.T)

    def sum(self, axis: int = 0) -> "Logs":
        top = self.values.max(axis, keepdims=True)
        # A term that is e^700 times smaller than another adds nothing, and exp is slow on it.
        gaps = np.maximum(self.values - np.maximum(top, -1e300), -700)
        return Logs(np.log(np.exp(gaps).sum(axis)) + top.squeeze(axis))


def logs(values: ArrayLike) -> Any:
    with np.errstate(divide="ignore"):
        return Logs(np.log(values))


def floats(values: Any) -> NDArray[np.float64]:
    with np.errstate(under="ignore"):
        return np.asarray(np.exp(values.values) if isinstance(values, Logs) else values, float)


def stack(rows: Sequence[Any]) -> Any:
    """One array, of the rows' own kind."""
    return Logs(np.array([r.values for r in rows])) if isinstance(rows[0], Logs) else np.array(rows)


def ones_like(values: Any) -> Any:
    return Logs(np.zeros(len(values))) if isinstance(values, Logs) else values - values + 1

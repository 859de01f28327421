"""The arithmetic behind a continuous node's learned numbers, and behind a value's density."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from bncore.continuous.mixture import log_density
from bncore.learning.em import Fitted
from bncore.model.factor import row_of
from bncore.model.gaussian import Gaussian
from bncore.model.network import Network
from bncore.model.wide import UNBOUNDED


@dataclass(frozen=True)
class Group:
    """The cases behind one row of a continuous node."""

    cases: float
    total: float  # of their values
    squares: float  # of their distances from the mean
    divisor: float
    pooled: bool
    coefficients: int  # the intercept and the weights
    imagined: float  # cases that follow the row as it was

    @property
    def other_divisor(self) -> float:
        """That of the books that divide the other way; 0 if there is none."""
        if self.imagined:
            return 0
        return self.cases - self.coefficients if self.divisor == self.cases else self.cases


def group(fitted: Fitted, name: str, row: int) -> Group | None:
    """None for a node that was not learned."""
    if (found := fitted.estimates.get(name)) is None:
        return None
    numbers = (float(of[row]) for of in (found.cases, found.sums, found.squares, found.divisors))
    cases, total, squares, divisor = numbers
    pooled, coefficients = bool(found.pooled[row]), found.rows.shape[1] - 1
    return Group(cases, total, squares, divisor, pooled, coefficients, found.imagined)


@dataclass(frozen=True)
class Density:
    """Of a node's value, given all its parents."""

    name: str
    row: int
    at: float
    mean: float
    variance: float

    @property
    def value(self) -> Decimal:
        """A float could not hold an outlier's."""
        return UNBOUNDED.exp(Decimal(float(log_density(self.at, self.mean, self.variance))))

    @property
    def unscaled(self) -> Decimal:
        """Without the factor that makes the area 1."""
        return UNBOUNDED.multiply(self.value, Decimal(math.sqrt(2 * math.pi * self.variance)))


def density(network: Network, node: Gaussian, case: Mapping[str, str]) -> Density:
    row = row_of(network.variables_of(node.discrete_parents), case)
    mean = node.intercept[row] + sum(w[row] * float(case[p]) for p, w in node.weights.items())
    return Density(node.name, row, float(case[node.name]), float(mean), float(node.variance[row]))

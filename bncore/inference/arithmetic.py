"""Matrix products in floats that notice when they could underflow, and in wide floats."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bncore.model.wide import Wide, scaled

Floats = NDArray[np.float64]
_SAFE = 1e-150  # a product of two numbers between this and its inverse stays in range
_SAFE_BITS = 1000
_MATMUL_GAIN = 5  # multiplications for each cell; with more, it pays to move the cases first
_TOGETHER = 500  # small tables
_SMALL = 2_000  # cells; below this, the number of NumPy calls matters more than the arithmetic


def matmul(left: Floats, right: Floats) -> Floats:
    return left * right if left.shape[2] == 1 else left @ right


def row_product(left: Floats, right: Floats) -> Floats:
    """The same product with a last axis for cases, of length 1 in a table that all cases share.

    Most matrices are tiny, so the cases go last, where NumPy's inner loop runs along them.
    """
    (batches, rows, inners, _), (_, _, columns, cases) = left.shape, right.shape
    if inners == 1:
        return left * right
    if left.shape[3] == 1:
        made = left[..., 0] @ right.reshape(batches, inners, columns * cases)
        return made.reshape(batches, rows, columns, cases)
    if cases == 1:
        return right[:, None, :, :, 0].mT @ left
    if rows * inners * columns > _MATMUL_GAIN * (rows * inners + inners * columns + rows * columns):
        mine, theirs = (np.ascontiguousarray(np.moveaxis(table, 3, 0)) for table in (left, right))
        return np.ascontiguousarray(np.moveaxis(mine @ theirs, 0, 3))
    return np.asarray(np.einsum("brin,bicn->brcn", left, right))


class Watch:
    """Float products that raise `FloatingPointError` rather than lose a small number.

    The processor's own underflow flag will not do: a matrix product may run on other threads.
    """

    def __init__(self, leaves: Iterable[Floats]) -> None:
        self._unchecked = list(leaves)

    def product(self, left: Floats, right: Floats) -> Floats:
        result = left * right if left.shape[2] == 1 else left @ right
        if result.size < _SMALL:
            self._unchecked.append(result)  # to be checked together
            if len(self._unchecked) > _TOGETHER:
                self.check()
        else:
            _check(result)
        return result

    def add(self, cells: Floats) -> None:
        """Cells that were made elsewhere, each a sum of products of two watched numbers."""
        self._unchecked.append(cells)

    def check(self) -> None:
        """Call this before trusting a result."""
        if self._unchecked:
            _check(np.concatenate(self._unchecked, axis=None))
            self._unchecked.clear()


def _check(cells: Floats) -> None:
    if not cells.max(initial=0) < 1 / _SAFE or (
        cells.min(initial=1) < _SAFE and ((cells < _SAFE) & (cells > 0)).any()
    ):
        raise FloatingPointError


def wide_product(left: Wide, right: Wide) -> Wide:
    """The batched matrix product, with no cell lost however far apart the sizes are."""
    if left.shape[2] == 1:
        return left * right
    if left.size * right.shape[2] < _SMALL:
        return _term_by_term(left, right)
    (left_low, left_top), (right_low, right_top) = left.exponents(), right.exponents()
    if left_top - left_low + right_top - right_low < _SAFE_BITS:
        return scaled(matmul(left.floats(left_top), right.floats(right_top)), left_top + right_top)
    return wide_product_by_slices(left, right)


def wide_product_by_slices(left: Wide, right: Wide) -> Wide:
    """In slices, so that the terms take no more room than the tables already held.

    The tables may have a last axis for cases.
    """
    (rows, inners), columns = left.shape[1:3], right.shape[2]
    step = max(1, inners // (2 * min(rows, columns)))
    sums = (
        _term_by_term(left[:, :, at : at + step], right[:, at : at + step])
        for at in range(0, inners, step)
    )
    return sum(sums, next(sums))


def _term_by_term(left: Wide, right: Wide) -> Wide:
    return (left[:, :, :, None] * right[:, None]).sum(2)

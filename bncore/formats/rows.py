"""Rows as files hold them: rounded, and sometimes wrong."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bncore.errors import N_, Error
from bncore.formats.tokens import at

_RESCALED = 0.01 + 1e-9  # a row this close to 1 is rescaled
_UNNOTED = 1e-4 - 1e-12  # and one this close was only rounded; the model rescales it


def normalised(
    name: str, table: NDArray[np.float64], place: Callable[[int], tuple[int, str]]
) -> tuple[NDArray[np.float64], bool]:
    """The rows, rescaled where they are near enough to a distribution, and whether to say so.

    `place` gives a row's line and its label.
    """
    if not (table.min() >= 0 and table.max() < 1e300):  # a NaN fails both
        valid = (table >= 0) & (table < 1e300)
        row = int(valid.all(axis=1).argmin())
        value = table[row][~valid[row]][0]
        template = N_(
            "Row {row} of “{name}” holds {value:g}, which is not a probability. "
            "If it marks an unknown number, fill that in."
        )
    else:
        sums = table.sum(axis=1, keepdims=True)
        gaps = np.abs(sums - 1)
        row = int(gaps.argmax())
        if (gap := gaps[row, 0]) <= _UNNOTED:
            return table, False
        if gap <= _RESCALED:
            return np.where(gaps > _UNNOTED, table / sums, table), bool(gap > 1e-4 + 1e-12)
        value = sums[row, 0]
        template = N_("Row {row} of “{name}” sums to {value:.6g}. Make it sum to 1.")
    line, label = place(row)
    where = f"{row + 1} ({label})" if label else row + 1
    raise at(line, Error(template, row=where, name=name, value=value))

"""The number in one cell, which may be written as a calculation."""

import re
from collections.abc import Mapping
from fractions import Fraction

from bncore.errors import N_, Error
from bncore.model.numbers import parse_number, plain, rational
from bncore.toolkit.marking import calculation

Cells = Mapping[tuple[int, int], str]  # (row, column) → text
_OPERATOR = re.compile(r"[\d.,)%]\s*[-+*/^×xX·⋅(=≈–]|^[(=\[]")
_RANGE = 1e300


def cell_number(text: str, *, at_most_one: bool = False, signed: bool = False) -> Fraction:
    """`1,000` could be one or a thousand, so it is refused unless `at_most_one` settles it.

    >>> [str(cell_number(text)) for text in ["25%", "1-0.2", "=0.6*0.2", "(3+1)/(8+3)"]]
    ['1/4', '4/5', '3/25', '4/11']
    >>> cell_number("−70", signed=True)
    Fraction(-70, 1)
    """
    body = plain(text).removeprefix("=")
    sign = -1 if signed and body.startswith(("-", "–")) else 1
    try:
        return sign * parse_number(body[1:] if sign < 0 else body, at_most_one=at_most_one)
    except Error:
        if not _OPERATOR.search(body):
            raise
    value = calculation.read(body).value
    if value < 0 and not signed:
        raise Error(N_("“{text}” is negative. Use zero or more."), text=text)
    if value and not 1 / _RANGE <= abs(value) <= _RANGE:
        raise Error(N_("“{text}” is out of range. Stay between 1e-300 and 1e300."), text=text)
    return rational(float(value))


def cell_probability(text: str) -> Fraction:
    if (value := cell_number(text, at_most_one=True)) > 1:
        raise Error(
            N_("“{text}” is more than 1. A probability lies between 0 and 1; or add a % sign."),
            text=text,
        )
    return value


def is_number(text: str) -> bool:
    try:
        cell_number(text, at_most_one=True, signed=True)
    except Error:
        return False
    return True

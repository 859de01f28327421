"""The cells that a panel reports."""

from collections.abc import Mapping

from bncore.errors import Error
from bncore.model.numbers import parse_number, plain

Cells = Mapping[tuple[int, int], str]  # (row, column) → text


def is_number(text: str) -> bool:
    """A range such as 18-64 is a state's name, and no subtraction."""
    try:
        parse_number(text, at_most_one=True, signed=plain(text).startswith("-"))
    except Error:
        return False
    return True

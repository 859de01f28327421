"""What a name, a table and a network's size must satisfy, and the refusals that say so."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bncore import limits
from bncore.errors import N_, Error, TooLarge

Position = tuple[float, float]  # a box's centre in CSS pixels; y grows downwards
_Item = TypeVar("_Item")
_LARGEST_UTILITY = 1e300  # so that sums of utilities stay finite
_ROUNDING = 1e-13  # a row this close to 1 is left as typed
_TOLERANCE = 1e-4  # a row this close is rescaled


def check_name(name: object) -> None:
    if not isinstance(name, str):
        raise Error(N_("The name {name} is not text. Put it in quotes."), name=repr(name))
    if not name.strip():
        raise Error(N_("A name cannot be blank. Type at least one character."))
    if len(name) > limits.NAME_CHARACTERS:
        raise Error(
            N_("The name “{start}…” is too long. Use at most {limit} characters."),
            start=name[:20],
            limit=limits.NAME_CHARACTERS,
        )
    if not name.isascii() and any("\ud800" <= character <= "\udfff" for character in name):
        raise Error(N_("The name {name} holds a broken character. Retype it."), name=ascii(name))


def check_text(*texts: object) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise Error(N_("{value} is not text. Put it in quotes."), value=repr(text)[:40])


def check_type(value: object, wanted: type) -> None:
    """For an argument of a public function."""
    if not isinstance(value, wanted):
        template = N_("A {wanted} is needed here, and {value} was given.")
        raise Error(template, wanted=wanted.__name__, value=repr(value)[:40])


def check_seed(seed: int) -> None:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise Error(N_("The seed must be a whole number, zero or more."))


def listed(items: Iterable[_Item], wanted: type[_Item], *also: type) -> tuple[_Item, ...]:
    if not isinstance(items, Iterable):
        check_type(items, list)
    found, kinds = tuple(items), (wanted, *also)
    for item in found:
        if not isinstance(item, kinds):
            check_type(item, wanted)
    return found


def checked_names(
    name: str, states: Sequence[str], parents: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    check_name(name)
    for names in states, parents:
        if isinstance(names, str) or not isinstance(names, (list, tuple, Iterable)):
            raise Error(N_("Give the states and parents of “{name}” as lists of names."), name=name)
    parents = tuple(parents)
    for parent in parents:
        if not isinstance(parent, str):
            check_name(parent)
    return tuple(states), parents


def check_states(name: str, states: Sequence[str]) -> None:
    if not 1 <= len(states) <= limits.STATES:
        raise Error(
            N_("“{name}” would have {count:,} states. A node needs from 1 to {limit:,}."),
            name=name,
            count=len(states),
            limit=limits.STATES,
        )
    for state in states:
        check_name(state)
    if twice := repeated(states):
        raise Error(
            N_("“{name}” has the state “{state}” twice. Give each state its own name."),
            name=name,
            state=twice[0],
        )


def check_table_size(name: str, cells: int) -> None:
    """Call this before a table is made."""
    if cells > limits.TABLE_CELLS:
        raise TooLarge(
            N_(
                "The table of “{name}” would hold {cells} numbers, and the limit is {limit:,}. "
                "Give it fewer parents or states."
            ),
            name=name,
            cells=magnitude(cells),
            limit=limits.TABLE_CELLS,
        )


def check_size(nodes: int, cells: int) -> None:
    if nodes > limits.NODES or cells > limits.NETWORK_CELLS:
        raise TooLarge(
            N_(
                "The network would have {nodes:,} nodes and {cells} numbers. The limits are "
                "{most_nodes:,} and {most_cells:,}. Use a smaller part of it."
            ),
            nodes=nodes,
            cells=magnitude(cells),
            most_nodes=limits.NODES,
            most_cells=limits.NETWORK_CELLS,
        )


def magnitude(count: int) -> str:
    """A count of any size in a few characters.

    >>> magnitude(1234567), magnitude(2**5000)
    ('1,234,567', '1.4e1505')
    """
    if count < 10**12:
        return f"{count:,}"
    power, rest = divmod(math.log10(count), 1)
    return f"{min(10**rest, 9.9):.1f}e{power:.0f}"


def repeated(names: Sequence[str]) -> list[str]:
    if len(set(names)) == len(names):
        return []
    return [name for name, count in Counter(names).items() if count > 1]


def checked_position(name: str, position: Position | None) -> Position | None:
    if position is None:
        return None
    try:
        fits = len(position) == 2 and all(abs(coordinate) < 1e7 for coordinate in position)
    except TypeError:
        fits = False
    if not fits:
        raise Error(N_("The position of “{name}” must be two numbers below 1e7."), name=name)
    return float(position[0]) + 0.0, float(position[1]) + 0.0


def _floats(values: object) -> NDArray[np.float64]:
    """A NaN stands for anything that is not numbers."""
    try:
        return np.array(values, dtype=np.float64, order="C") + 0.0
    except (TypeError, ValueError, OverflowError):
        return np.array([math.nan])


def checked_cuts(
    name: str, width: int, cuts: Sequence[float], bins: Sequence[int]
) -> tuple[tuple[float, ...], tuple[int, ...]]:
    if isinstance(cuts, (tuple, list)) and not cuts:
        return (), ()
    points = tuple(_floats(cuts).ravel().tolist())
    in_order = list(range(len(points) + 1))
    places = _floats(bins).ravel().tolist() or in_order
    rising = all(a < b for a, b in pairwise([-math.inf, *points, math.inf]))
    if not (rising and len(places) == len(in_order) and set(places) <= set(range(-1, width))):
        template = N_(
            "The cuts of “{name}” must be rising numbers, with a state for each interval."
        )
        raise Error(template, name=name)
    return points, () if places == in_order else tuple(map(int, places))


def checked_utilities(name: str, table: ArrayLike | None) -> NDArray[np.float64]:
    column = _floats(table).reshape(-1, 1)
    if not (column.size and np.abs(column).max() <= _LARGEST_UTILITY):  # a NaN fails
        template = N_("Each utility of “{name}” must be a number between -1e300 and 1e300.")
        raise Error(template, name=name)
    column.flags.writeable = False
    return column


def extremes(values: NDArray[np.float64]) -> tuple[float, float]:
    """The least and the greatest, or NaNs. On a small table, `min` and `max` are much slower."""
    return values.item(values.argmin()), values.item(values.argmax())


def checked_table(name: str, width: int, table: ArrayLike | None) -> NDArray[np.float64]:
    try:
        given = np.array(table, dtype=np.float64, order="C")
        fits = table is not None and given.size > 0 and (given.ndim < 2 or given.shape[-1] == width)
        rows = given.reshape(-1, width)
    except (TypeError, ValueError, OverflowError):
        fits = False
    if not fits:
        raise Error(
            N_("Each row in the table of “{name}” needs {width} numbers, one for each state."),
            name=name,
            width=width,
        )
    least, most = extremes(rows)
    if not (least >= 0 and most <= 1 + _TOLERANCE):  # a NaN fails both
        row = int(np.argmin(((rows >= 0) & (rows <= 1 + _TOLERANCE)).all(axis=1)))
        raise Error(
            N_("Row {row} of “{name}” holds a number that is not between 0 and 1. Correct it."),
            name=name,
            row=row + 1,
        )
    sums = np.add.reduce(rows, axis=1, keepdims=True)
    low, high = extremes(sums)
    if max(1 - low, high - 1) > _ROUNDING:
        gaps = np.abs(sums - 1)
        if gaps.item(row := int(gaps.argmax())) > _TOLERANCE:
            raise Error(
                N_("Row {row} of “{name}” sums to {total:.6g}. It must sum to 1."),
                name=name,
                row=row + 1,
                total=sums.item(row),
            )
        np.divide(rows, sums, out=rows, where=gaps > _ROUNDING)
    if not least:
        rows += 0.0  # turns -0.0 into 0.0, so that equal tables have equal bytes
    rows.setflags(write=False)
    return rows


class TextError(Error):
    """`line` and `column` count from 1."""

    line: int
    column: int


def at_place(text: str, index: int, error: Error) -> TextError:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    found = text[index : index + 20].partition("\n")[0].strip()
    if found:
        template = N_("Line {line}, column {column}, at “{found}”: {cause}")
    else:
        template = N_("At the end of line {line}: {cause}")
    placed = TextError(template, line=line, column=column, found=found, cause=error.message)
    placed.line, placed.column = line, column
    return placed

"""What the Joint table page has open, and the edits that its tables make."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import numpy as np

from bncore import limits
from bncore.errors import N_, Error
from bncore.model.checks import check_name, check_states
from bncore.model.factor import Variable
from bncore.model.numbers import parse_number, rational
from bncore.topics.joint import events, phrasing
from bncore.topics.joint.joint import Joint, check_size
from bncore.topics.joint.propositions import Each, Is, Query

_DENTIST_CELLS = 8
_COLUMNS = 4  # of the table as it is laid out, unless its last variable alone has more states


@dataclass(frozen=True)
class OwnTable:
    """A draft: its cells need not sum to 1."""

    cells: tuple[float, ...] = ()
    variables: tuple[Variable, ...] = ()  # none: the dentist's, in the reader's language

    def __post_init__(self) -> None:
        check_size(self.variables)
        names = [variable.name for variable in self.variables]
        for place, variable in enumerate(self.variables):
            check_name(variable.name)
            check_states(variable.name, variable.states)
            if variable.name in names[:place]:
                raise Error(N_("The name “{name}” is in use. Choose another."), name=variable.name)
        size = math.prod(_shape(self.variables)) if self.variables else _DENTIST_CELLS
        if len(self.cells) != size or not all(0 <= cell <= 1e300 for cell in self.cells):
            raise Error(N_("The joint table needs {size} numbers, each zero or more."), size=size)


@dataclass(frozen=True)
class JointScene:
    source: Literal["dentist", "network", "own"] = "dentist"
    own: OwnTable | None = None  # kept while another table is shown
    task: Literal["ask", "reduce"] = "ask"
    question: str | None = None  # None: the table's opening question
    typed_for: tuple[Variable, ...] = ()  # the variables that the question was written about
    fates: dict[str, str] = field(default_factory=dict)  # a state to condition on; "" sums out

    def __post_init__(self) -> None:
        check_size(self.typed_for)
        events.check_length(self.question or "")
        if len(self.fates) > limits.JOINT_VARIABLES or (self.source == "own" and not self.own):
            raise Error(N_("The saved joint table is not complete. Start from the dentist table."))


def _shape(variables: Sequence[Variable]) -> list[int]:
    return [len(variable.states) for variable in variables]


def question_for(scene: JointScene, variables: tuple[Variable, ...]) -> str:
    """The question as typed. It follows a change of language or names, but not of network."""
    if scene.question is not None:
        if scene.typed_for == variables:
            return scene.question
        with suppress(Error):
            if scene.source != "network" and _shape(scene.typed_for) == _shape(variables):
                return phrasing.question(events.parse(scene.question, scene.typed_for), variables)
            events.parse(scene.question, variables)
            return scene.question
    given = [Is(1, 0)] if scene.source != "network" else [Is(len(variables) - 1, 0)]
    return phrasing.question(Query((Each(0),), tuple(given[: len(variables) - 1])), variables)


def row_axes(variables: Sequence[Variable]) -> int:
    """How many of the first variables name the rows. The others name the columns."""
    shape = _shape(variables)
    fitting = (split for split in range(1, len(shape)) if math.prod(shape[split:]) <= _COLUMNS)
    return next(fitting, len(shape) - 1)


def edited(joint: Joint, cells: Mapping[tuple[int, int], str]) -> Joint:
    width = math.prod(_shape(joint.variables)[row_axes(joint.variables) :])
    values, height = list(joint.cells), len(joint.cells) // width
    for (row, column), text in cells.items():
        if not (0 <= row < height and 0 <= column < width):
            raise Error(
                N_("The pasted block does not fit in {rows} rows and {columns} columns. Trim it."),
                rows=height,
                columns=width,
            )
        values[row * width + column] = parse_number(text)
    return Joint(joint.variables, tuple(values))


def blank(states: tuple[str, str]) -> OwnTable:
    return OwnTable((0.25,) * 4, (Variable("A", states), Variable("B", states)))


def stored(joint: Joint, dentist: tuple[Variable, ...]) -> OwnTable:
    variables = () if joint.variables == dentist else joint.variables
    return OwnTable(tuple(map(float, joint.cells)), variables)


def restored(own: OwnTable, dentist: tuple[Variable, ...]) -> Joint:
    return Joint(own.variables or dentist, tuple(map(rational, own.cells)))


def with_variable(joint: Joint, variable: Variable) -> Joint:
    """A new last variable, whose states share each cell equally."""
    check_size([*joint.variables, variable])
    cells = (cell / len(variable.states) for cell in joint.cells for _state in variable.states)
    return Joint((*joint.variables, variable), tuple(cells))


def without_variable(joint: Joint, axis: int) -> Joint:
    cells = np.array(joint.cells, dtype=object).reshape(_shape(joint.variables)).sum(axis)
    return Joint(joint.variables[:axis] + joint.variables[axis + 1 :], tuple(cells.ravel()))


def redefined(joint: Joint, axis: int, variable: Variable) -> Joint:
    """A kept state keeps its cells, as does one renamed in place. A new state starts at 0."""
    variables = (*joint.variables[:axis], variable, *joint.variables[axis + 1 :])
    check_states(variable.name, variable.states)
    check_size(variables)
    old = joint.variables[axis].states
    renamed = {place: place for place, state in enumerate(old) if state not in variable.states}
    sources = [
        old.index(state) if state in old else renamed.get(place, len(old))
        for place, state in enumerate(variable.states)
    ]
    cells = np.array(joint.cells, dtype=object).reshape(_shape(joint.variables))
    padded = np.insert(cells, len(old), 0, axis)
    return Joint(variables, tuple(map(Fraction, padded.take(sources, axis).ravel())))

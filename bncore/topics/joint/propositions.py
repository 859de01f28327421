"""Events and questions about a joint table. Variables and states are named by their places."""

from collections.abc import Sequence
from dataclasses import dataclass

from bncore.model.factor import Variable

_TRUE = {"true", "t", "yes", "y", "1", "on", "present", "是", "真", "有"}
_FALSE = {"false", "f", "no", "n", "0", "off", "absent", "否", "假", "无", "没有"}


@dataclass(frozen=True)
class Is:
    axis: int
    state: int


@dataclass(frozen=True)
class Not:
    part: "Event"


@dataclass(frozen=True)
class And:
    parts: tuple["Event", ...] = ()


@dataclass(frozen=True)
class Or:
    parts: tuple["Event", ...]


@dataclass(frozen=True)
class Each:
    """A whole variable, which stands for each of its states in turn."""

    axis: int


Event = Is | Not | And | Or | Each


@dataclass(frozen=True)
class Query:
    """P(asked | given). Each side is a conjunction, and `Each` stands only directly in it."""

    asked: tuple[Event, ...]
    given: tuple[Event, ...] = ()


def holds(event: Event, cell: Sequence[int]) -> bool:
    match event:
        case Is(axis, state):
            return cell[axis] == state
        case Not(part):
            return not holds(part, cell)
        case And(parts):
            return all(holds(part, cell) for part in parts)
        case Or(parts):
            return any(holds(part, cell) for part in parts)
        case Each():
            return True


def whole_axes(side: Sequence[Event]) -> list[int]:
    return [part.axis for part in side if isinstance(part, Each)]


def yes_or_no(variable: Variable, word: str) -> int | None:
    """The state of a yes-or-no variable that a word such as T or no stands for."""
    true, word = true_state(variable), word.casefold()
    if true is None or word not in _TRUE | _FALSE:
        return None
    return true if word in _TRUE else 1 - true


def true_state(variable: Variable) -> int | None:
    """Which state means "true", if the variable is a yes-or-no one."""
    words = [state.casefold() for state in variable.states]
    if len(words) == 2 and _TRUE & set(words) and _FALSE & set(words):
        return int(words[1] in _TRUE)
    return None

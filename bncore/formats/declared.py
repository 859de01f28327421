"""The nodes that a file has declared so far, before their tables are read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bncore.errors import N_, Error, some
from bncore.formats.tokens import at, check_items, excerpt
from bncore.model.checks import Position, check_name, check_size, check_states
from bncore.model.node import UTILITY_STATES, Kind


@dataclass(frozen=True)
class _Declared:
    line: int
    states: tuple[str, ...]
    position: Position | None
    label: str
    description: str
    kind: Kind
    kept: Mapping[str, str]


class Declarations:
    def __init__(self) -> None:
        self._declared: dict[str, _Declared] = {}
        self._entries = 0  # states and arcs, of which a few bytes can declare very many

    def __contains__(self, name: str) -> bool:
        return name in self._declared

    def declare(
        self,
        line: int,
        name: str,
        states: Sequence[str],
        *,
        position: Sequence[float] = (),
        label: str = "",
        description: str = "",
        kind: Kind = "chance",
        kept: Mapping[str, str] | None = None,
    ) -> None:
        """Add a node. `kept` has the properties that `extras` left in the file for it."""
        states = UTILITY_STATES if kind == "utility" else states
        try:
            check_name(name)
            check_states(name, states)
            check_size(len(self._declared) + 1, 0)
            if name in self:
                raise Error(N_("The node “{name}” is declared twice. Remove one."), name=name)
        except Error as error:
            raise at(line, error) from None
        self._entries += len(states)
        check_items(line, self._entries)
        placed = len(position) == 2 and all(abs(value) < 1e7 for value in position)
        centre = (position[0], position[1]) if placed else None
        self._declared[name] = _Declared(
            line, tuple(states), centre, label, description, kind, kept or {}
        )

    def states(self, name: str) -> tuple[str, ...]:
        return self._declared[name].states

    def kind(self, name: str) -> Kind:
        return self._declared[name].kind

    def row_label(self, parents: Sequence[str], row: int) -> str:
        labels = []
        for parent in reversed(parents):
            row, index = divmod(row, len(self.states(parent)))
            labels.append(f"{parent} = {self.states(parent)[index]}")
        return ", ".join(some(reversed(labels)))

    def unknown_state(self, name: str, owner: str, state: str) -> Error:
        return Error(
            N_("The table of “{name}” uses “{state}”, but the states of “{owner}” are: {states}."),
            name=name,
            owner=owner,
            state=excerpt(state),
            states=some(self.states(owner)),
        )

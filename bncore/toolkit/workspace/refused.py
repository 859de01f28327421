"""Typed text that could not be applied. It stays in its box, marked, until it is mended."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bncore import limits
from bncore.errors import Error
from bncore.toolkit.documents.i18n import LANGUAGES, language, say, speaking


@dataclass(frozen=True)
class Refused:
    page: str
    box: str  # the key of its widget or panel
    text: str
    row: int = 0
    column: int = 0
    reasons: Mapping[str, str] = field(default_factory=dict)  # by language

    @property
    def place(self) -> tuple[str, str, int, int]:
        return self.page, self.box, self.row, self.column

    @property
    def reason(self) -> str:
        return self.reasons.get(language.get(), "")


def reasons(error: Error) -> dict[str, str]:
    found = {}
    for code in LANGUAGES:
        with speaking(code):
            found[code] = say(error)
    return found


def without(
    entries: Iterable[Refused], places: Iterable[tuple[str, str, int, int]]
) -> tuple[Refused, ...]:
    gone = set(places)
    return tuple(entry for entry in entries if entry.place not in gone)


def with_entry(entries: Iterable[Refused], entry: Refused) -> tuple[Refused, ...]:
    return (*without(entries, [entry.place]), entry)[-limits.TYPED_ENTRIES :]

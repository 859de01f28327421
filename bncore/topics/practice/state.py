"""The open exercise, and what has been entered for it."""

from dataclasses import dataclass, field, replace

from bncore import limits
from bncore.errors import N_, Error
from bncore.toolkit.marking import exercises

_ENTRIES = 24  # no exercise has more boxes and switches, nor a question more choices
_KEY_CHARACTERS = 24
_TEXT_CHARACTERS = 5 * limits.CALCULATION_CHARACTERS  # too long an answer stays, to be shortened


@dataclass(frozen=True)
class Attempt:
    """What has been entered for one exercise, by the key of each control."""

    level: int = 1
    seed: int = 1
    texts: dict[str, str] = field(default_factory=dict)
    picks: dict[str, tuple[int, ...]] = field(default_factory=dict)  # places among the choices
    shown: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(len(text) > _TEXT_CHARACTERS for text in self.texts.values()):
            raise Error(
                N_("An answer has at most {limit} characters. Work out a part of it first."),
                limit=limits.CALCULATION_CHARACTERS,
            )
        keys = [*self.texts, *self.picks, *self.shown]
        if any(len(entries) > _ENTRIES for entries in (keys, *self.picks.values())) or any(
            len(key) > _KEY_CHARACTERS for key in keys
        ):
            raise Error(N_("The answers of the Practice page are out of range."))


@dataclass(frozen=True)
class PracticeScene:
    kind: str = "bayes-rule"
    level: int = 1
    seed: int = 1
    attempts: dict[str, Attempt] = field(default_factory=dict)  # the latest of each kind

    def __post_init__(self) -> None:
        exercises.check(self.level, self.seed)
        for attempt in self.attempts.values():
            exercises.check(attempt.level, attempt.seed)

    @property
    def exercise(self) -> tuple[str, int, int]:
        return self.kind, self.level, self.seed

    @property
    def attempt(self) -> Attempt:
        """At the open exercise."""
        found = self.attempts.get(self.kind)
        if found and (found.level, found.seed) == (self.level, self.seed):
            return found
        return Attempt(self.level, self.seed)


def entered(scene: PracticeScene, key: str, value: str | bool | tuple[int, ...]) -> PracticeScene:
    attempt = scene.attempt
    if isinstance(value, str):
        attempt = replace(attempt, texts=attempt.texts | {key: value})
    elif isinstance(value, bool):
        attempt = replace(attempt, shown=attempt.shown | {key: value})
    else:
        attempt = replace(attempt, picks=attempt.picks | {key: value})
    return replace(scene, attempts=scene.attempts | {scene.kind: attempt})

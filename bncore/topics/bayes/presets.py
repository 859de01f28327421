"""The built-in problems for Bayes' rule. Links name them, so their numbers must never change."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files

from bncore.topics.bayes.rule import Observation, Puzzle

_DATA = json.loads(files(__package__).joinpath("presets.json").read_text(encoding="utf-8"))
NAMES: tuple[str, ...] = tuple(_DATA)


@dataclass(frozen=True)
class Preset:
    puzzle: Puzzle
    asked: int
    sequel: Observation  # offered as a second observation


def get(name: str, language: str = "en") -> Preset:
    data = _DATA[name]
    first, sequel = map(
        Observation, data["observations"][language], map(tuple, data["likelihoods"])
    )
    puzzle = Puzzle(tuple(data["hypotheses"][language]), tuple(data["priors"]), (first,))
    return Preset(puzzle, data["asked"], sequel)


def origin(puzzle: Puzzle) -> str | None:
    """The preset whose hypotheses the puzzle still has, in any language."""
    names = list(puzzle.hypotheses)
    return next((name for name in NAMES if names in _DATA[name]["hypotheses"].values()), None)


def translated(puzzle: Puzzle, language: str) -> Puzzle:
    """A preset with changed numbers still shows its built-in names in the reader's language."""
    if (name := origin(puzzle)) is None:
        return puzzle
    puzzle = replace(puzzle, hypotheses=tuple(_DATA[name]["hypotheses"][language]))
    words, names = _DATA[name]["observations"], [seen.name for seen in puzzle.observations]
    if not any(names == known[: len(names)] for known in words.values()):
        return puzzle
    likelihoods = [seen.likelihoods for seen in puzzle.observations]
    return replace(puzzle, observations=tuple(map(Observation, words[language], likelihoods)))

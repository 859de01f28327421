"""Opening another exercise. What was entered for this one is kept."""

import secrets
from dataclasses import replace
from typing import Any

from bncore.toolkit.widgets import state
from bncore.topics.practice.topic import PRACTICE

_FRESH_SEEDS = 10**6  # short enough to read out


def fresh_seed() -> int:
    return secrets.randbelow(_FRESH_SEEDS)


def exercise(**fields: Any) -> None:
    state.open_part(PRACTICE, replace(state.part(PRACTICE), **fields))

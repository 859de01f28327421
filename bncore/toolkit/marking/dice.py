"""Seeded draws that stay the same for good, because links and sheets store only the seed.

`random()` is the one method whose results Python promises to keep from version to version.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def some(self, choices: Sequence[T], count: int) -> list[T]:
        """So many different ones, in any order."""
        left = list(choices)
        return [left.pop(self.below(len(left))) for _ in range(count)]

"""A short symbol for each node, so that formulas fit on a line."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_LONGEST = 5


def _candidates(name: str) -> list[str]:
    """Shortest first. Each starts with a letter, so none reads as a number."""
    words = _WORD.findall(name)
    if not words or not words[0][0].isalpha():
        words.insert(0, "X")
    whole = "".join(words)
    if whole[0].isascii():
        whole = whole[0].upper() + whole[1:]
    initials = whole[0] + "".join(word if word.isdigit() else word[0] for word in words[1:])
    if len(whole) <= (2 if whole.isascii() else 4):  # one Chinese character is no initial
        return [whole] * 6
    found = [whole[0], initials if words[1:] else whole[:2], whole[:2], whole[:3], whole[:4], whole]
    return [symbol if len(symbol) <= _LONGEST else whole[:_LONGEST] for symbol in found]


def _numbered(initial: str) -> Iterator[str]:
    return (f"{initial}{number}" for number in itertools.count(1))


@lru_cache(maxsize=8)
def symbols(names: tuple[str, ...]) -> Mapping[str, str]:
    """No two differ only in case, and none is the name of another node.

    >>> list(symbols(("Alarm", "Smoker", "Sprinkler", "Rain 1", "Rain 2", "警报器")).values())
    ['A', 'Sm', 'Sp', 'R1', 'R2', '警报器']
    """
    candidates = {name: _candidates(name) for name in names}
    found: dict[str, str] = {}
    owners = {name.casefold(): name for name in names}
    for choices in zip(*candidates.values(), strict=True):
        wanted = {n: symbol for n, symbol in zip(names, choices, strict=True) if n not in found}
        rivals = Counter(symbol.casefold() for symbol in wanted.values())
        for name, symbol in wanted.items():
            if (
                rivals[symbol.casefold()] == 1
                and owners.setdefault(symbol.casefold(), name) == name
            ):
                found[name] = symbol
    counters: dict[str, Iterator[str]] = {}
    for name in (name for name in names if name not in found):
        initial = candidates[name][0][0]
        counter = counters.setdefault(initial.casefold(), _numbered(initial))
        found[name] = next(symbol for symbol in counter if symbol.casefold() not in owners)
    return {name: found[name] for name in names}

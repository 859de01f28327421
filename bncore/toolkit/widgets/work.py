"""The former spelling of `cache.cached` and `jobs.page`, for the callers that still use it."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from bncore.toolkit.widgets import cache, jobs

T = TypeVar("T")
light = jobs.page


def cached(key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
    return cache.cached(key, make)


def heavy(needed: bool = True) -> AbstractContextManager[None]:
    return nullcontext()

"""Plotly looks for pandas in `sys.modules`, where another visitor's thread may have half of it."""

import sys
from collections import ChainMap
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from _plotly_utils import optional_imports


class _WholeModules(ChainMap[str, Any]):
    def get(self, name: str, default: Any = None) -> Any:
        """Importing a module waits for the thread that has begun to."""
        return import_module(name) if sys.modules.get(name) else default


def make_plotly_wait() -> None:
    optional_imports.sys = SimpleNamespace(**vars(sys) | {"modules": _WholeModules(sys.modules)})

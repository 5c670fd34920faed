"""Pegboard: an nbgrader course that teaches Python through games.

The public surface is the `pegboard` command and the names that a notebook reaches
through `import pegboard` (docs/authors.md). Every module below this one is private.
"""

from importlib import import_module
from typing import Any

from . import kit

_FOR_HIDDEN_TESTS = {"mark": ".marking.marks", "level": ".marking.marks"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a process that runs student code never holds `marking`.
    if name in kit.EXPORTS:
        return getattr(import_module(f".kit.{kit.EXPORTS[name]}", __name__), name)
    if name in _FOR_HIDDEN_TESTS:
        return getattr(import_module(_FOR_HIDDEN_TESTS[name], __name__), name)
    if name == "marking":
        return import_module(".marking", __name__)
    raise AttributeError(f"module 'pegboard' has no attribute {name!r}")

"""For hidden tests only, and never released: the scorer, the cases and the known mistakes.

A hidden cell reaches the cases of its assignment as `pegboard.marking.ASSIGNMENT`.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    try:
        return import_module(f".{name}", __name__)
    except ModuleNotFoundError as error:
        raise AttributeError(name) from error

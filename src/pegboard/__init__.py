"""Pegboard: an nbgrader course that teaches Python through games.

The public surface is the `pegboard` command, `pegboard.config.configure`, and the names in
`__init__.pyi`. Every other module is private.
"""

from importlib import import_module
from typing import Any

from .course.games import games as _games
from .exports import home_of


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a process that runs student code never holds `marking`.
    if name == "marking":
        return import_module(".marking", __name__)
    if name != "games" and not home_of(name):
        raise AttributeError(f"module 'pegboard' has no attribute {name!r}")
    module, attribute = home_of(name) or ("games", "")
    if module.startswith("games"):
        _games()
    found = import_module(f".{module}", __name__)
    return getattr(found, attribute) if attribute else found

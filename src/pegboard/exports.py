"""Tells in which module each public name lives."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .old_names import OLD_NAMES

_STUB = Path(__file__).with_name("__init__.pyi").read_text(encoding="utf-8")
PUBLIC = {name: module for module, name in re.findall(r"(?m)^from \.(\S+) import (\w+)", _STUB)}


def home_of(name: str) -> tuple[str, str] | None:
    """Return the module of `pegboard.NAME`, below `pegboard`, and its name there."""
    if name in PUBLIC:
        return PUBLIC[name], name
    module, _, attribute = OLD_NAMES.get(name, "").partition(":")
    return (f"games.{module}", attribute) if module else None


def kit_with(**replacements: Any) -> ModuleType:
    """Return a new `pegboard` for a test cell, in which only these names differ."""
    kit = ModuleType("pegboard")
    vars(kit).update(replacements, __getattr__=sys.modules["pegboard"].__getattr__)
    return kit

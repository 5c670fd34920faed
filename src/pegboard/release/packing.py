"""Packs the kit and a game's released files into one line of text, and unpacks them again.

In a student's notebook the package is named `_pegboard`, so that it never mixes with an installed
Pegboard. `loader.py` is the code that imports it there.
"""

from __future__ import annotations

import ast
import base64
import json
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import pegboard

from ..course.games import RELEASED, is_released, path_of
from ..support.errors import PegboardError

PACKAGE = "_pegboard"
_KIT = Path(__file__).parents[1] / "kit"
_PACKED = re.compile(r'^pegboard = _load_pegboard\("([A-Za-z0-9+/=]+)"\)', re.MULTILINE)

Sources = dict[str, str]  # the code of each module, by its full name


def pack(sources: Sources) -> str:
    """Return the line of the set-up cell that holds these modules, and loads them."""
    compressed = zlib.compress(json.dumps(sources).encode(), level=9)
    return f'pegboard = _load_pegboard("{base64.b64encode(compressed).decode()}")'


def unpack(cell_source: str) -> Sources:
    """Return the modules that are packed in a cell. Any cell but the set-up cell has none."""
    match = _PACKED.search(cell_source)
    if not match:
        return {}
    return dict(json.loads(zlib.decompress(base64.b64decode(match[1]))))


def readable_text(cell_source: str) -> str:
    """Return all that a student can read in a cell, with the packed modules written out."""
    return "\n".join([_PACKED.sub("", cell_source), *unpack(cell_source).values()])


def kit_sources() -> Sources:
    """Return every module of the kit, unchanged."""
    sources = {}
    for path in sorted(_KIT.rglob("*.py"), key=Path.as_posix):
        parts = path.relative_to(_KIT.parent).with_suffix("").parts
        name = ".".join([PACKAGE, *parts]).removesuffix(".__init__")
        sources[name] = path.read_text(encoding="utf-8")
    return sources


def game_sources(modules: Iterable[str], course_root: Path) -> Sources:
    """Return these modules of `games/`, and all that they import. Refuse a hidden one."""
    sources: Sources = {}
    waiting = [(module, "the notebook") for module in modules]
    while waiting:
        module, used_by = waiting.pop(0)
        name, path = f"{PACKAGE}.{module}", path_of(module, course_root)
        if name in sources or path is None:
            continue
        if not is_released(module):
            raise _refusal(used_by, module)
        code = "" if path.is_dir() else path.read_text(encoding="utf-8-sig")
        refuse_hidden_names(code, module)
        sources[name] = _with_package_renamed(code)
        for needed in _needed_by(module, code):
            waiting.append((needed, module))
    return dict(sorted(sources.items()))


def refuse_hidden_names(code: str, used_by: str) -> None:
    """Raise if code that students get uses a name that only hidden tests have."""
    code = re.sub(r"(?m)(^|\s)#.*", "", code)  # a comment may mention one
    names = re.findall(r"\bpegboard\.(\w+)", code)
    for imported in re.findall(r"from pegboard import (\([^)]*\)|.*)", code):
        names += re.findall(r"\w+", imported)
    for name in names:
        if name in pegboard.HIDDEN_NAMES:
            raise _refusal(used_by, f"pegboard.{name}")


def _refusal(used_by: str, hidden: str) -> PegboardError:
    return PegboardError(
        f"{used_by} uses {hidden}, which students must not get. Of a game, only"
        f" {', '.join(RELEASED)} are released, and hidden cases belong in hidden tests"
    )


def _needed_by(module: str, code: str) -> list[str]:
    """Return a module's package, and each name in its relative imports that may be a module."""
    parts = module.split(".")
    needed = [".".join(parts[:-1])] if len(parts) > 1 else []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = parts[: -node.level]
            if node.module:
                base.append(node.module)
            needed.append(".".join(base))
            for alias in node.names:
                needed.append(".".join([*base, alias.name]))
    return [name for name in needed if name.partition(".")[0] == "games"]


def _with_package_renamed(code: str) -> str:
    """Make a game's file import the kit under the name that it has in a notebook."""
    code = re.sub(r"(?m)^([ \t]*)from pegboard\b", rf"\1from {PACKAGE}", code)
    code = re.sub(r"(?m)^([ \t]*)import pegboard as\b", rf"\1import {PACKAGE} as", code)
    return re.sub(r"(?m)^([ \t]*)import pegboard\b(?!\.)", rf"\1import {PACKAGE} as pegboard", code)

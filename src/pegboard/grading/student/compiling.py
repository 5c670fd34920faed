"""Turns a cell into code, a statement at a time. A forked process inherits what is compiled."""

from __future__ import annotations

import ast
import linecache
import warnings
from functools import lru_cache
from types import CodeType

from ...pycode import calls_kit, parse


def parsed(source: str) -> tuple[ast.Module, str]:
    """Return a cell's tree, and a file name under which tracebacks find its lines."""
    tree, python = parse(source)
    filename = f"<cell {hash(source):x}>"
    linecache.cache[filename] = (len(python), None, python.splitlines(True), filename)
    return tree, filename


@lru_cache(maxsize=256)
def compiled(source: str, given: bool) -> tuple[tuple[ast.stmt, CodeType], ...]:
    """Only a cell that is `given` by the instructor keeps its calls of the kit."""
    try:
        tree, filename = parsed(source)
        with warnings.catch_warnings(action="ignore"):
            return tuple(
                (node, compile(ast.Module([node], []), filename, "exec", dont_inherit=True))
                for node in tree.body
                if given or not calls_kit(node)
            )
    except RecursionError:
        raise SyntaxError("nested too deeply") from None

"""Compiles a cell one statement at a time. A forked process inherits the cached results."""

from __future__ import annotations
import __future__

import ast
import linecache
import warnings
from functools import lru_cache
from types import CodeType

from ...syntax.statements import calls_kit, tree_of

# As in IPython. Annotations are never looked up, which can only turn an error into none.
_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | __future__.annotations.compiler_flag


def parsed(python: str) -> tuple[ast.Module, str]:
    """Return a cell's tree, and a file name under which tracebacks find its lines."""
    tree, filename = tree_of(python), f"<cell {hash(python):x}>"
    linecache.cache[filename] = (len(python), None, python.splitlines(True), filename)
    return tree, filename


@lru_cache(maxsize=256)
def compiled(python: str, given: bool) -> tuple[tuple[ast.stmt, CodeType], ...]:
    """Return each statement of a cell with its compiled code.

    Calls of the kit, such as checks and boards, are left out. Only a `given` cell keeps those that
    set the kit up.
    """
    try:
        tree, filename = parsed(python)
        statements = []
        with warnings.catch_warnings(action="ignore"):
            for node in tree.body:
                if calls_kit(node) and not (given and _sets_up(node)):
                    continue
                code = compile(ast.Module([node], []), filename, "exec", _FLAGS, dont_inherit=True)
                statements.append((node, code))
    except RecursionError:
        raise SyntaxError("nested too deeply") from None
    return tuple(statements)


def _sets_up(node: ast.stmt) -> bool:
    """Tell a call that the tests need from one that only shows something, such as a board."""
    return not isinstance(node, ast.Expr) or ast.unparse(node).startswith("pegboard.protect(")

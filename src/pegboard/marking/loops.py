"""Tells whether a game's loop has a real condition."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator

from ..syntax.names import changed_in_place, names_bound, names_in, root_of

_Function = ast.FunctionDef | ast.Lambda
Loop = ast.While | ast.For


def outermost_loops(node: ast.AST) -> Iterator[Loop]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Loop):
            yield child
        elif not isinstance(child, _Function):
            yield from outermost_loops(child)


def fault_of(loop: Loop) -> str:
    if any(map(_breaks, loop.body)):
        return "Its loop is left by break."
    if isinstance(loop, ast.For):
        counts = isinstance(loop.iter, ast.Call) and ast.unparse(loop.iter.func).endswith(
            ("range", "count")
        )
        return "Its loop only counts, and is left by return." if counts else ""
    changing = names_bound([loop])[1] | changed_in_place(loop) | _handed_over(loop)
    if names_in(loop.test) & changing or any(type(n) is ast.Call for n in ast.walk(loop.test)):
        return ""
    return "The condition of its loop can never become False."


def _breaks(node: ast.AST) -> bool:
    return isinstance(node, ast.Break) or (
        not isinstance(node, Loop | _Function) and any(map(_breaks, ast.iter_child_nodes(node)))
    )


def _handed_over(loop: Loop) -> set[str]:
    """Return the names whose values a method, or a function of the student's, might change."""
    calls = [node for node in ast.walk(loop) if isinstance(node, ast.Call)]
    own = (call for call in calls if not hasattr(builtins, ast.unparse(call.func)))
    return {root_of(part) for call in own for part in (call.func, *call.args)}

"""Tells whether a game's loop has a real condition. `structure.py` picks the loop to look at."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator

from ..syntax.names import changed_in_place, names_bound, names_in, root_of

_Function = ast.FunctionDef | ast.Lambda
Loop = ast.While | ast.For


def outermost_loops(node: ast.AST) -> Iterator[Loop]:
    """Yield the loops in a function that are inside no other loop, and no inner function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Loop):
            yield child
        elif not isinstance(child, _Function):
            yield from outermost_loops(child)


def fault_of(loop: Loop) -> str:
    """Say why a loop does not end by its own condition, or return ''."""
    if any(_has_a_break(statement) for statement in loop.body):
        return "Its loop is left by break."
    if isinstance(loop, ast.For):
        return "Its loop only counts, and is left by return." if _only_counts(loop) else ""
    changing = names_bound([loop])[1] | changed_in_place(loop) | _handed_over(loop)
    condition_calls = any(isinstance(node, ast.Call) for node in ast.walk(loop.test))
    if condition_calls or names_in(loop.test) & changing:
        return ""
    return "The condition of its loop can never become False."


def _only_counts(loop: ast.For) -> bool:
    if not isinstance(loop.iter, ast.Call):
        return False
    return ast.unparse(loop.iter.func).endswith(("range", "count"))


def _has_a_break(node: ast.AST) -> bool:
    """Tell whether a statement can break out of the loop that it is in."""
    if isinstance(node, ast.Break):
        return True
    if isinstance(node, Loop | _Function):
        return False  # a break in there leaves another loop
    return any(_has_a_break(child) for child in ast.iter_child_nodes(node))


def _handed_over(loop: Loop) -> set[str]:
    """Return the names whose values a method, or a function of the student's, might change."""
    names = set()
    for node in ast.walk(loop):
        if isinstance(node, ast.Call) and not hasattr(builtins, ast.unparse(node.func)):
            names.add(root_of(node.func))
            names.update(root_of(argument) for argument in node.args)
    return names

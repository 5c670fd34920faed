"""Keeps an object that equals everything from passing a plain test such as `assert f(x) == y`."""

from __future__ import annotations

import ast
import io
import warnings
from contextlib import redirect_stderr, redirect_stdout
from types import WrapperDescriptorType
from typing import Any

CHECK_NAME = "_pegboard_checked_operand"
_MOST_ITEMS = 10_000
_CONTAINERS = (list, tuple, set, frozenset)
# No honest value equals both halves of a pair.
_DIFFERENT_PAIRS: list[tuple[Any, Any]] = [
    (object(), object()),
    (True, False),
    (-104_729, 7_919_000),
    (-104_729.5, 7_919_000.5),
    ("one text", "something else"),
    ([-104_729], ["one text", 1]),
    ((-104_729,), ("one text", 1)),
    ({-104_729}, {"one text", 1}),
    ({-104_729: 1}, {"one text": 1}),
]


def with_checked_operands(tree: ast.Module) -> ast.Module:
    """Pass each side of a comparison, and of a call such as `assertEqual`, through the check."""
    # An author who writes mock.ANY means it.
    for node in ast.walk(tree):
        if "ANY" in (getattr(node, "id", ""), getattr(node, "attr", "")):
            return tree
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare):
            node.left = _checked(node.left)
            node.comparators = [_checked(operand) for operand in node.comparators]
        elif isinstance(node, ast.Call) and "assert" in ast.unparse(node.func).lower():
            node.args = [_checked(argument) for argument in node.args]
    return ast.fix_missing_locations(tree)


def _checked(operand: ast.expr) -> ast.expr:
    """Wrap an expression in a call of `checked_operand`, unless it is a literal or starred."""
    if isinstance(operand, ast.Constant | ast.Starred):
        return operand
    return ast.copy_location(ast.Call(ast.Name(CHECK_NAME, ast.Load()), [operand], []), operand)


def checked_operand(value: Any) -> Any:
    """Return `value`, or fail the test if it, or an item in it, equals two different things."""
    waiting = [value]
    for item in waiting:  # the list grows while it is read
        has_built_in_equality = isinstance(type(item).__eq__, WrapperDescriptorType)
        if not has_built_in_equality and _equals_too_much(item):
            raise AssertionError("The result claims to be equal to two different values.")
        if len(waiting) < _MOST_ITEMS and isinstance(item, (*_CONTAINERS, dict)):
            waiting += item.values() if isinstance(item, dict) else item
    return value


def _equals_too_much(value: Any) -> bool:
    # These comparisons are ours, so what they print or warn of must not reach the test.
    quiet = io.StringIO()
    with warnings.catch_warnings(action="ignore"), redirect_stdout(quiet), redirect_stderr(quiet):
        return any(_equals(value, a) and _equals(value, b) for a, b in _DIFFERENT_PAIRS)


def _equals(value: Any, other: Any) -> bool:
    try:
        return bool(value == other)
    except Exception:
        return False

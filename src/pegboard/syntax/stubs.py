"""Tells a placeholder, such as `raise NotImplementedError()`, from code that somebody wrote."""

from __future__ import annotations

import ast
import re

from .names import names_in
from .statements import parse


def is_stub(source: str) -> bool:
    """Tell whether a cell, or one statement of it, holds nothing but placeholders and imports."""
    try:
        return all(map(_is_placeholder, parse(source)[0].body))
    except SyntaxError:
        return False


def keeps_the_placeholder(source: str) -> bool:
    """Tell whether a function still has the `raise NotImplementedError` that it came with."""
    return bool(re.search(r"^\s+raise NotImplementedError", source, re.MULTILINE))


def does_no_work(node: ast.stmt) -> bool:
    """Tell whether a function ends, or raises, before it has used any name but `print`.

    This is wider than `is_stub`: a student's `print("to do")` or `return 0` counts too.
    """
    if not isinstance(node, ast.FunctionDef):
        return False
    for statement in node.body:
        if isinstance(statement, ast.Raise):
            break
        if names_in(statement) - {"print"}:
            return False
    return True


def _is_placeholder(node: ast.stmt) -> bool:
    """Tell whether a statement does no work: `pass`, a docstring, `return None` and the like."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return all(map(_is_placeholder, node.body))
        case ast.Pass() | ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise():
            return "NotImplementedError" in ast.unparse(node)
        case ast.Return(value) | ast.Assign(_, value):
            return value is None or ast.unparse(value) in ("None", "...")
    return False

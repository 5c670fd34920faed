"""Tells a placeholder, such as `raise NotImplementedError()`, from code that somebody wrote."""

from __future__ import annotations

import ast

from .statements import parse


def is_stub(source: str) -> bool:
    """Tell whether a cell, or one statement of it, holds nothing but placeholders and imports."""
    try:
        return all(map(_is_placeholder, parse(source)[0].body))
    except SyntaxError:
        return False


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

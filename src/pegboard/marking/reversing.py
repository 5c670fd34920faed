"""Makes a twin of the solution, which goes through each set and dictionary backwards.

Where the twin's result differs, the solution's order is an accident. `accidents.py` draws the
conclusions. An order that the author has spelt out is kept: that of a dictionary with its items
written in the code, of `dict.fromkeys`, and of an `OrderedDict`.
"""

from __future__ import annotations

import ast
import copy
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ..syntax.statements import tree_of

# These go through what they are given, or show it, and change none of it.
_READERS = {"list", "tuple", "sorted", "reversed", "enumerate", "zip", "map", "filter", "iter"}
_READERS |= {"max", "min", "join", "extend", "print", "str", "repr", "format"}
_VIEWS = {"keys", "values", "items", "most_common"}


class _Backwards(set[Any]):
    """A set that gives its items in the opposite order to another."""

    def __init__(self, items: Any) -> None:
        super().__init__(items)
        self._order = list(items)[::-1]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._order)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self._order)) + "}" if self._order else "set()"


class _InWrittenOrder(dict[Any, Any]):
    """A dictionary whose order is meant."""


def twin_of(code: str, names: dict[str, Any], with_dictionaries: bool) -> dict[str, Any]:
    """Return a copy of the solution's `names`, with the functions of its `code` going backwards."""
    constants = {id(value) for value in names.values()}

    def backwards(value: Any) -> Any:
        if type(value) in (set, frozenset):
            return _Backwards(value)
        is_dictionary = type(value) in (dict, Counter, defaultdict)
        if not (with_dictionaries and is_dictionary) or id(value) in constants:
            return value
        turned = copy.copy(value)
        turned.clear()
        for key in reversed(value):
            turned[key] = value[key]
        return turned

    functions: list[ast.stmt] = []
    for node in tree_of(code).body:
        if isinstance(node, ast.FunctionDef):
            functions.append(_Rewriter().visit(node))
    twin = {**names, "_backwards": backwards, "_in_written_order": _InWrittenOrder}
    exec(compile(ast.fix_missing_locations(ast.Module(functions, [])), "<twin>", "exec"), twin)
    return twin


class _Rewriter(ast.NodeTransformer):
    """Puts `_backwards(...)` around whatever a function goes through."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _call("_backwards", node.iter)
            case ast.FormattedValue() | ast.Starred(ctx=ast.Load()):
                node.value = _call("_backwards", node.value)
            case ast.Dict([_, *_]) | ast.Call(ast.Attribute(attr="fromkeys")):
                return _call("_in_written_order", node)
            case ast.Call(ast.Attribute(attr=name) as method) if name in _VIEWS:
                method.value = _call("_backwards", method.value)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _READERS:
                for index, argument in enumerate(node.args):
                    if not isinstance(argument, ast.Starred):
                        node.args[index] = _call("_backwards", argument)
        return node


def _call(function: str, argument: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), [argument], [])

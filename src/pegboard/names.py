"""Small questions about a syntax tree, which the rules of structure share."""

from __future__ import annotations

import ast
from collections import Counter

_CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
_CHANGING_METHODS |= {"add", "discard", "update", "setdefault", "popitem"}


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def root_of(node: ast.AST) -> str:
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def changed_in_place(tree: ast.AST) -> set[str]:
    changed, aliases, assignments = set(), {}, Counter[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(target, method)) if method in _CHANGING_METHODS:
                changed.add(root_of(target))
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed.add(root_of(node))
            case ast.Assign([ast.Name(name)], value):
                assignments[name] += 1
                if isinstance(value, ast.Name):
                    aliases[name] = value.id
    return changed | {aliases[name] for name in changed & aliases.keys() if assignments[name] == 1}

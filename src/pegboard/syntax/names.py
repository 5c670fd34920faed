"""Tells which names a syntax tree sets, reads and changes."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
_CHANGING_METHODS |= {"add", "discard", "update", "setdefault", "popitem"}


@lru_cache(maxsize=64)
def nodes_in(tree: ast.AST) -> Sequence[ast.AST]:
    """Return what `ast.walk` yields, more quickly. It is kept, so the tree must never change."""
    found = [tree]
    for node in found:
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                found += [each for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST):
                found.append(value)
    return found


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in nodes_in(node) if isinstance(each, ast.Name)}


def root_of(node: ast.AST) -> str:
    """Return `a` for `a.b[0].c()`."""
    while isinstance(node, (ast.Call, ast.Subscript, ast.Attribute)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def names_bound(nodes: Iterable[ast.stmt]) -> tuple[set[str], set[str]]:
    """Return the functions that statements define, and all names that they set."""
    functions, binds = set(), set()
    for node in at_top_level(nodes):
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                functions.add(name)
            case ast.ClassDef(name) | ast.Name(name, ast.Store()):
                binds.add(name)
            case ast.alias(name, alias):
                binds.add(alias or name.partition(".")[0])
    return functions, binds | functions


def global_names(node: ast.stmt) -> set[str]:
    """Return the names that a statement reads, less those of its functions and comprehensions."""
    read, local, declared = set[str](), set[str](), set[str]()
    for each in nodes_in(node):
        if type(each) is ast.Name:
            (read if type(each.ctx) is ast.Load else local).add(each.id)
        elif type(each) is ast.arg:
            local.add(each.arg)
        elif type(each) is ast.ExceptHandler:
            local.add(each.name or "")
        elif type(each) is ast.Global:
            declared.update(each.names)
    if not isinstance(node, _DEFINITIONS):
        local -= {each.id for each in at_top_level([node]) if type(each) is ast.Name}
    return (read - local) | declared


def at_top_level(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    found = list(nodes)
    for node in found:
        if not isinstance(node, _OWN_SCOPES):
            found += ast.iter_child_nodes(node)
    return found


def changed_in_place(tree: ast.AST) -> set[str]:
    changed, aliases, assignments = set(), {}, Counter[str]()
    for node in nodes_in(tree):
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

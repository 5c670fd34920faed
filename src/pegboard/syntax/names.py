"""Tells which names a syntax tree sets, reads and changes."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
_CHANGING_METHODS |= {"add", "discard", "update", "setdefault", "popitem"}


def names_in(tree: ast.AST) -> set[str]:
    """Return every variable name that occurs in a tree."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def root_of(node: ast.AST) -> str:
    """Return the name with which an expression begins: `a` for `a.b[0].c()`."""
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


def global_names(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement reads, or declares with `global`."""
    read: set[str] = set()
    local: set[str] = set()
    declared: set[str] = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                local.add(name)
            case ast.Global(names):
                declared.update(names)
    if not isinstance(statement, _DEFINITIONS):
        # Outside a function or a comprehension, a name that is assigned is global too.
        local -= {node.id for node in at_top_level([statement]) if isinstance(node, ast.Name)}
    return (read - local) | declared


def at_top_level(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """Return the nodes and all below them, without entering a function, class or comprehension."""
    reached = list(nodes)
    for node in reached:  # the list grows while it is read
        if not isinstance(node, _OWN_SCOPES):
            reached.extend(ast.iter_child_nodes(node))
    return reached


def changed_in_place(tree: ast.AST) -> set[str]:
    """Return the names whose objects the code changes, as in `a.append(1)` or `a[0] = 1`."""
    changed = set()
    aliases = {}
    assignments: Counter[str] = Counter()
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
    # If `b = a` is the only assignment to `b`, changing `b` changes `a`.
    for name in changed & aliases.keys():
        if assignments[name] == 1:
            changed.add(aliases[name])
    return changed

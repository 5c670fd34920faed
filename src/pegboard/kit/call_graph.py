"""Reads which functions a student's function uses, from its syntax tree.

Comments and strings never count, and neither does a variable that only shares a function's name.
`rules.py` asks the questions.
"""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)

# What each name stands for: a function or a class, an import, the value of an alias such as
# `order = sorted`, or None for any other variable.
Scope = Mapping[str, ast.AST | None]


class Use(NamedTuple):
    """A place where a function calls another, or hands it on to be called."""

    name: str
    is_method: bool
    user: str  # the name of the function in which it stands
    line: str
    target: ast.AST | None = None  # the student's own definition, if there is one


class CallGraph:
    """The functions in some cells. Of two with one name, the later counts."""

    def __init__(self, cells: Iterable[str], given: Iterable[str] = ()) -> None:
        """The functions in the cells `given` are not the student's, and are not looked into."""
        given_code = {ast.dump(node) for cell in given for node in _parsed(cell).body}
        self.names: dict[str, ast.AST | None] = {}
        self._cell_of: dict[ast.AST, str] = {}
        for cell in cells:
            tree = _parsed(cell)
            self._cell_of.update(dict.fromkeys(ast.walk(tree), cell))
            for name, meaning in _names_in(tree).items():
                is_given = meaning is not None and given_code and ast.dump(meaning) in given_code
                self.names[name] = None if is_given else meaning

    def definition(self, name: str) -> ast.AST | None:
        """Return the function or the class that a global name stands for, if it is in the cells."""
        meaning = _followed(self.names.get(name), self.names)
        return meaning if isinstance(meaning, _SCOPES) else None

    def uses_from(self, name: str) -> dict[ast.AST, list[Use]]:
        """Map the function `name`, and each helper that it reaches, to what that uses."""
        scopes: dict[ast.AST, Scope] = {}
        for definition in self.names.values():
            if isinstance(definition, _SCOPES):
                _note_scopes(definition, {}, scopes)
        uses: dict[ast.AST, list[Use]] = {}
        methods: dict[str, ast.AST] = {}  # of the classes that have been reached
        waiting = [(name, self.definition(name))]
        for user, node in waiting:  # the list grows as the loop goes on
            if node is None or node in uses:
                continue
            uses[node] = list(self._uses_in(node, user, scopes[node], methods))
            waiting += [(use.name, use.target) for use in uses[node]]
            for inner in _own_nodes(node):
                if isinstance(node, ast.ClassDef) and isinstance(inner, ast.FunctionDef):
                    methods[inner.name] = inner
                    waiting.append((inner.name, inner))
        return uses

    def _uses_in(
        self, function: ast.AST, user: str, local: Scope, methods: Mapping[str, ast.AST]
    ) -> Iterator[Use]:
        """Yield what a function's own lines call, or pass to a call."""
        scope = {**self.names, **local}
        for node in _own_nodes(function):
            if not isinstance(node, ast.Call):
                continue
            line = self._cell_of[node].split("\n")[node.lineno - 1].strip()[:300]
            handed_on = [*node.args, *(keyword.value for keyword in node.keywords)]
            for operand in [node.func, *handed_on]:
                is_called = operand is node.func
                meaning = _followed(operand, scope)
                if isinstance(meaning, _SCOPES):
                    name = operand.id if isinstance(operand, ast.Name) else user
                    yield Use(name, False, user, line, meaning)
                elif isinstance(meaning, ast.alias):
                    yield Use(meaning.name, False, user, line)
                elif isinstance(meaning, ast.Attribute) and is_called:
                    own = methods.get(meaning.attr) if _may_be_own_object(meaning.value) else None
                    yield Use(meaning.attr, True, user, line, own)
                elif isinstance(meaning, ast.Name):
                    is_a_variable = meaning.id in (local if is_called else scope)
                    if not is_a_variable:
                        yield Use(meaning.id, False, user, line)


def _parsed(cell: str) -> ast.Module:
    """Parse a cell. One that Python cannot read has no code."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(cell)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes in a function, class or cell, in order, without entering one inside it."""
    waiting = list(ast.iter_child_nodes(scope))[::-1]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, _SCOPES):
            waiting += list(ast.iter_child_nodes(node))[::-1]


def _names_in(scope: ast.AST) -> dict[str, ast.AST | None]:
    """Return the names that a function or a cell sets, as a `Scope`."""
    names: dict[str, ast.AST | None] = {}
    for node in _own_nodes(scope):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names[name] = node
            case ast.alias(name, alias):
                names[alias or name] = node
            case ast.Assign([ast.Name(name)], ast.Lambda() | ast.Name() | ast.Attribute() as value):
                names[name] = value
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.setdefault(name, None)
    return names


def _note_scopes(node: ast.AST, outer: Scope, scopes: dict[ast.AST, Scope]) -> None:
    """Enter in `scopes` the local names that this function sees, and each function inside it."""
    scopes[node] = outer if isinstance(node, ast.ClassDef) else {**outer, **_names_in(node)}
    for inner in _own_nodes(node):
        if isinstance(inner, _SCOPES):
            _note_scopes(inner, scopes[node], scopes)


def _followed(node: ast.AST | None, scope: Scope) -> ast.AST | None:
    """Follow a name through its aliases. A built-in or a plain variable stays a name."""
    seen = set()
    while isinstance(node, ast.Name) and scope.get(node.id) and node.id not in seen:
        seen.add(node.id)
        node = scope[node.id]
    return node


def _may_be_own_object(receiver: ast.expr) -> bool:
    """Tell whether a method may be the student's own: it is not called on `super()` or a text."""
    return not (isinstance(receiver, ast.Constant) or ast.unparse(receiver) == "super()")

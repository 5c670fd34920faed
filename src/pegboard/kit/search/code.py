"""A cell's text with its syntax tree, and the means to make an edited copy of it.

Edits change the text and not the tree, so that every other line stays as the student wrote it.
"""

from __future__ import annotations

import ast
import builtins
import warnings
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from .kinds import Kind


class Edit(NamedTuple):
    """One small change."""

    kind: Kind
    line: int  # the line to point at, counted from 1 in the text before the change
    source: str  # the whole text after the change
    span: tuple[int, int, str] | None = None  # if it replaces one piece of text: where, and by what
    habit: str = ""  # a name that it shares with the same change at other places
    more_lines: tuple[int, ...] = ()  # if it makes that change at all of those places
    is_likely: bool = False  # it is tried ahead of its turn, in case the budget ends before that

    def as_habit(self, name: str) -> Edit:
        """Mark it as the cure for a mistake that a student tends to make everywhere."""
        return self._replace(habit=name)


def parsed(source: str) -> ast.Module | SyntaxError:
    """Return the syntax tree, or the error that Python would report."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(
                source, "<cell>", "exec", dont_inherit=True
            )  # finds `return` outside a function
            return ast.parse(source)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("Python cannot read this cell")


class Code:
    """Code that Python can read."""

    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source = source
        self.tree = tree
        self.lines = source.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._parents: dict[ast.AST, ast.AST] = {}
        self.nodes: list[Any] = []  # all but docstrings and what is inside f-strings
        self._visit(tree)
        self._variables_in = cache(variables_in)

    def _visit(self, node: ast.AST) -> None:
        self.nodes.append(node)
        if isinstance(node, ast.JoinedStr):  # older Pythons have no true positions in there
            return
        for child in ast.iter_child_nodes(node):
            self._parents[child] = node
            if not is_docstring(child):
                self._visit(child)

    def parent(self, node: ast.AST) -> Any:
        return self._parents.get(node)

    def scope_of(self, node: ast.AST) -> ast.AST:
        """Return the innermost function around a node, or else the module."""
        while not isinstance(node, (ast.FunctionDef, ast.Module)):
            node = self._parents[node]
        return node

    def variables(self, node: ast.AST) -> list[str]:
        """Return the parameters and the variables of the function that a node is in."""
        return self._variables_in(self.scope_of(node))

    def outer_names(self, node: ast.AST) -> list[str]:
        """Return the names that the function around a node reads, but that are not its own."""
        own = self.variables(node)
        names: list[str] = []
        for inner in ast.walk(self.scope_of(node)):
            if isinstance(inner, ast.Name) and inner.id not in own + names:
                names.append(inner.id)
        return [name for name in names if not hasattr(builtins, name)]

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """Return a position in the text. The syntax tree counts its columns in bytes."""
        before = self.lines[line - 1].encode()[:column].decode(errors="ignore")
        return self._line_starts[line - 1] + len(before)

    def text(self, node: ast.AST) -> str:
        return self.source[self.start(node) : self.end(node)]

    def indentation(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def has_its_own_line(self, statement: ast.stmt) -> bool:
        is_elif = self.text(statement).startswith("elif")
        return statement.col_offset == len(self.indentation(statement)) and not is_elif

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the list of statements that a statement is one of."""
        outer = self.parent(statement)
        for name in ("body", "orelse", "finalbody"):
            if statement in getattr(outer, name, ()):
                return list(getattr(outer, name))
        return [statement]

    def replace(self, kind: Kind, node: Any, new: str) -> Edit:
        """Return the edit that puts new text in place of a node."""
        return self.splice(kind, self.start(node), self.end(node), new)

    def replace_line(self, kind: Kind, number: int, new: str) -> Edit:
        """Return the edit that puts new text in place of a line, and keeps its indentation."""
        line = self.lines[number - 1]
        end = self._line_starts[number - 1] + len(line)
        return self.splice(kind, end - len(line.lstrip()), end, new)

    def splice(self, kind: Kind, start: int, end: int, new: str) -> Edit:
        line = self.source.count("\n", 0, start) + 1
        return Edit(kind, line, self.source[:start] + new + self.source[end:], (start, end, new))

    def between(self, kind: Kind, left: ast.AST, right: ast.AST, old: str, new: str) -> Edit:
        """Return the edit that changes the operator which stands between two nodes."""
        start = self.source.find(old, self.end(left), self.start(right))
        if start < 0:  # as with `not  in`, written with two spaces
            return Edit(kind, 0, self.source)
        return self.splice(kind, start, start + len(old), new)

    def lines_of(self, statement: ast.stmt, indentation: str) -> list[str]:
        """Return a statement's lines, moved left or right so that it has this indentation."""
        own = self.indentation(statement)
        lines = self.lines[statement.lineno - 1 : statement.end_lineno]
        return [indentation + line.removeprefix(own) for line in lines]

    def with_lines(self, kind: Kind, line: int, first: int, last: int, new: list[str]) -> Edit:
        """Return the edit that replaces the lines `first` to `last`, and points at `line`."""
        return Edit(kind, line, "\n".join([*self.lines[: first - 1], *new, *self.lines[last:]]))

    def before(self, kind: Kind, node: ast.stmt, line: int, statement: str) -> Edit:
        """Return the edit that adds a statement above `node`, and points at `line`."""
        new = [self.indentation(node) + statement]
        return self.with_lines(kind, line, node.lineno, node.lineno - 1, new)

    def after(self, kind: Kind, node: ast.stmt, line: int, statement: str) -> Edit:
        """Return the edit that adds a statement below `node`, in the same block."""
        last = node.end_lineno or node.lineno
        return self.with_lines(kind, line, last + 1, last, [self.indentation(node) + statement])


def variables_in(scope: ast.AST) -> list[str]:
    """Return the parameters and the variables of a function or a cell, each once."""
    names = []
    for inner in ast.walk(scope):
        if isinstance(inner, ast.arg):
            names.append(inner.arg)
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            names.append(inner.id)
    return list(dict.fromkeys(names))


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)

"""Puts an edited cell's definitions into the student's namespace, and takes them out again.

An edit can make a loop endless. So each round and each call takes a step from a budget, which stops
it within moments, and at the same point on every machine.
"""

from __future__ import annotations

import ast
import copy
import random
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..calls import LocalWorkspace, seeded
from ..terminal import Terminal
from .code import parsed

_RANDOM = dict(vars(random))  # as it is before a beginner writes `random.seed = 7`
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def definitions_only(source: str) -> str:
    """Blank the lines of a cell that try its functions out. The others keep their numbers."""
    tree = parsed(source)
    if isinstance(tree, SyntaxError):
        return source
    functions = {
        node.name for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef))
    }
    if not functions:  # the answer is a variable, and so all of the cell
        return source
    lines = source.split("\n")
    used_inside = _names_in(node for node in tree.body if isinstance(node, _DEFINITIONS))
    for node in tree.body:
        names = _names_in([node])
        is_needed = isinstance(node, ast.Assign) and bool(_names_in(node.targets) & used_inside)
        if not isinstance(node, _DEFINITIONS) and (not is_needed or names & {*functions, "input"}):
            for number in range(node.lineno, (node.end_lineno or 0) + 1):
                lines[number - 1] = ""
    return "\n".join(lines)


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        names |= {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return names


class Patcher:
    """Holds one edited cell at a time in a workspace's namespace."""

    def __init__(self, workspace: LocalWorkspace) -> None:
        self.steps_left = 0
        self._workspace = workspace
        self._source: str | None = None
        self._original: dict[str, Any] = {}

    def apply(self, source: str, steps: int) -> None:
        """Run `source` in place of the earlier patch, unless it is that, and renew the budget."""
        self.steps_left = steps
        if source == self._source:
            return
        self.remove()
        vars(random).update(_RANDOM)
        workspace, namespace = self._workspace, self._workspace.namespace
        self._source, self._original = source, dict(namespace)
        namespace.update(_pegboard_step=self._step, _pegboard_counted=self._counted)
        for name in namespace.keys() & re.findall(r"\w+", source):
            if type(namespace[name]) in (list, dict, set):  # an edit must not change the real one
                with suppress(Exception):
                    namespace[name] = copy.deepcopy(namespace[name])

        for name in re.findall(r"(?m)^def +(\w+)", source):
            namespace.pop(name, None)  # or it would stand in for an edit that cannot run

        guard = workspace.new_guard("")
        with warnings.catch_warnings(), seeded(0), Terminal(guard, ()).attached(namespace):
            warnings.simplefilter("ignore")
            with guard.watching(1):
                workspace.guarded(_run, (source, namespace), guard)
        self.steps_left = steps

    def remove(self) -> None:
        """Put the namespace back as it was."""
        if self._source is not None:
            namespace = self._workspace.namespace
            for name in namespace.keys() - self._original.keys():
                del namespace[name]
            namespace.update(self._original)
            self._source = None

    def _step(self) -> bool:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise RecursionError  # which ends a batch of calls, as any endless call does
        return True

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.steps_left -= 1  # as in `_step`, which would be slow to call
            if self.steps_left < 0:
                raise RecursionError
            yield item


def _run(source: str, namespace: dict[str, Any]) -> None:
    """Run a cell, with a step taken at each call, and in each round of a loop."""
    tree = ast.parse(source)
    has_a_comprehension = re.search(r"\S[ \t]+for\b|\bfor\b[^:]*$", source, re.MULTILINE)
    for node in ast.walk(tree) if has_a_comprehension else _statements_in(tree):
        if isinstance(node, ast.FunctionDef):
            step = ast.Expr(_call("_pegboard_step", node, []))
            node.body.insert(0, ast.copy_location(step, node))
        elif isinstance(node, (ast.For, ast.comprehension)):
            node.iter = _call("_pegboard_counted", node.iter, [node.iter])
        elif isinstance(node, ast.While):
            both = ast.BoolOp(ast.And(), [_call("_pegboard_step", node.test, []), node.test])
            node.test = ast.copy_location(both, node.test)
    exec(compile(tree, "<edited>", "exec", dont_inherit=True), namespace)


def _statements_in(node: ast.AST) -> Iterator[ast.AST]:
    """Walk through the statements only, which is many times as quick as `ast.walk`."""
    for block in ("body", "orelse", "handlers", "finalbody", "cases"):
        for statement in list(getattr(node, block, ())):
            yield statement
            yield from _statements_in(statement)


def _call(function: str, place: ast.AST, arguments: list[ast.expr]) -> ast.Call:
    name = ast.copy_location(ast.Name(function, ast.Load()), place)
    return ast.copy_location(ast.Call(name, arguments, []), place)

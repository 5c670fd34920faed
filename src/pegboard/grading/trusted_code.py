"""Runs the part of a test cell that calls `pegboard.check`, `mark` or `level`, in the grader.

Such code reaches the student's work only through the kit, so the student's work cannot reach it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import pegboard

from ..kit.calls import seeded
from ..kit.session import use
from ..marking.collecting import kit_with
from ..marking.stand_ins import StandIns
from ..sandbox.student.plain_tests import TestRun, execute
from ..support.errors import PegboardError
from ..syntax.names import global_names, names_bound
from .seed import seed

_JUDGES = ("check", "mark", "level")
# An author's own function, or a generator, might remember one student for the next.
_MAY_KEEP_STATE = (ast.FunctionDef, ast.ClassDef, ast.GeneratorExp, ast.NamedExpr)


class TrustedCode:
    """Some statements of a test cell. `run` applies them to the student who is being graded."""

    def __init__(self, nodes: list[ast.stmt], stand_ins: StandIns, is_hidden: bool) -> None:
        self._nodes = nodes
        self._stand_ins = stand_ins
        self.is_hidden = is_hidden
        self.python = unparsed(nodes)

    def run(self) -> TestRun:
        machine_faults: list[Exception] = []

        def call_judge(judge: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
            try:
                return judge(*arguments, **options)
            except (OSError, PegboardError) as error:
                machine_faults.append(error)
                raise

        if self.cached_call:
            with self._stand_ins.solution.at_home():
                test = execute("judge()", {"judge": partial(call_judge, self.cached_call)})
            test = test._replace(line=0)  # which is no line of the cell
        else:
            test = self._execute(call_judge)
        if machine_faults:
            raise machine_faults[0]  # `execute` has caught it, but it must not become a mark
        return test

    @cached_property
    def cached_call(self) -> Callable[[], Any] | None:
        """The code's one call of a judge, with cases that are built once for the whole class.

        It is None if the code does anything else, and must then be run anew for each student.
        """
        if any(isinstance(node, _MAY_KEEP_STATE) for node in ast.walk(ast.Module(self._nodes, []))):
            return None
        calls: list[partial[Any]] = []

        def remember(judge: Callable[..., Any], *arguments: Any, **options: Any) -> str:
            calls.append(partial(judge, *arguments, **options))
            return "remembered"

        use(None)
        ends_in_the_call = self._execute(remember) == TestRun(result="'remembered'")
        if ends_in_the_call and len(calls) == 1 and not _has_an_iterator(calls[0]):
            return calls[0]
        return None

    def _execute(self, around: Callable[..., Any]) -> TestRun:
        """Run the code, and send each call of a judge to `around(judge, ...)` instead."""
        kit = kit_with(**{name: partial(around, getattr(pegboard, name)) for name in _JUDGES})
        namespace = {"pegboard": kit}
        for name in names_read(self._nodes) & self._stand_ins.given_names - {"pegboard"}:
            namespace[name] = self._stand_ins.solution.names[name]
        with seeded(seed()), self._stand_ins.solution.at_home():
            return execute(self.python, namespace)


def _has_an_iterator(call: partial[Any]) -> bool:
    """Tell whether any cases come from an iterator, which the first student would use up."""
    for argument in call.args:
        if type(argument) is dict and any(
            hasattr(cases, "__next__") for cases in argument.values()
        ):
            return True
    return False


def names_read(nodes: list[ast.stmt]) -> set[str]:
    """Return the names that these statements read without setting them."""
    return set().union(*map(global_names, nodes)) - names_set(nodes)


def names_set(nodes: list[ast.stmt]) -> set[str]:
    return names_bound(nodes)[1]


def unparsed(nodes: list[ast.stmt]) -> str:
    return ast.unparse(ast.Module(nodes, []))

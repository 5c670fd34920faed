"""Runs the code of a test cell, and reports what a kernel would show."""

from __future__ import annotations

import ast
import builtins
import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ...kit.session import current
from ...kit.workspace import Problem, ProblemKind
from ..limits import PLAIN_TEST_EFFORT, TEST_OUTPUT
from .compiling import parsed
from .equality import CHECK_NAME, checked_operand, with_checked_operands
from .runner import Runner

STOPPED = "Stopped"  # the error of a test that ran into a limit


Displays = tuple[tuple[str, str], ...]  # for each: its media type, and its text or base 64


class TestRun(NamedTuple):
    """What a kernel would show of a test cell."""

    line: int = 0  # the line of the cell at which it failed
    displays: Displays = ()
    stdout: str = ""
    stderr: str = ""
    result: str | None = None  # the repr of the cell's last expression
    error_name: str = ""
    error_text: str = ""
    built_in_error: str = ""  # the nearest of Python's own classes, for an error of another

    def as_problem(self) -> Problem:
        """Describe the error that ended it."""
        if self.error_name == "MemoryError":
            return Problem(ProblemKind.TOO_BIG)
        for kind in ProblemKind:
            if (self.error_name, self.error_text) == (STOPPED, kind.value):
                return Problem(kind)
        classes = f"{self.error_name} {self.built_in_error}"
        return Problem(
            ProblemKind.CRASHED, f"{self.error_name}: {self.error_text}", classes=classes
        )


def stopped_test(reason: ProblemKind) -> TestRun:
    """Return the result of a test that ran into a limit."""
    return TestRun(error_name=STOPPED, error_text=reason.value)


class CappedText(io.StringIO):
    """A text stream that keeps only its first TEST_OUTPUT characters."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, TEST_OUTPUT - self.tell())])
        return len(text)


def evaluate(python: str, namespace: dict[str, Any]) -> Any:
    """Run a cell, and return the value of its last line if that is an expression."""
    statements, last_expression = _compiled(python, CHECK_NAME in namespace)
    exec(statements, namespace)
    return eval(last_expression, namespace)


def _repr_of_value(python: str, namespace: dict[str, Any]) -> str | None:
    value = evaluate(python, namespace)
    return None if value is None else repr(value)


def execute(
    python: str,
    namespace: dict[str, Any],
    run_it: Callable[[str, dict[str, Any]], str | None] = _repr_of_value,
) -> TestRun:
    """Run a cell as a kernel does, and return what it showed."""
    stdout, stderr = CappedText(), CappedText()
    value = None
    error = None
    try:
        with redirect_stdout(stdout), redirect_stderr(stderr):
            value = run_it(python, namespace)
    except Exception as caught:
        error = caught
    run = TestRun(0, (), stdout.getvalue(), stderr.getvalue(), value and value[:TEST_OUTPUT])
    if error is None:
        return run
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_globals is namespace]  # the cell's is first
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == builtins.__name__)
    return run._replace(
        line=0 if isinstance(error, SyntaxError) or not lines else lines[0],
        error_name=type(error).__name__,
        error_text=str(error)[:TEST_OUTPUT],
        built_in_error=built_in.__name__,
    )


@lru_cache(maxsize=256)
def _compiled(python: str, is_checked: bool) -> tuple[CodeType, CodeType]:
    """Return the code of a cell's statements, and of the last expression, whose value it shows."""
    tree, filename = parsed(python)
    if is_checked:
        tree = with_checked_operands(tree)
    shown: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    last = tree.body[-1] if tree.body else None
    is_silenced = python.rstrip().endswith(";")
    if isinstance(last, ast.Expr) and not is_silenced:
        tree.body.pop()
        shown = last.value
    return (
        compile(tree, filename, "exec", dont_inherit=True),
        compile(ast.Expression(shown), filename, "eval", dont_inherit=True),
    )


def run_test(runner: Runner, python: str) -> TestRun:
    """Run a test in the student's own namespace, within the limits."""
    guard = runner.new_guard(python)
    runs: list[TestRun] = []
    current().show = lambda card: print(card.as_output()["data"]["text/plain"])
    runner.namespace[CHECK_NAME] = checked_operand
    with guard.watching(PLAIN_TEST_EFFORT):
        _, problem = runner.guarded(
            lambda: runs.append(execute(python, runner.namespace)), (), guard
        )
    return stopped_test(problem.kind) if problem else runs[0]

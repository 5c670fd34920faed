"""Runs the code of a test cell, and reports what a kernel would show."""

from __future__ import annotations

import ast
import builtins
import io
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ...kit.session import current
from ...kit.workspace import ProblemKind
from ..limits import PLAIN_TEST_EFFORT, TEST_OUTPUT
from .compiling import parsed
from .equality import CHECK_NAME, checked_operand, with_checked_operands
from .runner import Runner

STOPPED = "Stopped"  # the error of a test that ran into a limit


class TestRun(NamedTuple):
    """What a kernel would show of a test cell."""

    line: int = 0  # the line of the cell at which it failed
    stdout: str = ""
    stderr: str = ""
    result: str | None = None  # the repr of the cell's last expression
    error_name: str = ""
    error_text: str = ""
    built_in_error: str = ""  # the nearest of Python's own classes, for an error of another


def stopped_test(reason: ProblemKind) -> TestRun:
    """Return the result of a test that ran into a limit."""
    return TestRun(error_name=STOPPED, error_text=reason.value)


class _Capped(io.StringIO):
    """A text stream that keeps only its first TEST_OUTPUT characters."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, TEST_OUTPUT - self.tell())])
        return len(text)


def execute(python: str, namespace: dict[str, Any]) -> TestRun:
    """Run a cell as a kernel does, and return what it showed."""
    stdout, stderr = _Capped(), _Capped()
    value = None
    error = None
    try:
        with redirect_stdout(stdout), redirect_stderr(stderr):
            statements, last_expression = _compiled(python, CHECK_NAME in namespace)
            exec(statements, namespace)
            value = eval(last_expression, namespace)
            value = None if value is None else repr(value)[:TEST_OUTPUT]
    except Exception as caught:
        error = caught
    run = TestRun(0, stdout.getvalue(), stderr.getvalue(), value)
    if error is None:
        return run
    # The first frame is this function's, and the second is the cell's.
    lines = [line for _, line in traceback.walk_tb(error.__traceback__)]
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == builtins.__name__)
    return run._replace(
        line=0 if isinstance(error, SyntaxError) or len(lines) < 2 else lines[1],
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

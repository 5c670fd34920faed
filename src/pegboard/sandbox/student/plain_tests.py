"""Runs the code of a test cell, and reports what a kernel would show."""

from __future__ import annotations

import ast
import io
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ...kit.session import current
from ..limits import PLAIN_TEST_EFFORT, TEST_OUTPUT
from .compiling import parsed
from .runner import Runner


class TestRun(NamedTuple):
    stdout: str = ""
    stderr: str = ""
    result: str | None = None  # the repr of the cell's last expression
    error_name: str = ""
    error_text: str = ""


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, TEST_OUTPUT - self.tell())])
        return len(text)


def execute(python: str, namespace: dict[str, Any]) -> TestRun:
    """Run a cell as a kernel does, and return what it showed."""
    stdout, stderr, value, error = _Capped(), _Capped(), None, None
    try:
        with redirect_stdout(stdout), redirect_stderr(stderr):
            statements, last_expression = _compiled(python)
            exec(statements, namespace)
            value = eval(last_expression, namespace)
            value = None if value is None else repr(value)[:TEST_OUTPUT]
    except Exception as caught:
        error = caught
    names = (type(error).__name__, str(error)[:TEST_OUTPUT]) if error else ()
    return TestRun(stdout.getvalue(), stderr.getvalue(), value, *names)


@lru_cache(maxsize=256)
def _compiled(python: str) -> tuple[CodeType, CodeType]:
    tree, filename = parsed(python)
    shown: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if (
        tree.body
        and isinstance(last := tree.body[-1], ast.Expr)
        and not python.rstrip().endswith(";")
    ):
        tree.body, shown = tree.body[:-1], last.value
    return (
        compile(tree, filename, "exec", dont_inherit=True),
        compile(ast.Expression(shown), filename, "eval", dont_inherit=True),
    )


def run_test(runner: Runner, python: str) -> TestRun:
    """Run a test in the student's own namespace, within the limits."""
    guard, runs = runner.new_guard(python), list[TestRun]()
    current().show = lambda card: print(card.as_output()["data"]["text/plain"])
    with guard.watching(PLAIN_TEST_EFFORT):
        _, problem = runner.guarded(
            lambda: runs.append(execute(python, runner.namespace)), (), guard
        )
    return TestRun(error_name="Stopped", error_text=problem.kind.value) if problem else runs[0]

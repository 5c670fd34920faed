"""Runs a test cell of plain `assert` lines, or any other that bypasses the kit."""

from __future__ import annotations

import ast
import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from ...kit.session import current
from .compiling import parsed
from .runner import Runner

EFFORT = 10
_KEPT = 5000  # characters of each stream


class TestRun(NamedTuple):
    stdout: str = ""
    stderr: str = ""
    result: str | None = None  # the repr of the cell's last expression
    error_name: str = ""
    error_text: str = ""


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _KEPT - self.tell())])
        return len(text)


def run_test(runner: Runner, source: str) -> TestRun:
    def cell() -> tuple[str | None, str, str]:
        try:
            tree, filename = parsed(source)
            last = tree.body[-1] if tree.body else None
            shown = isinstance(last, ast.Expr) and not source.rstrip().endswith(";")
            tree.body = tree.body[:-1] if shown else tree.body
            exec(compile(tree, filename, "exec", dont_inherit=True), runner.namespace)
            if not (shown and isinstance(last, ast.Expr)):
                return None, "", ""
            code = compile(ast.Expression(last.value), filename, "eval", dont_inherit=True)
            value = eval(code, runner.namespace)
            return None if value is None else repr(value)[:_KEPT], "", ""
        except Exception as error:
            return None, type(error).__name__, str(error)[:_KEPT]

    stdout, stderr, guard = _Capped(), _Capped(), runner.new_guard(source)
    current().show = lambda card: print(card.as_output()["data"]["text/plain"])
    with redirect_stdout(stdout), redirect_stderr(stderr), guard.watching(EFFORT):
        ending, problem = runner.guarded(cell, (), guard)
    if problem:
        ending = None, "Stopped", problem.kind
    return TestRun(stdout.getvalue(), stderr.getvalue(), *ending)

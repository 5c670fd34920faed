"""Decides what may be told of a test that has run: all of a visible one, little of a hidden one.

A process that has seen a hidden test can put it into anything that it prints or raises. So only a
verdict is kept: the class of the exception, the failing line from our own copy, and the score.
"""

from __future__ import annotations

import ast
import builtins
import math

from ..gradebook.record import CellError, CellRun
from ..kit.workspace import ProblemKind
from ..sandbox.student.plain_tests import STOPPED, TestRun
from ..syntax.names import names_in
from ..syntax.statements import tree_of

_REASONS_TO_STOP = {kind.value for kind in ProblemKind}


def in_full(test: TestRun, python: str = "") -> CellRun:
    """Keep all that a test showed. With its `python`, also name the line at which it failed."""
    run = CellRun(printed=test.stdout, has_stderr=bool(test.stderr), value=test.result)
    if test.error_name:
        run.error = CellError(test.error_name, test.error_text, _failed_line(test, python))
    return run


def verdict_only(test: TestRun, python: str) -> CellRun:
    """Keep what decides a test's score, in words that student code cannot choose."""
    if test.error_name == STOPPED and test.error_text in _REASONS_TO_STOP:
        return CellRun(error=CellError(STOPPED, test.error_text))
    run = CellRun(has_stderr=bool(test.stderr))
    if test.error_name:
        name = test.built_in_error if test.built_in_error in vars(builtins) else "Exception"
        run.error = CellError(name, line=_failed_line(test, python))
    elif (number := _as_number(test.result)) is not None:
        run.value = repr(round(number, 6))
    return run


def give_score(run: CellRun, worth: float) -> None:
    """Score a test cell by nbgrader's rule.

    An exception or a message on standard error gives 0. A cell that ends in a number gets that
    many points. Any other cell gets full marks, and so does one that ends in a negative number.
    """
    partial_credit = _as_number(run.value)
    if run.error or run.has_stderr:
        run.score = 0.0
    elif partial_credit is None or partial_credit < 0:
        run.score = worth
    elif partial_credit > worth or math.isnan(partial_credit):
        # Here nbgrader would drop the whole submission.
        text = f"The test cell ends in {partial_credit:g}, but is worth only {worth:g} points."
        run.error, run.score = CellError("ValueError", text), 0.0
    else:
        run.score = partial_credit


def _as_number(value: str | None) -> float | None:
    try:
        return float(value or "")
    except ValueError:
        return None


def _failed_line(test: TestRun, python: str) -> str:
    """Return the statement at which a test failed, from our own copy of the test, or ''."""
    try:
        tree = tree_of(python)
    except SyntaxError:
        return ""
    for node in ast.walk(tree):
        if not isinstance(node, ast.stmt) or hasattr(node, "body"):
            continue
        if not node.lineno <= test.line <= (node.end_lineno or 0):
            continue
        # The student's process gives the line's number, and must not get a table of cases that way.
        is_a_test = any(isinstance(inner, ast.Assert | ast.Call) for inner in ast.walk(node))
        if is_a_test and "pegboard" not in names_in(node):
            return ast.unparse(node)
    return ""

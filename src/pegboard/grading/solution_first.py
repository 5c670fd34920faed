"""Grades the source's own solution before any student, so that a broken test changes no mark."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from ..course.cells import Role, points, role
from ..course.folder import Course
from ..course.notebooks import filled_in, solutions
from ..gradebook.record import CellRun
from ..repair.template import Template
from ..support.errors import PegboardError
from ..syntax.stubs import is_stub
from .notebook_grader import NotebookGrader

_LONGEST_CAUSE = 600


@contextmanager
def proven_grader(
    course: Course, template: Template, *, stops: bool = True, **options: Any
) -> Iterator[NotebookGrader]:
    """Yield a grader whose tests give the solution full marks, or raise PegboardError.

    `pegboard check` reports on the solution itself, and so asks for one that never `stops`.
    """
    name = options.get("name") or template.assignment.name
    with _stopping_at_a_crash(name):
        grader = NotebookGrader(course, template, **options)
    with closing(grader):
        with _stopping_at_a_crash(name):
            fault = _fault_of_the_solution(grader) if stops else ""
        if fault:
            raise _stop(name, fault)
        yield grader


@contextmanager
def _stopping_at_a_crash(name: str) -> Iterator[None]:
    """Turn an exception in the instructor's own code, or in `games/`, into a message for them."""
    try:
        yield
    except PegboardError:
        raise
    except Exception as error:
        raise _stop(name, f"it cannot be run ({type(error).__name__}: {error}).") from None


def _stop(name: str, fault: str) -> PegboardError:
    cause = " ".join(fault.split())[:_LONGEST_CAUSE]
    return PegboardError(
        f"The solution of {name} does not get full marks, so nobody was graded and every stored"
        f" mark stays: {cause} Correct source/{name} or games/ until `pegboard check {name}`"
        " passes, and run the same command again."
    )


def _fault_of_the_solution(grader: NotebookGrader) -> str:
    """Say why the first test that fails the solution does so, or return ''."""
    assignment = grader.template.assignment
    notebook = filled_in({"cells": copy.deepcopy(grader.template.cells)}, solutions(assignment))
    graded_cells = grader.grade(notebook, is_solution=True)
    if compared := sorted(grader.stand_ins.unsolved & grader.stand_ins.solution.called):
        return f"its tests compare with the solution of {compared[0]}, which is not written."

    is_solved = True  # a test below an answer that has no solution cannot be expected to pass
    for cell, graded in zip(notebook["cells"], graded_cells, strict=True):
        if role(cell) is Role.ANSWER and cell["cell_type"] == "code" and is_stub(cell["source"]):
            is_solved = False
        run, worth = graded.run, points(cell) or 0
        if run and run.score is not None and run.score < worth and (is_solved or _is_broken(run)):
            return f"{graded.name} gives it {run.score:g} of {worth:g}. {run.reason}"
    return ""


def _is_broken(run: CellRun) -> bool:
    """Tell whether a test fails whatever the answer is."""
    return run.error is not None and (run.error.name == "SyntaxError" or bool(run.reviews))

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


def use_nbgrader(name: str) -> str:
    """Return the advice for an ordinary assignment that our own engine cannot grade."""
    return (
        f"`pegboard grade {name} --engine nbgrader` grades the same uploads in a kernel, with your"
        " rights."
    )


@contextmanager
def proven_grader(
    course: Course, template: Template, *, stops: bool = True, **options: Any
) -> Iterator[NotebookGrader]:
    """Yield a grader whose tests give the solution full marks, or raise PegboardError.

    `pegboard check` reports on the solution itself, and so asks for one that never `stops`.
    """
    notebook, name = template.assignment, template.assignment.name
    if notebook.language != "python":
        raise PegboardError(
            f"source/{name}/{notebook.filename} has a kernel for {notebook.language}, and"
            f" Pegboard's own grader runs only Python. {use_nbgrader(name)}"
        )
    with _stopping_at_a_crash(name):
        grader = NotebookGrader(course, template, **options)
    with closing(grader):
        with _stopping_at_a_crash(name):
            fault = _fault_of_the_solution(grader) if stops else ""
        if fault and notebook.uses_pegboard:
            raise _stop(name, fault)
        if fault:
            raise PegboardError(
                f"{_stop(name, fault)} If {notebook.filename} passes in Jupyter, it cannot run"
                f" confined. {use_nbgrader(name)}"
            )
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
    # Asking for `solution` runs it in this process, which an ordinary notebook has no need of.
    if assignment.uses_pegboard and grader.stand_ins.unsolved:
        compared = sorted(grader.stand_ins.unsolved & grader.stand_ins.solution.called)
        if compared:
            return f"its tests compare with the solution of {compared[0]}, which is not written."

    errors_so_far: list[str] = []
    is_solved = True  # a test below an answer that has no solution cannot be expected to pass
    for cell, graded in zip(notebook["cells"], graded_cells, strict=True):
        if role(cell) is Role.ANSWER and cell["cell_type"] == "code" and is_stub(cell["source"]):
            is_solved = False
        run, worth = graded.run, points(cell) or 0
        if run and run.score is not None and run.score < worth and (is_solved or _is_broken(run)):
            causes = [*errors_so_far, run.reason] if not assignment.uses_pegboard else [run.reason]
            return f"{graded.name} gives it {run.score:g} of {worth:g}. {' '.join(causes[-3:])}"
        for message in run.messages if run else ():
            errors_so_far += message.errors
    return ""


def _is_broken(run: CellRun) -> bool:
    """Tell whether a test fails whatever the answer is."""
    return run.error is not None and (run.error.name == "SyntaxError" or bool(run.reviews))

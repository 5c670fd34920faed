"""Tells whether a notebook is this assignment's at all, so that a wrong file is no silent 0."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ..assignment import Assignment
from ..cells import Cell, Role, grade_id, role
from ..course import Course
from ..pycode import statements
from .reading import Unreadable
from .template import Template


def _marks_of_assignment(cells: list[Cell]) -> set[str]:
    """Return the cell ids and function names by which an assignment can be recognized."""
    found = {grade_id(cell) for cell in cells}
    for cell in cells:
        if "def " in cell["source"] or "lambda" in cell["source"]:
            found.update(name for each in statements(cell["source"]) for name in each.functions)
    return found


@cache
def _exercises(source: Path) -> set[str]:
    answers = [cell for cell in Assignment.read(source).cells if role(cell) is Role.ANSWER]
    return _marks_of_assignment(answers)


def check_assignment(cells: list[Cell], template: Template, course: Course) -> None:
    name, found = template.assignment.name, _marks_of_assignment(cells)
    ours = _exercises(course.source_path(name))
    if ours <= found:
        return
    shared = {
        other: len(found & _exercises(course.source_path(other)))
        for other in course.assignment_names()
    }
    best = max(shared, key=lambda other: (shared[other], other == name))
    if best != name:
        raise Unreadable(f"is a notebook of another assignment, {best}. Ask for the one of {name}.")
    if not shared[name]:
        example = next(iter(template.answer_for), "")
        raise Unreadable(
            f"has none of the functions of {name}, such as {example}. Ask if it is the right file."
        )

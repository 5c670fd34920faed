"""Tells which assignment an upload is for, so that a wrong file is reported and not given 0."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, role
from ..course.folder import Course
from ..syntax.statements import statements
from .doubts import IN_FUNCTIONS
from .reading import Unreadable
from .template import Template

FEEDBACK = "feedback"  # how the cell ids of a feedback notebook begin


def _identifying_names(cells: list[Cell]) -> set[str]:
    """Return the cell ids and function names by which an assignment can be recognized."""
    names = {grade_id(cell) for cell in cells}
    for cell in cells:
        if "def " in cell["source"] or "lambda" in cell["source"]:
            for statement in statements(cell["source"]):
                names |= statement.functions
    return names


@cache
def _exercises(source: Path) -> set[str]:
    """Return the ids and function names of a source notebook's answer cells."""
    answers = [cell for cell in Assignment.read(source).cells if role(cell) is Role.ANSWER]
    return _identifying_names(answers)


def assignment_of(cells: list[Cell], name: str, course: Course) -> str | None:
    """Return the assignment that the cells fit best. A tie goes to `name`."""
    names = _identifying_names(cells)
    if _exercises(course.source_path(name)) <= names:
        return name
    shared = {
        other: len(names & _exercises(course.source_path(other)))
        for other in course.assignment_names()
    }
    best = max(shared, key=lambda other: (shared[other], other == name))
    return best if shared[best] else None


def check_assignment(cells: list[Cell], template: Template, course: Course) -> None:
    """Raise `Unreadable` unless the cells are work for the template's assignment."""
    name = template.assignment.name
    best = assignment_of(cells, name, course)
    if best is None:
        example = next(iter(template.answer_for), "")
        raise Unreadable(
            f"has none of the functions of {name}, such as {example}. {IN_FUNCTIONS}",
            "Ask if it is the right file.",
        )
    if best != name:
        raise Unreadable(f"is work for another assignment, {best}.", f"Ask for the one of {name}.")

"""Words the two kinds of cell that nbgrader's own release leaves in a poor state.

A cell with only hidden tests would be empty, and so gets a label. A cell for a variable would raise
an error that stops *Run all*, and so keeps only its comment.
"""

from __future__ import annotations

import re

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, role
from ..syntax.statements import statements
from .points import with_points

_PLACEHOLDER = re.compile(r"\n^raise NotImplementedError\(\)$", re.MULTILINE)


def as_released(assignment: Assignment, cell: Cell) -> str:
    """Return a cell's text with today's points, and a label if students would see nothing of it."""
    source = with_points(assignment, cell)
    markers = assignment.markers
    is_hidden_test = role(cell) is Role.TEST and markers.has_hidden_tests(source)
    if not (assignment.uses_pegboard and is_hidden_test and cell["cell_type"] == "code"):
        return source
    if markers.without_hidden_tests(source).strip():
        return source
    exercise = assignment.exercise_of.get(grade_id(cell), grade_id(cell))
    return f"# Hidden tests for {exercise} run here when your notebook is graded.\n{source}"


def without_a_bare_raise(cell: Cell) -> str:
    """Return a cell's text, without a placeholder that stands outside every function."""
    source = str(cell["source"])
    if role(cell) is not Role.ANSWER or cell["cell_type"] != "code":
        return source
    shorter = _PLACEHOLDER.sub("", source)
    return source if statements(shorter)[0].broken else shorter

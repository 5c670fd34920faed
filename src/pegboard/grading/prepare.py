"""Makes sure that the gradebook holds today's cells and points before anything is graded."""

from __future__ import annotations

from ..course.assignment import Assignment
from ..course.cells import Role, points, role
from ..course.folder import Course
from ..course.upgrade import refuse_old_names
from ..gradebook.database import Gradebook, opened
from ..release.build import register
from ..release.points import with_points
from ..repair.template import Template


def todays_template(course: Course, assignment: Assignment) -> Template:
    refuse_old_names(assignment)
    with opened(course.gradebook, assignment.name) as gradebook:
        if _is_current(gradebook, assignment):
            return Template(assignment, gradebook.saved_cells())
    register(course, assignment.name)
    with opened(course.gradebook, assignment.name) as gradebook:
        return Template(assignment, gradebook.saved_cells())


def _is_current(gradebook: Gradebook, assignment: Assignment) -> bool:
    cells, saved = assignment.tracked_cells, gradebook.saved_cells()
    worth = {name: points(cell) for name, cell in cells.items() if points(cell) is not None}
    return (
        saved.keys() == cells.keys()
        and gradebook.max_scores() == worth
        and all(
            saved[name][0].strip() == with_points(assignment, cell).strip()
            for name, cell in cells.items()
            if role(cell) is not Role.ANSWER
        )
    )

"""Makes sure that the gradebook holds today's cells and points before anything is graded."""

from __future__ import annotations

from ..course.assignment import Assignment
from ..course.cells import Role, points, role
from ..course.folder import Course
from ..course.upgrade import refuse_old_names
from ..gradebook.database import Gradebook, opened
from ..release.blanks import as_released
from ..release.build import register
from ..repair.template import Template


def todays_template(course: Course, assignment: Assignment) -> Template:
    """Return the notebook to grade with. If the source has changed, enter it in the gradebook."""
    refuse_old_names(assignment)
    with opened(course.gradebook, assignment.name) as gradebook:
        if _has_todays_cells(gradebook, assignment):
            return Template(assignment, gradebook.saved_cells())
    register(course, assignment.name)
    with opened(course.gradebook, assignment.name) as gradebook:
        return Template(assignment, gradebook.saved_cells())


def _has_todays_cells(gradebook: Gradebook, assignment: Assignment) -> bool:
    saved, saved_points = gradebook.saved_cells(), gradebook.max_scores()
    if list(gradebook.notebooks) != [notebook.stem for notebook in assignment.notebooks]:
        return False
    if saved.keys() != assignment.tracked_cells.keys():
        return False
    for name, cell in assignment.tracked_cells.items():
        if saved_points.get(name) != points(cell):
            return False
        # The gradebook holds an answer's stub, and the source holds its solution.
        saved_text, _checksum = saved[name]
        is_same_text = saved_text.strip() == as_released(assignment, cell).strip()
        if role(cell) is not Role.ANSWER and not is_same_text:
            return False
    return True

"""Converts the records of releases 0.1.0 and 0.2.0, the first time that a command needs them.

Those releases hashed Pegboard's own code along with the tests, so their hashes cannot be worked
out again. The times of the files decide instead whether a mark is still current.
"""

from __future__ import annotations

from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.history import put_history, read_histories, tests_in
from ..gradebook.marks import Marks, read_marks
from ..gradebook.old_records import converted
from ..gradebook.record import Record
from ..gradebook.students import add_student
from ..support.errors import PegboardError
from .executed_notebooks import read_executed
from .freshness import file_hash, last_change, renew_basis, todays_bases


def upgrade_records(course: Course, assignment: Assignment) -> None:
    """Store each older record in today's form, with the reasons from its graded notebook."""
    name = assignment.name
    with opened(course.gradebook, name) as gradebook:
        older = gradebook.older_records()
        if not older:
            return
        marks, histories = read_marks(gradebook), read_histories(gradebook)
        notebooks = {student: course.graded_notebook(student, name) for student in older}
        class_graded_at = last_change(notebooks.values())

        for student, today in todays_bases(course, assignment, older).items():
            old, notebook = older[student], notebooks[student]
            record = converted(old)
            if record.unreadable:
                graded_at = class_graded_at  # it has no graded notebook of its own
                if isinstance(old["unreadable"], str):  # 0.1.0 gave such a student no row
                    add_student(gradebook, student, record.origin.name)
            else:
                graded_at = _add_cells(
                    course, record, notebook, assignment, marks.get(student, Marks())
                )
                if old.get("graded_notebook") not in (None, file_hash(notebook)):
                    graded_at = 0.0  # nbgrader has graded it since
            renew_basis(course, assignment, student, record, today, graded_at)
            gradebook.put_record(student, record)

        # Or the history would take the new hashes for new tests.
        records = gradebook.records()
        for student, history in histories.items():
            if history.seen.uploader in older:
                history.seen.tests = tests_in(records[history.seen.uploader].basis)
                put_history(gradebook, student, history)


def _add_cells(
    course: Course, record: Record, notebook: Path, assignment: Assignment, marks: Marks
) -> float:
    """Add the graded notebook's cells to a record. Return its time, or 0 if it is gone."""
    record.scores = marks.automatic
    try:
        record.cells = read_executed(course, Assignment.read(notebook).cells, assignment)
    except (OSError, PegboardError):
        return 0.0
    return last_change([notebook])

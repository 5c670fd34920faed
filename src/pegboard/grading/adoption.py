"""Makes records for the marks that `nbgrader autograde` has given to an ordinary assignment.

Such marks come with a course that Pegboard has adopted, or from the formgrader's button. They
stand until the upload or the tests change, so the assignment need not even run confined.
"""

from __future__ import annotations

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.marks import Marks, read_marks
from ..gradebook.record import Basis, Record
from ..repair.template import Template
from ..support.errors import PegboardError
from ..uploads.collect import submitted_students
from ..uploads.submissions import load_all
from .executed_notebooks import read_back
from .freshness import last_change, renew_basis, todays_bases
from .recording import GradedNotebook, record_of


def adopt_nbgraders_marks(course: Course, assignment: Assignment) -> None:
    if assignment.uses_pegboard:
        return  # grading it again is quick, and finds what nbgrader's tables have no place for
    name = assignment.name
    with opened(course.gradebook, name) as gradebook:
        marks, records = read_marks(gradebook), gradebook.records()
        template = Template(assignment, gradebook.saved_cells())
    students = []
    for student in marks.keys() & submitted_students(course, name):
        record = records.get(student, Record())
        if not record.unreadable and record.scores != marks[student].automatic:
            students.append(student)

    for student, today in todays_bases(course, assignment, students).items():
        try:
            record = _read_record(course, template, student, marks[student])
        except (OSError, KeyError, PegboardError):
            continue  # the graded notebook is gone or of an older source, so it is graded again
        if not record.unreadable:
            graded = course.student_folder("autograded", student, name).glob("*.ipynb")
            renew_basis(course, assignment, student, record, today, last_change(graded))
            with opened(course.gradebook, name) as gradebook:
                gradebook.put_record(student, record)


def _read_record(course: Course, template: Template, student: str, marks: Marks) -> Record:
    notebooks = []
    submissions = load_all(course, template, student)
    for notebook, submission in zip(template.notebooks, submissions, strict=True):
        # nbgrader made none of the repairs that the other notes tell of.
        submission.notes = [note for note in submission.notes if note.needs_person]
        ungraded = GradedNotebook(notebook, submission, [], {})
        notebooks.append(read_back(course, ungraded, marks.automatic))
    record = record_of(course, Basis(), notebooks)
    record.scores = marks.automatic
    return record

"""The other engine: grades with `nbgrader autograde`, one notebook after another."""

from __future__ import annotations

import copy
import glob
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..course.assignment import Assignment
from ..course.conventions import PRIVATE_FOLDER, notebook_filename
from ..course.folder import Course
from ..course.nbgrader_runner import ConverterFailed, convert
from ..gradebook.database import opened
from ..gradebook.lateness import apply_late_policy
from ..gradebook.marks import read_marks
from ..gradebook.notes import Note
from ..gradebook.record import Basis, GradedCell, Record
from ..gradebook.saving import save_records
from ..repair.template import Template
from ..uploads.store import copy_receipts
from ..uploads.submissions import Submission, for_nbgrader, load
from .executed_notebooks import read_executed
from .recording import record_of
from .solution_first import proven_grader


def grade_with_nbgrader(
    course: Course,
    template: Template,
    bases: Mapping[str, Basis],
    done: Callable[[], None],
    warn: Callable[[str], None],
) -> None:
    """Grade each student in `bases`, give them nbgrader's feedback, and call `done` after each."""
    name = template.assignment.name
    course = replace(course, config=copy.deepcopy(course.config))
    if template.assignment.uses_pegboard:
        with proven_grader(course, template) as grader:
            for warning in grader.warnings():
                warn(warning)
        course.config.Autograde.pop("exporter_class", None)  # or it grades the solution each time
    else:
        warn("Student code is not confined: nbgrader runs it with your rights.")

    for student, basis in bases.items():
        record = _grade_one(course, template, load(course, template, student), basis)
        with opened(course.gradebook, name) as gradebook:
            save_records(gradebook, {student: record})
            apply_late_policy(course, gradebook)
        if not record.unreadable:
            convert(course, "GenerateFeedback", assignment_id=name, student_id=glob.escape(student))
        done()


def _grade_one(course: Course, template: Template, submission: Submission, basis: Basis) -> Record:
    assignment, student = template.assignment, submission.student
    if not submission.notebook:
        return record_of(course, template, submission, basis, [], {})

    cells: list[GradedCell] = []  # our step in nbgrader fills this, unless a kernel runs them
    course.config.ExecuteConfined.on_graded = lambda graded: cells.extend(graded)
    try:
        _autograde(course, template, submission)
    except ConverterFailed as error:
        cause = Note(
            f"nbgrader could not run this notebook ({error}).",
            "Grade it without --engine nbgrader.",
        )
        failed = replace(submission, notebook=None, unreadable=cause)
        return record_of(course, template, failed, Basis(), [], {})  # so it is never current

    with opened(course.gradebook, assignment.name) as gradebook:
        scores = read_marks(gradebook)[student].automatic
    submission.notebook = Assignment.read(course.graded_notebook(student, assignment.name)).notebook
    cells = cells or read_executed(submission.notebook["cells"], assignment, scores)
    return record_of(course, template, submission, basis, cells, scores)


def _autograde(course: Course, template: Template, submission: Submission) -> None:
    """Have nbgrader write the submission's scores, and its notebook in autograded/."""
    name, student = template.assignment.name, submission.student
    # From a copy, because nbgrader reads only a valid notebook that has the right name. It puts
    # the copy's folder into a regular expression, so that must be one plain name.
    with tempfile.TemporaryDirectory(prefix=f"{PRIVATE_FOLDER}-", dir=course.root) as aside:
        folder = Path(aside, student, name)
        folder.mkdir(parents=True)
        for filename, content in submission.modules.items():
            (folder / filename).write_bytes(content)
        (folder / notebook_filename(name)).write_bytes(for_nbgrader(submission, template))
        with _standard_output_closed():
            convert(
                course,
                "Autograde",
                submitted_directory=Path(aside).name,
                assignment_id=name,
                student_id=glob.escape(student),
            )
    graded_folder = course.student_folder("autograded", student, name)
    copy_receipts(course.student_folder("submitted", student, name), graded_folder)


@contextmanager
def _standard_output_closed() -> Iterator[None]:
    """Discard standard output, or a student's `os.system("clear")` would land in our JSON."""
    ours, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    try:
        yield
    finally:
        os.dup2(ours, 1)
        os.close(ours)
        os.close(nowhere)

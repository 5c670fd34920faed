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

from ..course.conventions import PRIVATE_FOLDER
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
from ..uploads.submissions import Submission, for_nbgrader, load_all
from .executed_notebooks import read_back
from .recording import GradedNotebook, record_of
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
    warnings = []
    for notebook in template.notebooks:
        if notebook.assignment.uses_pegboard:
            with proven_grader(course, notebook) as grader:
                warnings += grader.warnings()
        else:
            warnings.append("Student code is not confined: nbgrader runs it with your rights.")
    for warning in dict.fromkeys(warnings):
        warn(warning)
    course.config.Autograde.pop("exporter_class", None)  # or it grades the solution each time

    for student, basis in bases.items():
        record = _grade_one(course, template, load_all(course, template, student), basis)
        with opened(course.gradebook, name) as gradebook:
            save_records(gradebook, {student: record})
            apply_late_policy(course, gradebook)
        if not record.unreadable:
            convert(course, "GenerateFeedback", assignment_id=name, student_id=glob.escape(student))
        done()


def _grade_one(
    course: Course, template: Template, submissions: list[Submission], basis: Basis
) -> Record:
    notebooks = []
    for notebook, submission in zip(template.notebooks, submissions, strict=True):
        notebooks.append(GradedNotebook(notebook, submission, [], {}))
    if not any(submission.notebook for submission in submissions):
        return record_of(course, basis, notebooks)

    # Our step in nbgrader fills this, by file name, unless a kernel runs the notebook.
    confined: dict[str, list[GradedCell]] = {}
    course.config.ExecuteConfined.on_graded = lambda name, cells: confined.update({name: cells})
    try:
        _autograde(course, notebooks)
    except ConverterFailed as error:
        cause = Note(
            f"nbgrader could not run this notebook ({error}).",
            "Grade it without --engine nbgrader.",
        )
        failed = replace(submissions[0], notebook=None, unreadable=cause)
        # With no basis it is never current, so the next command tries again.
        return record_of(course, Basis(), [notebooks[0]._replace(submission=failed)])

    with opened(course.gradebook, template.assignment.name) as gradebook:
        scores = read_marks(gradebook)[submissions[0].student].automatic
    graded = [read_back(course, notebook, scores, confined) for notebook in notebooks]
    return record_of(course, basis, graded)


def _autograde(course: Course, notebooks: list[GradedNotebook]) -> None:
    """Have nbgrader write the submission's scores, and its notebooks in autograded/."""
    name, student = notebooks[0].template.assignment.name, notebooks[0].submission.student
    # From a copy, because nbgrader reads only a valid notebook that has the right name. It puts
    # the copy's folder into a regular expression, so that must be one plain name.
    with tempfile.TemporaryDirectory(prefix=f"{PRIVATE_FOLDER}-", dir=course.root) as aside:
        folder = Path(aside, student, name)
        folder.mkdir(parents=True)
        for template, submission, _, _ in notebooks:
            for filename, content in submission.modules.items():
                (folder / filename).write_bytes(content)
            if submission.notebook:
                content = for_nbgrader(submission, template)
                (folder / template.assignment.filename).write_bytes(content)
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

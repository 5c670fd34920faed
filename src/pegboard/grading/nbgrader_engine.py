"""Grades with `nbgrader autograde`: one notebook after another."""

from __future__ import annotations

import copy
import glob
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..course.assignment import Assignment
from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from ..course.nbgrader_runner import ConverterFailed, convert
from ..gradebook.database import opened
from ..gradebook.lateness import apply_late_policy
from ..gradebook.notes import Note
from ..repair.template import Template
from ..uploads.store import copy_receipts
from ..uploads.submissions import Submission, for_nbgrader, load
from .saving import save, summarize
from .solution_first import proven_grader


def grade_with_nbgrader(
    course: Course,
    template: Template,
    fingerprints: dict[str, str],
    done: Callable[[], None],
    warn: Callable[[str], None],
) -> None:
    name = template.assignment.name
    if template.assignment.uses_pegboard:
        with proven_grader(course, template) as grader:
            for line in grader.warnings():
                warn(line)
        config = copy.deepcopy(course.config)
        config.Autograde.pop("exporter_class", None)  # or it would grade the solution each time
        course = replace(course, config=config)
    for student, fingerprint in fingerprints.items():
        submission, scores = load(course, template, student), {}
        whose = {"assignment_id": name, "student_id": glob.escape(student)}
        if submission.notebook:
            try:
                scores = _autograde(course, template, submission, whose)
            except ConverterFailed as error:
                submission.notebook, fingerprint = None, ""
                submission.unreadable = Note(
                    f"nbgrader could not run this notebook ({error}).",
                    "Grade it without --engine nbgrader.",
                )
        with opened(course.gradebook, name) as gradebook:
            save(gradebook, [summarize(course, template, submission, scores, fingerprint)])
            apply_late_policy(course, gradebook)
        if submission.notebook:
            convert(course, "GenerateFeedback", **whose)
        done()


def _autograde(
    course: Course, template: Template, submission: Submission, whose: dict[str, str]
) -> dict[str, float | None]:
    """Give the submission its graded notebook, and return the score of each cell."""
    name = template.assignment.name
    # From a copy, because nbgrader reads only a valid notebook that has the right name. It puts
    # the copy's folder into a regular expression, so that must be one plain name.
    with tempfile.TemporaryDirectory(prefix=f"{PRIVATE_FOLDER}-", dir=course.root) as aside:
        folder = Path(aside, submission.student, name)
        folder.mkdir(parents=True)
        for filename, content in submission.modules.items():
            (folder / filename).write_bytes(content)
        (folder / f"{name}.ipynb").write_bytes(for_nbgrader(submission, template))
        with _standard_output_closed():
            convert(course, "Autograde", submitted_directory=Path(aside).name, **whose)
    graded = course.graded_notebook(submission.student, name)
    copy_receipts(course.student_folder("submitted", submission.student, name), graded.parent)
    submission.notebook = Assignment.read(graded).notebook
    with opened(course.gradebook, name) as gradebook:
        return {
            cell: each.auto for cell, each in gradebook.marks()[submission.student].grades.items()
        }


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

"""Grades with `nbgrader autograde`: one kernel for each notebook, one after another."""

from __future__ import annotations

import glob
import json
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..course import Course
from ..intake.shelf import copy_receipts
from ..intake.submissions import Submission, load
from ..intake.template import Template
from ..stock import ConverterFailed, convert
from .gradebook import opened
from .saving import summarize


def grade_with_nbgrader(
    course: Course, template: Template, students: Sequence[str], done: Callable[[], None]
) -> None:
    name = template.assignment.name
    for student in students:
        submission = load(course, template, student)
        record = summarize(template, submission, {}).record
        if submission.notebook:
            try:
                _autograde(course, name, submission)
            except ConverterFailed as error:
                record["unreadable"] = (
                    f"nbgrader could not run this notebook ({error}). Grade it without"
                    " --engine nbgrader."
                )
        with opened(course.gradebook, name) as gradebook:
            gradebook.put_record(student, record)
        done()


def _autograde(course: Course, name: str, submission: Submission) -> None:
    # From a copy, because nbgrader reads only a valid notebook that has the right name.
    with tempfile.TemporaryDirectory(prefix="pegboard-") as aside:
        folder = Path(aside, submission.student, name)
        folder.mkdir(parents=True)
        (folder / f"{name}.ipynb").write_text(json.dumps(submission.notebook), encoding="utf-8")
        copy_receipts(course.student_folder("submitted", submission.student, name), folder)
        whose = {"assignment_id": name, "student_id": glob.escape(submission.student)}
        with _standard_output_closed():
            convert(course, "Autograde", submitted_directory=aside, **whose)
    convert(course, "GenerateFeedback", **whose)


@contextmanager
def _standard_output_closed() -> Iterator[None]:
    """The kernel inherits it, so a student's `os.system("clear")` would land in our JSON."""
    ours, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    try:
        yield
    finally:
        os.dup2(ours, 1)
        os.close(ours)
        os.close(nowhere)

"""The default engine: workers grade what has changed, and this process alone stores it."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..course import Course
from ..files import digest, write_whole
from ..intake.reading import MAX_NOTEBOOK_BYTES
from ..intake.shelf import copy_receipts
from ..intake.submissions import files_of, load
from ..intake.template import Template
from ..workers import in_workers
from .checker import Checker
from .gradebook import opened
from .saving import Graded, save, summarize

_SAVE_EVERY = 1.0  # seconds: each commit waits for the disk


class _Answer(NamedTuple):
    graded: Graded
    warnings: list[str]


def out_of_date(course: Course, template: Template, students: Sequence[str]) -> dict[str, str]:
    """Map each student whose files or tests have changed to a fingerprint of both."""
    name = template.assignment.name
    with opened(course.gradebook, name) as gradebook:
        records, entered = gradebook.records(), gradebook.notebook_ids()
    tests, stale = _fingerprint_of_tests(course, template), {}
    for student in students:
        record = records.get(student, {})
        fingerprint = digest(tests, *map(_fingerprint_of_file, files_of(course, name, student)))
        notebook = course.student_folder("autograded", student, name) / f"{name}.ipynb"
        stored = record.get("unreadable") or (student in entered and notebook.exists())
        if record.get("fingerprint") != fingerprint or not stored:
            stale[student] = fingerprint
    return stale


def _fingerprint_of_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return digest(path.name, file.read(MAX_NOTEBOOK_BYTES + 1))
    except OSError as error:
        return str(error)


def _fingerprint_of_tests(course: Course, template: Template) -> str:
    code = sorted(Path(__file__).parents[1].rglob("*.py"))
    data = [file for path in _data(course, template) for file in [path, *sorted(path.rglob("*"))]]
    cells = [
        (cell["source"], cell["metadata"].get("nbgrader")) for cell in template.assignment.cells
    ]
    files = (_fingerprint_of_file(path) for path in (*code, *data) if path.is_file())
    return digest(json.dumps(cells), os.environ.get("PEGBOARD_SEED", ""), *files)


def _data(course: Course, template: Template) -> list[Path]:
    """Return the files that come with the notebook, and that its code may open."""
    entries = course.source_path(template.assignment.name).parent.iterdir()
    return sorted(each for each in entries if each.suffix != ".ipynb" and each.name[0] not in "._")


def grade(
    course: Course,
    template: Template,
    fingerprints: dict[str, str],
    jobs: int,
    uploads: Sequence[Path],
    done: Callable[[], None],
    warn: Callable[[str], None],
) -> None:
    steps = ("source", "submitted", "autograded", "feedback")
    secret = [course.root, course.gradebook, *map(course.folder, steps)]
    secret += {path.resolve() if path.is_dir() else path.resolve().parent for path in uploads}
    start = partial(_worker, course, template, secret)
    unsaved: list[Graded] = []
    saved_at = time.monotonic()

    def store() -> None:
        batch, unsaved[:] = unsaved[:], []
        with opened(course.gradebook, template.assignment.name) as gradebook:
            save(gradebook, batch)

    answers: Any = in_workers(start, list(fingerprints.items()), jobs)
    with closing(answers):
        try:
            for number, (graded, warnings) in enumerate(answers):
                for line in [] if number else warnings:  # every answer has the same ones
                    warn(line)
                unsaved.append(graded)
                done()
                if time.monotonic() - saved_at > _SAVE_EVERY:
                    store()
                    saved_at = time.monotonic()
        finally:
            store()


@contextmanager
def _worker(
    course: Course, template: Template, secret: list[Path]
) -> Iterator[Callable[[tuple[str, str]], _Answer]]:
    name = template.assignment.name

    def grade_one(job: tuple[str, str]) -> _Answer:
        student, fingerprint = job
        submission = load(course, template, student)
        scores = {}
        if submission.notebook:
            scores = checker.grade(submission.notebook)
            folder = course.student_folder("autograded", student, name)
            write_whole(folder / f"{name}.ipynb", json.dumps(submission.notebook).encode())
            copy_receipts(course.student_folder("submitted", student, name), folder)
        graded = summarize(template, submission, scores)
        graded.record["fingerprint"] = fingerprint
        return _Answer(graded, warnings)

    with closing(Checker(template, secret, _data(course, template))) as checker:
        warnings = checker.warnings()
        yield grade_one

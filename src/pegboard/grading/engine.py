"""Grades what has changed in workers, and stores it from this process. The default engine."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..course.folder import Course
from ..gradebook.database import opened
from ..repair.template import Template
from ..support.files import write_whole
from ..support.workers import in_workers
from ..uploads.store import copy_receipts
from ..uploads.submissions import load
from .saving import Graded, save, summarize
from .solution_first import proven_grader

_SAVE_EVERY = 1.0  # seconds: each commit waits for the disk


class _Answer(NamedTuple):
    graded: Graded
    warnings: list[str]


def grade(
    course: Course,
    template: Template,
    fingerprints: dict[str, str],
    jobs: int,
    uploads: Sequence[Path],
    done: Callable[[], None],
    warn: Callable[[str], None],
    **options: Any,
) -> None:
    secret = [*{path.resolve() if path.is_dir() else path.resolve().parent for path in uploads}]
    start = partial(_worker, course, template, secret, options)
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
                if number == 0:  # every answer has the same warnings
                    for line in warnings:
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
    course: Course, template: Template, secret: list[Path], options: dict[str, Any]
) -> Iterator[Callable[[tuple[str, str]], _Answer]]:
    name = template.assignment.name

    def grade_one(job: tuple[str, str]) -> _Answer:
        student, fingerprint = job
        submission = load(course, template, student)
        scores = {}
        if submission.notebook:
            scores = grader.grade(submission.notebook, submission.modules)
            path = course.graded_notebook(student, name)
            write_whole(path, json.dumps(submission.notebook).encode())
            copy_receipts(course.student_folder("submitted", student, name), path.parent)
        return _Answer(summarize(course, template, submission, scores, fingerprint), warnings)

    with proven_grader(course, template, secret=secret, **options) as grader:
        warnings = grader.warnings()
        yield grade_one

"""The default engine: grades submissions in worker processes, and stores them from this one."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.record import Basis, Record, scores_in
from ..gradebook.saving import save_records
from ..repair.template import Template
from ..reports.graded_notebook import write_graded_notebooks
from ..support.workers import in_workers
from ..uploads.submissions import load_all
from .recording import GradedNotebook, record_of
from .solution_first import proven_grader

_SAVE_EVERY = 1.0  # seconds. Each commit waits for the disk, so records are saved in batches


class _Graded(NamedTuple):
    """What a worker sends back."""

    student: str
    record: Record
    warnings: list[str]  # about the tests and the machine, and so the same for everyone


def grade(
    course: Course,
    template: Template,
    bases: Mapping[str, Basis],
    jobs: int,
    done: Callable[[], None],
    warn: Callable[[str], None],
    **grader_options: Any,
) -> None:
    """Grade each student in `bases`, and call `done` after each. An interrupt loses no record."""
    unsaved: dict[str, Record] = {}

    def save() -> None:
        batch = dict(unsaved)
        unsaved.clear()
        with opened(course.gradebook, template.assignment.name) as gradebook:
            save_records(gradebook, batch)

    start_worker = partial(_worker, course, template, grader_options)
    everyone: Any = in_workers(start_worker, list(bases.items()), jobs)
    saved_at = time.monotonic()
    with closing(everyone):
        try:
            for number, graded in enumerate(everyone):
                if number == 0:
                    for warning in graded.warnings:
                        warn(warning)
                unsaved[graded.student] = graded.record
                done()
                if time.monotonic() - saved_at > _SAVE_EVERY:
                    save()
                    saved_at = time.monotonic()
        finally:
            save()


@contextmanager
def _worker(
    course: Course, template: Template, grader_options: dict[str, Any]
) -> Iterator[Callable[[tuple[str, Basis]], _Graded]]:
    """Start a grader for each notebook, and yield the function that grades one student."""
    with ExitStack() as stack:
        graders, warnings = [], []
        for notebook in template.notebooks:
            graders.append(stack.enter_context(proven_grader(course, notebook, **grader_options)))
            warnings += [line for line in graders[-1].warnings() if line not in warnings]

        def grade_student(job: tuple[str, Basis]) -> _Graded:
            student, basis = job
            notebooks = []
            for grader, submission in zip(
                graders, load_all(course, template, student), strict=True
            ):
                cells = []
                if submission.notebook:
                    cells = grader.grade(submission.notebook, submission.modules)
                notebooks.append(
                    GradedNotebook(grader.template, submission, cells, scores_in(cells))
                )
            record = record_of(course, basis, notebooks)
            write_graded_notebooks(course, template, student, record)
            return _Graded(student, record, warnings)

        yield grade_student

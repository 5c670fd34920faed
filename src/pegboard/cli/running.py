"""Starts the grading workflow for a command, with the terminal as its place to report to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..course.folder import Course
from ..gradebook.lock import exclusive
from ..gradebook.results import Result
from ..grading.run import Run
from ..grading.workflow import refresh
from ..support.workers import usable_cores
from .summary import print_asides
from .terminal import progress_bar, warn


def run_for(course: Course, name: str, jobs: int | None = None, use_nbgrader: bool = False) -> Run:
    assignment = course.assignment(name)
    return Run(course, assignment, jobs or usable_cores(), warn, progress_bar, use_nbgrader)


@contextmanager
def up_to_date(course: Course, *names: str) -> Iterator[dict[str, list[Result]]]:
    """Lock the course, regrade what is out of date, and yield each assignment's results."""
    with exclusive(course, warn):
        results = {}
        for name in names:
            summary = refresh(run_for(course, name))
            print_asides(course, summary)
            results[name] = summary.results
        yield results

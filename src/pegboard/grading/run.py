"""One run of `pegboard grade`, from the uploads to the gradebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..assignment import Assignment
from ..course import Course
from ..intake.collect import take_in
from . import engine
from .gradebook import opened
from .lateness import apply_late_policy
from .nbgrader_engine import grade_with_nbgrader
from .prepare import todays_template

# Given the number of submissions, a context that yields the function to call after each.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@contextmanager
def _no_progress(_total: int) -> Iterator[Callable[[], None]]:
    yield lambda: None


@dataclass(frozen=True)
class Run:
    course: Course
    assignment: Assignment
    jobs: int
    warn: Callable[[str], None]
    progress: Progress = _no_progress
    use_nbgrader: bool = False

    def take_in(self, paths: Sequence[Path], student: str | None = None) -> list[str]:
        """File the uploads under submitted/, and return their students."""
        return take_in(self.course, self.assignment.name, paths, self.warn, student)

    def grade(self, students: Sequence[str], uploads: Sequence[Path] = ()) -> None:
        course, template = self.course, todays_template(self.course, self.assignment)
        if self.use_nbgrader:
            self.warn("Student code is not confined: nbgrader runs it with your rights.")
            with self.progress(len(students)) as done:
                grade_with_nbgrader(course, template, students, done)
            return
        stale = engine.out_of_date(course, template, students)
        if len(stale) < len(students):
            self.warn(
                f"{len(students) - len(stale)} unchanged since the last run, {len(stale)} to grade."
            )
        with self.progress(len(stale)) as done:
            engine.grade(course, template, stale, self.jobs, uploads, done, self.warn)
        with opened(course.gradebook, self.assignment.name) as gradebook:
            apply_late_policy(course, gradebook)

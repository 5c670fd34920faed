"""Carries out `pegboard grade`, from the uploads to the gradebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.lateness import apply_late_policy
from ..sandbox.limits import SUBMISSION_SECONDS
from ..uploads.collect import submitted_students, take_in
from . import engine
from .freshness import fingerprints, out_of_date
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
    seconds: float = SUBMISSION_SECONDS  # for each submission
    needs_sound_tests: bool = True  # stop unless the solution gets full marks

    def take_in(self, paths: Sequence[Path], student: str | None = None) -> list[str]:
        """File the uploads under submitted/, and return their students."""
        return take_in(self.course, self.assignment.name, paths, self.warn, student)

    def grade(
        self, students: Sequence[str] = (), uploads: Sequence[Path] = (), force: bool = False
    ) -> list[str]:
        """Grade `students`, and bring every other mark up to date. Return whose was touched."""
        course, name = self.course, self.assignment.name
        everyone = students if self.use_nbgrader else submitted_students(course, name)
        if not everyone:
            return []
        today = fingerprints(course, self.assignment, everyone)
        stale = set(out_of_date(course, name, today, any_seed=not students))
        if force or self.use_nbgrader:
            stale.update(students)
        if unchanged := len(set(students) - stale):
            self.warn(f"{unchanged} unchanged since the last run, {len(stale)} to grade.")
        if others := stale.difference(students):
            self.warn(f"Also grading {len(others)} in submitted/ with no mark, or an outdated one.")
        jobs = {student: today[student] for student in sorted(stale)}
        if jobs:
            self._grade_now(jobs, uploads)
        with opened(course.gradebook, name) as gradebook:
            return sorted(stale.union(apply_late_policy(course, gradebook)))

    def _grade_now(self, jobs: dict[str, str], uploads: Sequence[Path]) -> None:
        """Grade each student in `jobs`, which holds their fingerprints."""
        course, template = self.course, todays_template(self.course, self.assignment)
        with self.progress(len(jobs)) as done:
            if not self.use_nbgrader:
                engine.grade(
                    course,
                    template,
                    jobs,
                    self.jobs,
                    uploads,
                    done,
                    self.warn,
                    seconds=self.seconds,
                    stops=self.needs_sound_tests,
                )
                return
            if not self.assignment.uses_pegboard:
                self.warn("Student code is not confined: nbgrader runs it with your rights.")
            grade_with_nbgrader(course, template, jobs, done, self.warn)

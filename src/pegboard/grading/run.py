"""Decides whom to grade, and hands them to one of the two engines.

    run = Run(course, course.assignment("loops"), jobs=2, warn=print)
    run.grade(["ada"])

workflow.py does the rest of a command: the lock, the history and the feedback.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.class_marks import give_class_marks
from ..gradebook.database import opened
from ..gradebook.lateness import apply_late_policy
from ..gradebook.mirror import mirror_adjustments
from ..gradebook.record import Basis
from ..sandbox.limits import SUBMISSION_SECONDS
from ..uploads.collect import submitted_students
from . import engine
from .freshness import out_of_date, todays_bases
from .nbgrader_engine import grade_with_nbgrader
from .prepare import todays_template

# Given the number of submissions, a context that yields the function to call after each.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@contextmanager
def _no_progress(_total: int) -> Iterator[Callable[[], None]]:
    yield lambda: None


@dataclass(frozen=True)
class Run:
    """One assignment, and how it is to be graded."""

    course: Course
    assignment: Assignment
    jobs: int  # submissions at a time
    warn: Callable[[str], None]
    progress: Progress = _no_progress
    use_nbgrader: bool = False
    seconds: float = SUBMISSION_SECONDS  # for each submission
    needs_sound_tests: bool = True  # stop unless the solution gets full marks

    def grade(
        self, students: Sequence[str] = (), uploads: Sequence[Path] = (), force: bool = False
    ) -> list[str]:
        """Grade `students`, and everyone else whose mark is out of date. Apply the late policy.

        `uploads` are the paths that the instructor gave, which student code must not read.
        Returns the students who were graded, or whose late penalty has changed.
        """
        course, name = self.course, self.assignment.name
        everyone = students if self.use_nbgrader else submitted_students(course, name)
        if not everyone:
            return []
        today = todays_bases(course, self.assignment, everyone)
        to_grade = set(out_of_date(course, name, today, any_seed=not students))
        if force or self.use_nbgrader:
            to_grade.update(students)

        if unchanged := set(students) - to_grade:
            self.warn(f"{len(unchanged)} unchanged since the last run, {len(to_grade)} to grade.")
        if others := to_grade - set(students):
            self.warn(f"Also grading {len(others)} in submitted/ with no mark, or an outdated one.")
        if to_grade:
            self._grade_now({student: today[student] for student in sorted(to_grade)}, uploads)
        with opened(course.gradebook, name) as gradebook:
            give_class_marks(gradebook, self.assignment)
            mirror_adjustments(gradebook)
            return sorted(to_grade.union(apply_late_policy(course, gradebook)))

    def _grade_now(self, bases: Mapping[str, Basis], uploads: Sequence[Path]) -> None:
        template = todays_template(self.course, self.assignment)
        with self.progress(len(bases)) as done:
            if self.use_nbgrader:
                grade_with_nbgrader(self.course, template, bases, done, self.warn)
                return
            engine.grade(
                self.course,
                template,
                bases,
                self.jobs,
                done,
                self.warn,
                secret=_folders_of(uploads),
                seconds=self.seconds,
                stops=self.needs_sound_tests,
            )


def _folders_of(paths: Sequence[Path]) -> list[Path]:
    """Return each path that is a folder, and the folder of each that is a file."""
    folders = {path.resolve() if path.is_dir() else path.resolve().parent for path in paths}
    return list(folders)

"""Carries a command through the gradebook: under its lock, with every mark current, and noted."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..course.folder import Course
from ..errors import PegboardError
from ..grading.gradebook import opened
from ..grading.groups import store_groups
from ..grading.history import Change, note_changes
from ..grading.lock import exclusive
from ..grading.results import Result, read_result
from ..grading.run import Run
from ..grading.stored import stored_results
from ..intake.collect import submitted_students
from ..intake.group_file import groups_in, read_group_file
from ..reports.feedback import write_feedback
from ..workers import usable_cores
from .table import print_attention, print_changes
from .terminal import err, progress_bar, warn

Changes = list[tuple[str, Change]]


def grade_uploads(
    course: Course,
    name: str,
    paths: Sequence[Path],
    *,
    jobs: int | None = None,
    use_nbgrader: bool = False,
    student: str | None = None,
    force: bool = False,
    groups: Path | None = None,
) -> tuple[list[Result], Changes]:
    assignment = course.assignment(name)
    run = Run(course, assignment, jobs or usable_cores(), warn, progress_bar, use_nbgrader)
    lines = read_group_file(groups) if groups else []
    with exclusive(course, warn):
        try:
            changes = note_changes(course, name)
            students = run.take_in(paths, student)
            members = _groups(course, name, groups, lines) if groups else None
            touched = {*run.grade(students, paths, force)}
            if members is not None:
                students = sorted({*students, *_regroup(course, name, members)})
            changes += note_changes(course, name)
            stored = stored_results(course, name, students)
            if use_nbgrader:  # which has written the feedback for each upload
                partners = [each for each in stored if each.uploader != each.student]
                write_feedback(course, assignment, partners, run.jobs)
                results = [read_result(course, assignment, each)[0] for each in stored]
            else:
                results = write_feedback(course, assignment, stored, run.jobs)
            touched.update(student for student, _ in changes)
            _pass_on(run, touched.difference(result.student for result in results))
        except KeyboardInterrupt:
            raise PegboardError(
                "Interrupted. What was graded is kept: run the same command to finish."
            ) from None
    return results, changes


def _groups(
    course: Course, name: str, path: Path, lines: list[tuple[str, str]]
) -> dict[str, list[str]]:
    uploaders = set(submitted_students(course, name))
    with opened(course.gradebook, name) as gradebook:
        groups = groups_in(path, lines, course, {*uploaders, *gradebook.students()}, warn)
    idle = [group for group, members in groups.items() if uploaders.isdisjoint(members)]
    if groups and len(idle) == len(groups):
        raise PegboardError(
            f"{path} names nobody who has handed in {name}, such as {min(uploaders)}."
            " Use the ids that `pegboard grade` prints."
        )
    if idle:
        warn(f"No member of these groups has handed in: {', '.join(idle)}.")
    return groups


def _regroup(course: Course, name: str, groups: dict[str, list[str]]) -> set[str]:
    """Store the groups, and return all who are in one or have left one."""
    with opened(course.gradebook, name) as gradebook:
        earlier = gradebook.records("group")
        store_groups(gradebook, groups)
    # Who has left a group, and has no upload, has no mark any more.
    for student in sorted(earlier.keys() - {each.student for each in stored_results(course, name)}):
        feedback = course.student_folder("feedback", student, name)
        if feedback.exists():
            shutil.rmtree(feedback)
            warn(f"{student} is in no group with an upload now, and so has no mark.")
    return {*earlier, *(student for members in groups.values() for student in members)}


@contextmanager
def up_to_date(course: Course, *names: str) -> Iterator[None]:
    """Hold the course's lock, with every mark computed from today's files, tests and dates."""
    with exclusive(course, warn):
        for name in names:
            refresh(course, name)
        yield


def refresh(course: Course, name: str, also: Iterable[str] = ()) -> None:
    """Regrade what is out of date, say what has changed, and renew that feedback."""
    run = Run(course, course.assignment(name), usable_cores(), warn, progress_bar)
    changes = note_changes(course, name)
    touched = run.grade()
    changes += note_changes(course, name) if touched else []
    print_changes(err, changes)
    _pass_on(run, {*touched, *also, *(student for student, _ in changes)})


def _pass_on(run: Run, students: set[str]) -> None:
    """Renew these students' feedback, and list those who need a person."""
    if students:
        stored = stored_results(run.course, run.assignment.name, students)
        print_attention(err, write_feedback(run.course, run.assignment, stored, run.jobs))

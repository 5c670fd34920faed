"""Locks the gradebook, regrades what is out of date, and records the marks that have changed."""

from __future__ import annotations

import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..course.folder import Course
from ..course.upgrade import refuse_old_names
from ..gradebook.database import opened
from ..gradebook.groups import note_choice, store_groups
from ..gradebook.history import Change, note_changes
from ..gradebook.lateness import has_late_policy
from ..gradebook.lock import exclusive
from ..gradebook.results import Result, read_result
from ..grading.freshness import adopt_older_marks
from ..grading.run import Run
from ..grading.stored import stored_results
from ..reports.feedback import write_feedback
from ..support.errors import PegboardError
from ..support.workers import usable_cores
from ..uploads.collect import submitted_students
from ..uploads.group_file import groups_in, read_group_file
from .table import print_attention, print_changes, print_lateness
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
    refuse_old_names(assignment)
    run = Run(course, assignment, jobs or usable_cores(), warn, progress_bar, use_nbgrader)
    lines = read_group_file(groups) if groups else []
    with exclusive(course, warn):
        try:
            adopt_older_marks(course, assignment)
            changes = note_changes(course, name)
            students = run.take_in(paths, student)
            members = _groups(course, name, groups, lines) if groups else None
            touched = {*run.grade(students, paths, force)}
            if members is not None:
                students = sorted({*students, *_regroup(course, name, members)})
            if student is not None:
                with opened(course.gradebook, name) as gradebook:
                    note_choice(gradebook, students[0])
            changes += note_changes(course, name)
            named = {each.student for each in stored_results(course, name, students)}
            everyone = _renew_feedback(run, keep=students if use_nbgrader else ())
            results = [result for result in everyone if result.student in named]
            touched.update(student for student, _ in changes)
            print_attention(err, [each for each in everyone if each.student in touched - named])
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
def up_to_date(course: Course, *names: str) -> Iterator[dict[str, list[Result]]]:
    """Lock the course, and yield each assignment's results from today's files, tests and dates."""
    with exclusive(course, warn):
        yield {name: refresh(course, name) for name in names}


def refresh(course: Course, name: str, also: Iterable[str] = ()) -> list[Result]:
    """Regrade what is out of date, say what has changed, and renew the feedback."""
    run = Run(course, course.assignment(name), usable_cores(), warn, progress_bar)
    adopt_older_marks(course, run.assignment)
    changes = note_changes(course, name)
    touched = {*run.grade()}
    changes += note_changes(course, name) if touched else []
    print_changes(err, changes)
    results = _renew_feedback(run)
    touched.update(also, (student for student, _ in changes))
    print_attention(err, [result for result in results if result.student in touched])
    return results


def _renew_feedback(run: Run, keep: Collection[str] = ()) -> list[Result]:
    """Draw everyone's feedback from the gradebook as it is now, and return their results.

    The pages of those in `keep` stay, if the mark is for their own upload.
    """
    course, assignment = run.course, run.assignment
    stored = stored_results(course, assignment.name)
    kept = [each for each in stored if each.student in keep and each.uploader == each.student]
    results = write_feedback(
        course, assignment, [each for each in stored if each not in kept], run.jobs
    )
    results += [read_result(course, assignment, each)[0] for each in kept]
    results.sort(key=lambda result: result.student)
    print_lateness(err, results, has_late_policy(course))
    return results

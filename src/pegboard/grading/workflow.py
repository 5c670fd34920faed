"""The steps of a command that grades: `grade`, and the regrading before every export and report.

Each locks the gradebook, grades what is out of date, records the marks that have changed, and
draws the feedback again. It prints nothing: the `Summary` tells the command what to say.
"""

from __future__ import annotations

import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..course.upgrade import refuse_old_names
from ..gradebook.database import opened
from ..gradebook.groups import note_choice, store_groups
from ..gradebook.history import Change
from ..gradebook.lock import exclusive
from ..gradebook.results import Result, results_in
from ..gradebook.snapshot import Snapshot, note_take_backs, read_snapshot, record_changes
from ..gradebook.students import all_students
from ..repair.template import Template
from ..reports.feedback import write_feedback
from ..reports.graded_notebook import write_graded_notebooks
from ..support.errors import PegboardError
from ..uploads.collect import submitted_students, take_in
from ..uploads.group_file import groups_in, read_group_file
from .adoption import adopt_nbgraders_marks
from .run import Run
from .upgrade import upgrade_records


@dataclass
class Summary:
    """What one command has done to the marks of an assignment."""

    results: list[Result]  # everyone's
    changes: list[tuple[str, Change]]  # by student
    touched: set[str]  # the students who were graded, or whose mark has changed
    named: set[str] = field(default_factory=set)  # those whom the command was for, and partners

    def results_of(self, students: Collection[str]) -> list[Result]:
        return [result for result in self.results if result.student in students]


def grade_uploads(
    run: Run,
    paths: Sequence[Path],
    student: str | None = None,
    force: bool = False,
    group_file: Path | None = None,
) -> Summary:
    """File the uploads under submitted/, and grade them. The arguments are `pegboard grade`'s."""
    course, name = run.course, run.assignment.name
    refuse_old_names(run.assignment)
    group_lines = read_group_file(group_file) if group_file else []
    with exclusive(course, run.warn):
        try:
            _, earlier_changes = _catch_up(run)
            students = take_in(course, name, paths, run.warn, student)
            groups = _read_groups(run, group_file, group_lines) if group_file else None
            graded = run.grade(students, paths, force)
            if student is not None:
                with opened(course.gradebook, name) as gradebook:
                    note_choice(gradebook, students[0])
            if groups is not None:
                students = [*students, *_regroup(run, groups)]

            snapshot = read_snapshot(course, name)
            keep_feedback = students if run.use_nbgrader else ()
            summary = _finish(run, snapshot, graded, earlier_changes, keep_feedback)
        except KeyboardInterrupt:
            raise PegboardError(
                "Interrupted. What was graded is kept: run the same command to finish."
            ) from None
    summary.named = snapshot.with_partners(students)
    return summary


def refresh(run: Run) -> Summary:
    """Grade what is out of date, and draw the feedback again. The caller holds the lock."""
    snapshot, earlier_changes = _catch_up(run)
    graded = run.grade()
    if graded:
        snapshot = read_snapshot(run.course, run.assignment.name)
    return _finish(run, snapshot, graded, earlier_changes)


def _catch_up(run: Run) -> tuple[Snapshot, list[tuple[str, Change]]]:
    """Record what has changed since the last command, such as a mark from the formgrader."""
    upgrade_records(run.course, run.assignment)
    adopt_nbgraders_marks(run.course, run.assignment)
    note_take_backs(run.course, run.assignment.name)
    snapshot = read_snapshot(run.course, run.assignment.name)
    return snapshot, record_changes(run.course, run.assignment.name, snapshot)


def _finish(
    run: Run,
    snapshot: Snapshot,
    graded: Collection[str],
    earlier_changes: list[tuple[str, Change]],
    keep_feedback: Collection[str] = (),
) -> Summary:
    """Record the new marks in the history, and draw all files from the gradebook.

    Students in `keep_feedback` keep nbgrader's page, unless their mark is for a partner's upload.
    """
    course, assignment = run.course, run.assignment
    changes = earlier_changes + record_changes(course, assignment.name, snapshot)
    results = results_in(course, assignment, snapshot)

    to_draw = []
    for result in results:
        if not (result.student in keep_feedback and result.is_uploader):
            to_draw.append(result)
    write_feedback(course, assignment, to_draw, run.jobs)
    _restore_graded_notebooks(run, snapshot)

    changed = {student for student, _ in changes}
    return Summary(results, changes, touched=changed.union(graded))


def _restore_graded_notebooks(run: Run, snapshot: Snapshot) -> None:
    """Draw each notebook that is missing from autograded/, since the formgrader shows those."""
    course, name = run.course, run.assignment.name
    with opened(course.gradebook, name) as gradebook:
        template = Template(run.assignment, gradebook.saved_cells())
    for student, upload in snapshot.uploads.items():
        write_graded_notebooks(course, template, student, upload.record, only_if_missing=True)


def _read_groups(run: Run, path: Path, lines: list[tuple[str, str]]) -> dict[str, list[str]]:
    """Return the members of each group in a groups file, if it fits this class."""
    course, name = run.course, run.assignment.name
    uploaders = set(submitted_students(course, name))
    with opened(course.gradebook, name) as gradebook:
        known_students = uploaders.union(all_students(gradebook))
    groups = groups_in(path, lines, course, known_students, run.warn)

    without_upload = [group for group, members in groups.items() if uploaders.isdisjoint(members)]
    if groups and len(without_upload) == len(groups):
        raise PegboardError(
            f"{path} names nobody who has handed in {name}, such as {min(uploaders)}."
            " Use the ids that `pegboard grade` prints."
        )
    if without_upload:
        run.warn(f"No member of these groups has handed in: {', '.join(without_upload)}.")
    return groups


def _regroup(run: Run, groups: dict[str, list[str]]) -> set[str]:
    """Store the groups in place of the earlier ones. Return all who are in one, or were."""
    course, name = run.course, run.assignment.name
    with opened(course.gradebook, name) as gradebook:
        earlier_members = store_groups(gradebook, groups)

    # A student who has left a group, and has no upload, has no mark any more.
    for student in sorted(earlier_members - set(read_snapshot(course, name).students)):
        feedback = course.student_folder("feedback", student, name)
        if feedback.exists():
            shutil.rmtree(feedback)
            run.warn(f"{student} is in no group with an upload now, and so has no mark.")
    return earlier_members.union(*groups.values())

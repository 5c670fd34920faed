"""Applies the course's late policy, through nbgrader's own plugin."""

from __future__ import annotations

from datetime import datetime

from ..course import Course
from .gradebook import SUBMISSIONS, Gradebook

_EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores an extension as this date plus its length


def apply_late_policy(course: Course, gradebook: Gradebook) -> None:
    """Set every penalty afresh, so that a changed due date or extension counts at once."""
    columns = (
        "sa.student_id, sn.id, sn.late_submission_penalty, sa.timestamp, a.duedate, sa.extension"
    )
    rows = gradebook.rows(columns, SUBMISSIONS)
    if not rows:  # there may not even be a gradebook yet
        return
    late = {student: _seconds_late(*times) for student, _, _, *times in rows}
    penalties = _penalties(
        course, gradebook, {s: seconds for s, seconds in late.items() if seconds}
    )
    gradebook.connection.executemany(
        "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?",
        [
            (penalties.get(student), key)
            for student, key, penalty, *_ in rows
            if penalty != penalties.get(student)
        ],
    )


def _seconds_late(handed_in: str | None, due: str | None, extension: str | None) -> float:
    if not (handed_in and due):
        return 0
    extra = datetime.fromisoformat(extension or str(_EPOCH)) - _EPOCH
    late = datetime.fromisoformat(handed_in) - datetime.fromisoformat(due) - extra
    return max(0, late.total_seconds())


def _penalties(course: Course, gradebook: Gradebook, late: dict[str, float]) -> dict[str, float]:
    if not late or not (course.config.LateSubmissionPlugin or course.config.AssignLatePenalties):
        return {}
    from nbgrader.preprocessors import AssignLatePenalties  # takes seconds

    policy = AssignLatePenalties(config=course.config)
    policy.init_plugin()
    marks, penalties = gradebook.marks(), {}
    for student, seconds in late.items():
        score = sum(grade.score for grade in marks[student].grades.values())
        penalty = policy.plugin_inst.late_submission_penalty(student, score, seconds)
        if penalty is not None:
            penalties[student] = min(max(penalty, 0), score)
    return penalties

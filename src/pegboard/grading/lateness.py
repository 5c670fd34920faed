"""Applies the course's late policy, through nbgrader's own plugin."""

from __future__ import annotations

from ..course.folder import Course
from .gradebook import Gradebook, Marks


def apply_late_policy(course: Course, gradebook: Gradebook) -> list[str]:
    """Set every penalty afresh, from today's due date. Return whose has changed."""
    marks = gradebook.marks()
    late = {
        student: (each.handed_in - each.due).total_seconds()
        for student, each in marks.items()
        if each.handed_in and each.due and each.handed_in > each.due
    }
    penalties = _penalties(course, marks, late)
    changed = [s for s, each in marks.items() if each.penalty != penalties.get(s, 0)]
    for student in changed:
        gradebook.connection.execute(
            "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?",
            (penalties.get(student), marks[student].notebook_id),
        )
    return changed


def _penalties(course: Course, marks: dict[str, Marks], late: dict[str, float]) -> dict[str, float]:
    if not late or not (course.config.LateSubmissionPlugin or course.config.AssignLatePenalties):
        return {}
    from nbgrader.preprocessors import AssignLatePenalties  # takes seconds

    policy = AssignLatePenalties(config=course.config)
    policy.init_plugin()
    penalties = {}
    for student, seconds in late.items():
        score = marks[student].total
        penalty = policy.plugin_inst.late_submission_penalty(student, score, seconds)
        if penalty is not None:
            penalties[student] = min(max(penalty, 0), score)
    return penalties

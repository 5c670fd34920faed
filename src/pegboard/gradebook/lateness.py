"""Applies the course's late policy, through nbgrader's own plugin, and puts it into words."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from ..course.folder import Course
from .database import Gradebook, Marks
from .notes import Note

_WIDEST_OFFSET = timedelta(hours=14)  # of any time zone, from UTC


def has_late_policy(course: Course) -> bool:
    return bool(course.config.LateSubmissionPlugin or course.config.AssignLatePenalties)


def apply_late_policy(course: Course, gradebook: Gradebook) -> list[str]:
    """Set every penalty afresh, from today's due date. Return whose has changed."""
    marks, records = gradebook.marks(), gradebook.records()
    late = {
        student: (each.handed_in - each.due).total_seconds()
        for student, each in marks.items()
        if each.handed_in and each.due and each.handed_in > each.due
        if not doubt_about_the_time(course, each, records.get(student, {}))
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
    if not late or not has_late_policy(course):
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


def doubt_about_the_time(course: Course, marks: Marks, record: dict[str, Any]) -> Note | None:
    """Return why the time in an LMS's file name cannot tell whether the upload was late."""
    if not (marks.due and has_late_policy(course)):
        return None
    if record.get("time_is_unread") and not marks.handed_in:
        return Note(
            advice="The date in the upload's name cannot be read, so no late penalty was applied."
            " If it was late, write its time into timestamp.txt in its folder in submitted/."
        )
    has_no_zone = record.get("is_local_time") and "timezone" not in course.config.Exchange
    if has_no_zone and marks.handed_in and abs(marks.handed_in - marks.due) < _WIDEST_OFFSET:
        return Note(
            advice="Whether the upload was late depends on the time zone of your LMS, so no late"
            " penalty was applied. Set c.Exchange.timezone in nbgrader_config.py."
        )
    return None


def late_note(marks: Marks, written_time: str) -> str:
    """Explain a penalty to the student. `written_time` is the time as their upload gave it."""
    note = f"Late: {marks.penalty:g} points were taken off."
    if not (marks.handed_in and marks.due):
        return note
    as_written = f" ({written_time})" if written_time and not written_time.endswith("UTC") else ""
    handed_in, due = in_utc(marks.handed_in), in_utc(marks.due)
    return f"{note} It was handed in at {handed_in}{as_written}, and was due at {due}."


def in_utc(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"

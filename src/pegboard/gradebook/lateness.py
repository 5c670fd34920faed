"""Applies the course's late policy, through nbgrader's own plugin, and puts it into words."""

from __future__ import annotations

from datetime import datetime, timedelta

from ..course.folder import Course
from .database import Gradebook
from .marks import Marks, read_marks, set_penalty
from .notes import Note
from .record import HandInTime, Record

_WIDEST_OFFSET = timedelta(hours=14)  # of any time zone, from UTC


def has_late_policy(course: Course) -> bool:
    return bool(course.config.LateSubmissionPlugin or course.config.AssignLatePenalties)


def apply_late_policy(course: Course, gradebook: Gradebook) -> list[str]:
    """Set every penalty afresh, from today's due date. Return the students whose has changed."""
    everyone = read_marks(gradebook)
    penalties = _penalties(course, gradebook, everyone) if has_late_policy(course) else {}
    changed = []
    for student, marks in everyone.items():
        for notebook, earlier in marks.penalties.items():
            if earlier != penalties.get(notebook, 0):
                set_penalty(gradebook, notebook, penalties.get(notebook))
                changed.append(student)
    return changed


def _penalties(
    course: Course, gradebook: Gradebook, everyone: dict[str, Marks]
) -> dict[str, float]:
    """Ask the policy what each notebook that is certainly late should lose, as nbgrader does."""
    seconds_late = {}
    for student, marks in everyone.items():
        if not (marks.handed_in and marks.due and marks.handed_in > marks.due):
            continue
        if not doubt_about_the_time(course, marks, gradebook.record(student) or Record()):
            seconds_late[student] = (marks.handed_in - marks.due).total_seconds()
    if not seconds_late:
        return {}

    from nbgrader.preprocessors import AssignLatePenalties  # takes seconds to import

    policy = AssignLatePenalties(config=course.config)
    policy.init_plugin()
    penalties = {}
    for student, seconds in seconds_late.items():
        for notebook in everyone[student].penalties:
            score = everyone[student].total_of(notebook)
            penalty = policy.plugin_inst.late_submission_penalty(student, score, seconds)
            if penalty is not None:
                penalties[notebook] = min(max(penalty, 0), score)
    return penalties


def doubt_about_the_time(course: Course, marks: Marks, record: Record) -> Note | None:
    """Return why the time in an LMS's file name cannot tell whether the upload was late."""
    if not (marks.due and has_late_policy(course)):
        return None
    if record.time_is_unread and not marks.handed_in:
        return Note(
            advice="The date in the upload's name cannot be read, so no late penalty was applied."
            " If it was late, write its time into timestamp.txt in its folder in submitted/."
        )
    is_from_lms = record.time is not None and record.time.is_from_lms
    has_no_zone = is_from_lms and "timezone" not in course.config.Exchange
    if has_no_zone and marks.handed_in and abs(marks.handed_in - marks.due) < _WIDEST_OFFSET:
        return Note(
            advice="Whether the upload was late depends on the time zone of your LMS, so no late"
            " penalty was applied. Set c.Exchange.timezone in nbgrader_config.py."
        )
    return None


def late_note(marks: Marks, time: HandInTime | None = None) -> str:
    """Explain a late penalty, with the times from which it comes."""
    note = f"Late: {marks.penalty:g} points were taken off."
    if not (marks.handed_in and marks.due):
        return note
    handed_in = _in_utc(marks.handed_in)
    if time and time.as_written and not time.as_written.endswith("UTC"):
        handed_in += f" ({time.as_written})"
    return f"{note} It was handed in at {handed_in}, and was due at {_in_utc(marks.due)}."


def _in_utc(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"

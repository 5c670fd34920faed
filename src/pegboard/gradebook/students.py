"""Reads and writes who is in the course: their names, and whom the instructor has left out."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from ..course.folder import Course
from .database import Gradebook, Table, opened

# Why a student gets no mark. Each completes "STUDENT is ..." or "STUDENT was ...".
EXCLUDED = "in c.CourseDirectory.student_id_exclude"
REMOVED = "removed from the gradebook"


class RosterEntry(NamedTuple):
    """One student of a roster file, under the names of nbgrader's columns."""

    id: str
    first_name: str
    last_name: str
    email: str
    lms_user_id: str


def put_on_roster(gradebook: Gradebook, entries: Iterable[RosterEntry]) -> None:
    """Enter students, or replace their names. An empty email or LMS id leaves the stored one."""
    gradebook.connection.executemany(
        "INSERT INTO student (id, first_name, last_name, email, lms_user_id)"
        " VALUES (?, nullif(?, ''), nullif(?, ''), nullif(?, ''), nullif(?, ''))"
        " ON CONFLICT (id) DO UPDATE SET first_name = excluded.first_name,"
        " last_name = excluded.last_name, email = coalesce(excluded.email, email),"
        " lms_user_id = coalesce(excluded.lms_user_id, lms_user_id)",
        entries,
    )


def roster(gradebook: Gradebook) -> dict[str, str]:
    """Return the name, or '', of each student whom the instructor or nbgrader has entered."""
    # Pegboard enters a student with an empty first name, which tells its entries from the others.
    return _names(gradebook, "first_name IS NOT ''")


def all_students(gradebook: Gradebook) -> dict[str, str]:
    """Return the name, or '', of everyone on the roster or with a submission for any assignment."""
    # One whom Pegboard entered for an unreadable file alone may be no student at all.
    has_a_submission = "id IN (SELECT student_id FROM submitted_assignment)"
    names = _names(gradebook, f"first_name IS NOT '' OR {has_a_submission}")
    if gradebook.has_table(Table.GROUP):
        rows = gradebook.connection.execute(f"SELECT student, record FROM {Table.GROUP}")
        for student, entry in rows:
            if partners_name := json.loads(entry).get("name"):
                names[student] = names.get(student) or partners_name
    return names


def _names(gradebook: Gradebook, condition: str) -> dict[str, str]:
    if not gradebook.has_table("student"):
        return {}
    names = {}
    query = f"SELECT id, first_name, last_name FROM student WHERE {condition}"
    for student, first_name, last_name in gradebook.connection.execute(query):
        if last_name == student:  # as `add_student` enters one who has no name
            last_name = ""
        names[student] = f"{first_name or ''} {last_name or ''}".strip()
    return names


def add_student(gradebook: Gradebook, student: str, name: str) -> None:
    """Enter a student, unless they have a name already. With none, the formgrader shows "None"."""
    gradebook.connection.execute(
        "INSERT INTO student (id, first_name, last_name) VALUES (:id, '', :name)"
        " ON CONFLICT (id) DO UPDATE SET first_name = '', last_name = :name"
        " WHERE coalesce(first_name, '') = '' AND coalesce(last_name, id) = id",
        {"id": student, "name": name or student},
    )


def left_out_students(course: Course) -> dict[str, str]:
    """Map each student who gets no mark to the reason: `EXCLUDED` or `REMOVED`."""
    with opened(course.gradebook) as gradebook:
        reasons = dict.fromkeys(_removed_students(gradebook), REMOVED)
    for student in str(course.config.CourseDirectory.get("student_id_exclude", "")).split(","):
        if student.strip():
            reasons[student.strip()] = EXCLUDED
    return reasons


def readmit(course: Course, student: str) -> None:
    """Enter a removed student in the gradebook again. Grading gives them their name."""
    with opened(course.gradebook) as gradebook:
        gradebook.connection.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student,))


def _removed_students(gradebook: Gradebook) -> list[str]:
    """Return those whom Pegboard has graded, and whose row nbgrader has deleted since."""
    if not gradebook.has_table(Table.RECORD):
        return []
    removed = []
    query = (
        f"SELECT student, record FROM {Table.RECORD} WHERE student NOT IN (SELECT id FROM student)"
    )
    for student, record in gradebook.connection.execute(query):
        # Release 0.1.0 stored why a file is unreadable as plain text, and gave its student no row.
        cause = json.loads(record).get("unreadable")
        if not (cause and isinstance(cause, str)):
            removed.append(student)
    return removed

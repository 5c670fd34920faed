"""Tells which students the instructor has taken out of the course, in either of nbgrader's ways."""

from __future__ import annotations

import json
import sqlite3
from contextlib import closing
from typing import Any

from ..course.folder import Course
from ..support.errors import PegboardError

EXCLUDED = "in c.CourseDirectory.student_id_exclude"
REMOVED = "removed from the gradebook"


def left_out_students(course: Course) -> dict[str, str]:
    """Map each student who gets no mark to the reason: `EXCLUDED` or `REMOVED`."""
    reasons = dict.fromkeys(_removed_students(course), REMOVED)
    for student in str(course.config.CourseDirectory.get("student_id_exclude", "")).split(","):
        if student.strip():
            reasons[student.strip()] = EXCLUDED
    return reasons


def readmit(course: Course, student: str) -> None:
    """Enter a removed student in the gradebook again. Grading gives them their name."""
    _execute(course, "INSERT OR IGNORE INTO student (id) VALUES (?)", student)


def _removed_students(course: Course) -> list[str]:
    """Return those whom Pegboard has graded, and whose row nbgrader has deleted since."""
    if not course.gradebook.exists():
        return []
    if not _execute(course, "SELECT 1 FROM sqlite_master WHERE name = 'pegboard_record'"):
        return []
    query = (
        "SELECT student, record FROM pegboard_record WHERE student NOT IN (SELECT id FROM student)"
    )
    removed = []
    for student, record in _execute(course, query):
        # Release 0.1.0 stored why a file is unreadable as plain text, and gave its student no row.
        if not isinstance(json.loads(record).get("unreadable"), str):
            removed.append(student)
    return removed


def _execute(course: Course, statement: str, *values: str) -> list[Any]:
    try:
        with closing(sqlite3.connect(course.gradebook, timeout=10)) as connection, connection:
            return connection.execute(statement, values).fetchall()
    except sqlite3.Error as error:
        raise PegboardError(
            f"{course.gradebook} cannot be used ({error}). Close any program that has it open,"
            " and run the same command again."
        ) from None

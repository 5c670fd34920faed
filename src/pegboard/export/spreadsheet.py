"""Writes the marks as plain CSV."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..course.assignment import Assignment
from ..gradebook.results import Result
from ..reports.people import absent_students
from ..support.tables import as_csv


def marks_csv(
    assignment: Assignment, results: Sequence[Result], roster: Mapping[str, str]
) -> bytes:
    """Return a row for each student. Without a readable submission, the score stays blank."""
    rows = {}
    for student in absent_students(results, roster):
        rows[student] = {"name": roster[student], "status": "no submission"}
    for result in results:
        rows[result.student] = _row(result, roster)

    lines = []
    for student, row in sorted(rows.items()):
        lines.append({**row, "student": student, "max_score": _number(assignment.max_score)})
    columns = ["student", "name", "score", "max_score", "status", *assignment.max_scores]
    columns += ["late_penalty", "to_mark", "notes"]
    if any(result.adjustments for result in results):
        columns += ["points_added", "points_taken_off"]  # a signed number would be kept as text
    return as_csv(columns, lines)


def _row(result: Result, roster: Mapping[str, str]) -> dict[str, str]:
    row = {
        "name": result.name or roster.get(result.student, ""),
        "status": result.status,
        "score": _number(result.score),
        "late_penalty": _number(result.marks.penalty or None),
        "to_mark": " ".join(result.to_mark),
        "notes": " | ".join(result.notes),
    }
    if result.adjusted_by:
        column = "points_added" if result.adjusted_by > 0 else "points_taken_off"
        row[column] = _number(abs(result.adjusted_by))
    for name, exercise in result.exercises.items():
        row[name] = "" if exercise.to_mark else _number(exercise.score)
    return row


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"

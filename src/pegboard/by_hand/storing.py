"""Stores what loading.py has read from marking sheets, and says what that has replaced."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..course.assignment import Assignment
from ..gradebook.adjustments import EVERYONE, Adjustment, put_adjustments, read_adjustments
from ..gradebook.class_marks import store_class_marks
from ..gradebook.comments import by_row
from ..gradebook.database import Gradebook
from ..gradebook.manual_marks import store_by_hand
from ..gradebook.marks import read_marks
from ..gradebook.results import Result


@dataclass
class Entered:
    """What the markers gave to one student, or to everyone, by row."""

    points: dict[str, float | None] = field(default_factory=dict)  # None takes a mark back
    comments: dict[str, str] = field(default_factory=dict)
    given_in: dict[str, Path] = field(default_factory=dict)  # the file with the points


def store_rows(
    gradebook: Gradebook, assignment: Assignment, entered_for: Mapping[str, Entered]
) -> list[str]:
    """Store manual marks and comments, and return the lines to print.

    Those for everyone come first, so that a student's own line counts over them.
    """
    remarks = []
    for_everyone = entered_for.get(EVERYONE, Entered())
    if EVERYONE in entered_for:
        store_class_marks(gradebook, assignment, for_everyone.points, for_everyone.comments)

    marks_of = read_marks(gradebook)
    for student, entered in entered_for.items():
        if student == EVERYONE:
            continue
        earlier_comments, comments = by_row(assignment, marks_of[student].comments), {}
        for row, comment in entered.comments.items():
            comments[row] = f"{comment}\n\n{for_everyone.comments.get(row, '')}".strip()
            earlier = earlier_comments.get(row, "")
            if earlier not in comments[row]:
                remarks.append(f"Replaced the comment on {row} for {student}, which was: {earlier}")
        store_by_hand(gradebook, assignment, marks_of[student], entered.points, comments)
    return remarks


def store_adjustments(
    gradebook: Gradebook, results: Mapping[str, Result], entered_for: Mapping[str, Entered]
) -> list[str]:
    """Store adjustments, each in place of the one with its row. Return the lines to print."""
    remarks = []
    stored = read_adjustments(gradebook)
    for student, entered in entered_for.items():
        result = results.get(student)
        is_whole_mark = student != EVERYONE and not (result and result.is_readable)
        adjustments = stored.get(student, {})
        for row in dict.fromkeys([*entered.points, *entered.comments]):
            earlier = adjustments.pop(row, None)
            if new := _adjustment(entered, row, earlier, is_whole_mark):
                adjustments[row] = new
            if not earlier and row not in entered.points:
                remarks.append(f"The {row} for {student} has no points, so it is only a comment.")
            if earlier and earlier != new:
                remarks.append(f"Replaced the {row} for {student}, which was: {earlier}")
        put_adjustments(gradebook, student, dict(sorted(adjustments.items())))

        if is_whole_mark and any(points is not None for points in entered.points.values()):
            remarks.append(f"{student} has no readable upload, so adjustments are the whole mark.")
        partners = result.group.members if result and result.group else ()
        if left_out := [partner for partner in partners if partner not in entered_for]:
            remarks.append(f"The adjustment for {student} is not for {', '.join(left_out)}.")
    return remarks


def _adjustment(
    entered: Entered, row: str, earlier: Adjustment | None, is_whole_mark: bool
) -> Adjustment | None:
    """Return what a row's adjustment is now, or None if it is taken back."""
    comment = entered.comments.get(row, "")
    if row not in entered.points:  # only a comment, so the points stay
        if earlier:
            return Adjustment(earlier.points, comment, earlier.is_whole_mark)
        return Adjustment(0.0, comment)
    points = entered.points[row]
    if points is None or not (points or comment or is_whole_mark):
        return None
    return Adjustment(points, comment, is_whole_mark)

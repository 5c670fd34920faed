"""Keeps the points and comments that a sheet gave to everyone for a row, as for a faulty test.

Each upload gets them once, as manual marks, so they also reach a student who hands in later.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..course.assignment import Assignment
from .adjustments import EVERYONE
from .comments import by_row, comment_cells
from .database import CONVERTER, Gradebook, Table
from .manual_marks import store_by_hand
from .marks import Marks, read_marks


@dataclass
class _ClassMark:
    """What everyone gets for one row."""

    points: float | None = None
    comment: str = ""
    given_to: list[str] = field(default_factory=list)  # the students who have it already


def store_class_marks(
    gradebook: Gradebook,
    assignment: Assignment,
    points_by_row: Mapping[str, float | None],
    comments_by_row: Mapping[str, str],
) -> None:
    """Give these to everyone, now and later. Points of None take the row's manual marks back."""
    class_marks = _read(gradebook)
    for row in {*points_by_row, *comments_by_row}:
        earlier = class_marks.get(row, _ClassMark())
        points = {row: points_by_row[row]} if row in points_by_row else {}
        is_cleared = points == {row: None}
        comment = comments_by_row.get(row, "" if is_cleared else earlier.comment)
        everyone = read_marks(gradebook)
        for marks in everyone.values():
            comments = _with_comment(assignment, marks, row, comment, earlier.comment)
            store_by_hand(gradebook, assignment, marks, points, comments)
        class_marks[row] = _ClassMark(points.get(row, earlier.points), comment, sorted(everyone))
    _put(gradebook, class_marks)


def give_class_marks(gradebook: Gradebook, assignment: Assignment) -> None:
    """Give the stored points and comments to each upload that does not have them yet."""
    class_marks = _read(gradebook)
    for row, class_mark in class_marks.items():
        if row not in (*assignment.max_scores, *comment_cells(assignment)):
            continue  # the source no longer has it
        points = {} if class_mark.points is None else {row: class_mark.points}
        for student, marks in read_marks(gradebook).items():
            has_every_cell = assignment.exercise_of.keys() <= marks.grades.keys()
            if has_every_cell and student not in class_mark.given_to:
                comments = _with_comment(assignment, marks, row, class_mark.comment)
                store_by_hand(gradebook, assignment, marks, points, comments)
                class_mark.given_to.append(student)
    if class_marks:
        _put(gradebook, class_marks)


def _with_comment(
    assignment: Assignment, marks: Marks, row: str, comment: str, in_place_of: str = ""
) -> dict[str, str]:
    """Return the row's comment to store: the student's own, and below it the one for everyone."""
    if not (comment or in_place_of):
        return {}
    text = by_row(assignment, marks.comments).get(row, "")
    own = f"\n\n{text}\n\n".replace(f"\n\n{in_place_of}\n\n", "\n\n") if in_place_of else text
    return {row: f"{own.strip()}\n\n{comment}".strip()}


def _read(gradebook: Gradebook) -> dict[str, _ClassMark]:
    entry = gradebook.entries(Table.CLASS_MARK).get(EVERYONE, {})
    return CONVERTER.structure(entry, dict[str, _ClassMark])


def _put(gradebook: Gradebook, class_marks: Mapping[str, _ClassMark]) -> None:
    entry = {row: CONVERTER.unstructure(mark) for row, mark in class_marks.items()}
    gradebook.put(Table.CLASS_MARK, EVERYONE, entry)

"""Copies each student's adjustments to where the formgrader and `nbgrader export` see them.

nbgrader has no adjustments, so their sum is added to the extra credit of one cell. The gradebook
keeps how much that is, and `read_marks` takes it off again, so that it counts once.
"""

from __future__ import annotations

from .adjustments import counted_for, read_adjustments, total_of
from .database import Gradebook, Table
from .marks import Marks, read_marks


def mirror_adjustments(gradebook: Gradebook) -> None:
    """Bring the copy up to date, for every student who has a submission."""
    adjustments = read_adjustments(gradebook)
    if not adjustments:
        return
    earlier_copies = gradebook.entries(Table.MIRROR)
    for student, marks in read_marks(gradebook).items():
        earlier_row = earlier_copies.get(student, {}).get("row")
        for cell, row in marks.grade_rows.items():
            if row == earlier_row:
                _set_extra_credit(gradebook, row, marks.grades[cell].extra)

        copy = {}
        points = total_of(counted_for(student, adjustments, is_readable=True))
        if points and marks.grades:
            cell = _cell_for_the_copy(marks)
            own_extra = marks.grades[cell].extra or 0.0
            _set_extra_credit(gradebook, marks.grade_rows[cell], own_extra + points)
            copy = {"row": marks.grade_rows[cell], "points": points}
        gradebook.put(Table.MIRROR, student, copy)


def _cell_for_the_copy(marks: Marks) -> str:
    """Choose a cell that has a mark, if any has: nbgrader counts extra credit only there."""
    marked = [cell for cell, grade in marks.grades.items() if not grade.to_mark]
    return max(marked or marks.grades)


def _set_extra_credit(gradebook: Gradebook, row: str, points: float | None) -> None:
    query = "UPDATE grade SET extra_credit = ? WHERE id = ?"
    gradebook.connection.execute(query, (points, row))

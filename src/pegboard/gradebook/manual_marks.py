"""Enters a marker's points and comments in the gradebook, as the formgrader does."""

from __future__ import annotations

from collections.abc import Mapping

from ..course.assignment import Assignment
from ..course.cells import points
from ..course.conventions import NOTEBOOK_SEPARATOR
from .comments import by_cell, by_row
from .database import Gradebook
from .marks import Marks

_OF_THE_CELL = (
    "WHERE notebook_id = :notebook AND cell_id IN (SELECT c.id FROM base_cell c"
    " JOIN submitted_notebook sn ON sn.notebook_id = c.notebook_id"
    " WHERE sn.id = :notebook AND c.name = :cell)"
)
_SET_MARK = f"UPDATE grade SET manual_score = :value, needs_manual_grade = 0 {_OF_THE_CELL}"
_CLEAR_MARK = (
    "UPDATE grade SET manual_score = :value, needs_manual_grade = auto_score IS NULL"
    f" {_OF_THE_CELL}"
)
_SET_COMMENT = f"UPDATE comment SET manual_comment = nullif(:value, '') {_OF_THE_CELL}"


def store_by_hand(
    gradebook: Gradebook,
    assignment: Assignment,
    marks: Marks,
    points_by_row: Mapping[str, float | None],
    comments_by_row: Mapping[str, str],
) -> None:
    """Store what a marker gave to one upload. The rows that they left out stay as they are.

    Points of None take a row's manual mark back.
    """

    def update(statement: str, values_by_cell: Mapping[str, object]) -> None:
        for cell, value in values_by_cell.items():
            _, _, cell_id = cell.rpartition(NOTEBOOK_SEPARATOR)
            values = {"notebook": marks.notebook_of[cell], "cell": cell_id, "value": value}
            gradebook.connection.execute(statement, values)

    for row, total in points_by_row.items():
        if total is None:
            update(_CLEAR_MARK, dict.fromkeys(_cells_of(assignment, row)))
        else:
            update(_SET_MARK, _shared_out(assignment, marks, row, total))
    if comments_by_row:
        all_comments = {**by_row(assignment, marks.comments), **comments_by_row}
        update(_SET_COMMENT, by_cell(assignment, all_comments))


def _cells_of(assignment: Assignment, row: str) -> list[str]:
    return [name for name, exercise in assignment.exercise_of.items() if exercise == row]


def _shared_out(assignment: Assignment, marks: Marks, row: str, total: float) -> dict[str, float]:
    """Share a row's points among its cells. The last, the hidden tests, takes the change first."""
    cells = _cells_of(assignment, row)
    scores = {name: marks.grades[name].auto or 0.0 for name in cells}
    for name in reversed(cells):
        worth = points(assignment.tracked_cells[name]) or 0
        wanted = scores[name] + total - sum(scores.values())
        scores[name] = round(min(max(wanted, 0.0), worth), 4)
    return scores

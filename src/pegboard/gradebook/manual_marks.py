"""Enters a marker's points and comments in the gradebook, as the formgrader does."""

from __future__ import annotations

from collections.abc import Mapping

from ..course.assignment import Assignment
from ..course.cells import points
from .comments import by_cell, by_row
from .database import Gradebook, Marks

_OF_THE_CELL = (
    "WHERE notebook_id = :notebook AND cell_id IN (SELECT c.id FROM base_cell c"
    " JOIN submitted_notebook sn ON sn.notebook_id = c.notebook_id"
    " WHERE sn.id = :notebook AND c.name = :cell)"
)


def store_by_hand(
    gradebook: Gradebook,
    assignment: Assignment,
    marks: Marks,
    given: Mapping[str, float],
    comments: Mapping[str, str],
) -> None:
    """`given` and `comments` are by row. What they leave out stays as it is."""

    def update(change: str, values: Mapping[str, object]) -> None:
        gradebook.connection.executemany(
            f"UPDATE {change} {_OF_THE_CELL}",
            [{"notebook": marks.notebook_id, "cell": k, "value": v} for k, v in values.items()],
        )

    for row, total in given.items():
        scores = _shared_out(assignment, marks, row, total)
        update("grade SET manual_score = :value, needs_manual_grade = 0", scores)
    if comments:
        texts = by_cell(assignment, by_row(assignment, marks.comments) | dict(comments))
        update("comment SET manual_comment = nullif(:value, '')", texts)


def _shared_out(assignment: Assignment, marks: Marks, row: str, total: float) -> dict[str, float]:
    """Share a row's points among its cells. The last, the hidden tests, takes the change first."""
    cells = [name for name, exercise in assignment.exercise_of.items() if exercise == row]
    scores = {name: marks.grades[name].auto or 0.0 for name in cells}
    for name in reversed(cells):
        wanted = scores[name] + total - sum(scores.values())
        scores[name] = round(min(max(wanted, 0.0), points(assignment.tracked_cells[name]) or 0), 4)
    return scores

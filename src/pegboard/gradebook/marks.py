"""Reads the points and comments in nbgrader's own tables, and adds them up as nbgrader does.

A score is worked out only here, and adjustments.py then adjusts it. The formgrader writes to the
same tables.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from .database import SUBMISSIONS, Gradebook, Table

_EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores an extension as this date plus its length


class Grade(NamedTuple):
    """The points of one cell."""

    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    flagged: bool = False  # the formgrader asks a person to look

    @property
    def score(self) -> float:
        if self.manual is not None:
            return self.manual + self.counted_extra
        return (self.auto or 0.0) + self.counted_extra

    @property
    def counted_extra(self) -> float:
        """The extra credit. As in nbgrader, it counts only once the cell has a mark."""
        return 0.0 if self.to_mark else self.extra or 0.0

    @property
    def to_mark(self) -> bool:
        """Tell whether the cell still waits for a person."""
        return self.auto is None and self.manual is None


@dataclass
class Marks:
    """What nbgrader's tables hold for one student's submission."""

    # nbgrader keeps a row for each submitted notebook. These two tables use the keys of those rows.
    penalties: dict[str, float] = field(default_factory=dict)  # for lateness, by notebook
    notebook_of: dict[str, str] = field(default_factory=dict)  # by cell
    handed_in: datetime | None = None  # in UTC
    due: datetime | None = None  # in UTC, with any extension
    grades: dict[str, Grade] = field(default_factory=dict)  # by cell
    grade_rows: dict[str, str] = field(default_factory=dict)  # the database's keys for those
    comments: dict[str, str] = field(default_factory=dict)  # by cell

    @property
    def notebook_id(self) -> str:
        """The formgrader's address for the first notebook, or ''."""
        return next(iter(self.penalties), "")

    @property
    def penalty(self) -> float:
        return round(sum(self.penalties.values()), 4)

    def total_of(self, notebook: str) -> float:
        """Return one notebook's score before any late penalty."""
        cells = [cell for cell in self.grades if self.notebook_of[cell] == notebook]
        return round(sum(self.grades[cell].score for cell in cells), 4)

    @property
    def total(self) -> float:
        """The score before any late penalty."""
        return round(sum(grade.score for grade in self.grades.values()), 4)

    @property
    def score(self) -> float:
        """The score after any late penalty."""
        return round(max(0.0, self.total - self.penalty), 4)

    @property
    def automatic(self) -> dict[str, float | None]:
        """What the tests gave to each cell. None stands for a cell that a person marks."""
        return {name: grade.auto for name, grade in self.grades.items()}

    @property
    def by_hand(self) -> dict[str, list[float | None]]:
        """The manual mark and the extra credit of each cell that has either."""
        given = {}
        for name, grade in sorted(self.grades.items()):
            if grade.manual is not None or grade.extra:
                given[name] = [grade.manual, grade.extra]
        return given

    def grade_of(self, cell: str) -> Grade:
        return self.grades.get(cell, Grade())


def read_marks(gradebook: Gradebook) -> dict[str, Marks]:
    """Return the marks of every student who has a submission."""
    everyone: dict[str, Marks] = {}
    columns = "sa.student_id, sn.id, sn.late_submission_penalty, timestamp, duedate, extension"
    for student, notebook, penalty, *times in gradebook.select(columns, SUBMISSIONS):
        handed_in, due, extension = map(_time, times)
        if due and extension:
            due += extension - _EPOCH
        marks = everyone.setdefault(student, Marks(handed_in=handed_in, due=due))
        marks.penalties[notebook] = penalty or 0.0

    copies = gradebook.entries(Table.MIRROR).values()  # of adjustments: see mirror.py
    copied_into = {copy["row"]: copy["points"] for copy in copies if copy}
    columns = "t.id, auto_score, manual_score, extra_credit, needs_manual_grade"
    for cell, student, notebook, row, *points in _rows_by_cell(gradebook, "grade", columns):
        grade = Grade(*points)
        if row in copied_into and grade.extra is not None:
            grade = grade._replace(extra=round(grade.extra - copied_into[row], 4) or None)
        if student in everyone:
            everyone[student].notebook_of[cell] = notebook
            everyone[student].grades[cell] = grade
            everyone[student].grade_rows[cell] = row
    for cell, student, notebook, comment in _rows_by_cell(gradebook, "comment", "manual_comment"):
        if student in everyone:
            everyone[student].notebook_of[cell] = notebook
            if comment:
                everyone[student].comments[cell] = comment
    return everyone


def set_penalty(gradebook: Gradebook, notebook: str, penalty: float | None) -> None:
    query = "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?"
    gradebook.connection.execute(query, (penalty, notebook))


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _rows_by_cell(gradebook: Gradebook, table: str, columns: str) -> list[Any]:
    """Return (cell, student, notebook, *columns) for each row of the table `grade` or `comment`."""
    # Through the cell first: that is the only index that nbgrader gives these tables.
    return gradebook.select_by_cell(
        f"sa.student_id, sn.id, {columns}",
        "CROSS JOIN base_cell c ON c.notebook_id = n.id"
        f" CROSS JOIN {table} t ON t.cell_id = c.id"
        " CROSS JOIN submitted_notebook sn ON sn.id = t.notebook_id"
        " CROSS JOIN submitted_assignment sa ON sa.id = sn.assignment_id",
    )

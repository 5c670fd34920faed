"""Reads and writes nbgrader's gradebook.db directly: its API takes seconds to import.

Pegboard adds tables of its own, which nbgrader ignores. Each holds JSON, by assignment and student.
"""

from __future__ import annotations

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..repair.template import SavedCells
from ..support.errors import PegboardError

_SUBMISSIONS = (
    "JOIN submitted_assignment sa ON sa.assignment_id = a.id"
    " JOIN submitted_notebook sn ON sn.assignment_id = sa.id AND sn.notebook_id = n.id"
)
_EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores an extension as this date plus its length
_OWN_TABLE = """CREATE TABLE IF NOT EXISTS pegboard_{} (
    assignment TEXT NOT NULL, student TEXT NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (assignment, student))"""
# What grading noted; who worked together; how the mark has changed; what a marker was shown;
# and in which order the instructor chose files with --student.
Kind = Literal["record", "group", "history", "sheet", "choice"]


class Grade(NamedTuple):
    auto: float | None
    manual: float | None
    extra: float | None
    flagged: bool = False  # the formgrader asks a person to look

    @property
    def score(self) -> float:
        given = self.manual if self.manual is not None else self.auto or 0.0
        return given + self.counted_extra

    @property
    def counted_extra(self) -> float:
        """The extra credit. As in nbgrader, it counts only once the cell has a mark."""
        return 0.0 if self.to_mark else self.extra or 0.0

    @property
    def to_mark(self) -> bool:
        return self.auto is None and self.manual is None


@dataclass
class Marks:
    """What the gradebook holds for one student's notebook, by cell id."""

    notebook_id: str = ""  # the formgrader's address for it
    penalty: float = 0.0
    handed_in: datetime | None = None  # in UTC
    due: datetime | None = None  # with any extension
    grades: dict[str, Grade] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def total(self) -> float:
        """Return the score before any late penalty."""
        return round(sum(grade.score for grade in self.grades.values()), 4)

    @property
    def score(self) -> float:
        """Return the score after any late penalty."""
        return round(max(0.0, self.total - self.penalty), 4)

    @property
    def by_hand(self) -> dict[str, list[float | None]]:
        """Return each manual mark and extra credit."""
        grades = sorted(self.grades.items())
        return {name: [g.manual, g.extra] for name, g in grades if g.manual is not None or g.extra}


class Gradebook:
    """One assignment's part of the gradebook."""

    def __init__(self, connection: sqlite3.Connection, assignment: str) -> None:
        self.connection = connection
        self.assignment = assignment

    def has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return self.connection.execute(query, (name,)).fetchone() is not None

    def rows(self, columns: str, joins: str = "") -> list[Any]:
        """Select from this assignment's notebook `n`, joined as given."""
        if not self.has_table("notebook"):
            return []
        query = (
            f"SELECT {columns} FROM assignment a JOIN notebook n ON n.assignment_id = a.id"
            f" AND n.name = a.name {joins} WHERE a.name = ?"
        )
        return self.connection.execute(query, (self.assignment,)).fetchall()

    def saved_cells(self) -> SavedCells:
        rows = self.rows(
            "c.name, c.source, c.checksum", "JOIN source_cell c ON c.notebook_id = n.id"
        )
        return {name: (source, checksum) for name, source, checksum in rows}

    def max_scores(self) -> dict[str, float]:
        return {
            name: worth
            for table in ("grade_cells", "task_cells")
            for name, worth in self.rows(
                "c.name, t.max_score",
                f"JOIN base_cell c ON c.notebook_id = n.id JOIN {table} t ON t.id = c.id",
            )
        }

    def notebook_ids(self) -> dict[str, str]:
        return dict(self.rows("sa.student_id, sn.id", _SUBMISSIONS))

    def marks(self) -> dict[str, Marks]:
        """Return the marks of every student who has a submission."""
        found: dict[str, Marks] = defaultdict(Marks)
        for student, key, penalty, *times in self.rows(
            "sa.student_id, sn.id, sn.late_submission_penalty, timestamp, duedate, extension",
            _SUBMISSIONS,
        ):
            handed_in, due, extension = (each and datetime.fromisoformat(each) for each in times)
            due = due and due + ((extension or _EPOCH) - _EPOCH)
            found[student] = Marks(key, penalty or 0.0, handed_in, due)
        for student, cell, *scores in self._per_cell(
            "grade", "auto_score, manual_score, extra_credit, needs_manual_grade"
        ):
            if student in found:
                found[student].grades[cell] = Grade(*scores)
        for student, cell, comment in self._per_cell("comment", "manual_comment"):
            if comment and student in found:
                found[student].comments[cell] = comment
        return dict(found)

    def _per_cell(self, table: str, columns: str) -> list[Any]:
        # Through the cell first: that is the only index that nbgrader gives these tables.
        return self.rows(
            f"sa.student_id, c.name, {columns}",
            "CROSS JOIN base_cell c ON c.notebook_id = n.id"
            f" CROSS JOIN {table} t ON t.cell_id = c.id"
            " CROSS JOIN submitted_notebook sn ON sn.id = t.notebook_id"
            " CROSS JOIN submitted_assignment sa ON sa.id = sn.assignment_id",
        )

    def students(self, on_the_roster: bool = False) -> dict[str, str]:
        """Return the name of every student of the course, or '' where none is known.

        With `on_the_roster`, leave out the names that Pegboard took from uploads.
        """
        if not self.has_table("student"):
            return {}
        # One whom Pegboard entered for an unreadable file alone may be no student at all.
        rows = self.connection.execute(
            "SELECT id, first_name, last_name FROM student WHERE first_name IS NOT ''"
            " OR id IN (SELECT student_id FROM submitted_assignment)"
        )
        names = {
            student: " ".join(filter(None, (first, last))) if last != student else first or ""
            for student, first, last in rows
            if not (on_the_roster and first == "")
        }
        if self.has_table("pegboard_group") and not on_the_roster:
            for student, record in self.connection.execute(
                "SELECT student, record FROM pegboard_group"
            ):
                if partners_name := json.loads(record).get("name"):
                    names[student] = names.get(student) or partners_name
        return names

    def add_student(self, student: str, name: str) -> None:
        """Enter a student. The formgrader shows "None, None" for one who has no name at all."""
        self.connection.execute(
            "INSERT INTO student (id, first_name, last_name) VALUES (:id, '', :name)"
            " ON CONFLICT (id) DO UPDATE SET first_name = '', last_name = :name"
            " WHERE coalesce(first_name, '') = '' AND coalesce(last_name, id) = id",
            {"id": student, "name": name or student},
        )

    def has_records(self) -> bool:
        """Tell whether Pegboard has ever stored a result here, for any assignment."""
        query = "SELECT 1 FROM pegboard_record"
        return self.has_table("pegboard_record") and bool(self.connection.execute(query).fetchone())

    def records(self, kind: Kind = "record") -> dict[str, dict[str, Any]]:
        """Return what Pegboard has noted about each student."""
        if not self.has_table(f"pegboard_{kind}"):
            return {}
        query = f"SELECT student, record FROM pegboard_{kind} WHERE assignment = ?"
        rows = self.connection.execute(query, (self.assignment,))
        return {student: json.loads(record) for student, record in rows}

    def record(self, student: str) -> dict[str, Any]:
        self.connection.execute(_OWN_TABLE.format("record"))
        query = "SELECT record FROM pegboard_record WHERE assignment = ? AND student = ?"
        row = self.connection.execute(query, (self.assignment, student)).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def put_record(self, student: str, record: dict[str, Any], kind: Kind = "record") -> None:
        self.connection.execute(_OWN_TABLE.format(kind))
        self.connection.execute(
            f"INSERT OR REPLACE INTO pegboard_{kind} VALUES (?, ?, ?)",
            (self.assignment, student, json.dumps(record)),
        )

    def drop_records(self, kind: Kind) -> None:
        self.connection.execute(_OWN_TABLE.format(kind))
        query = f"DELETE FROM pegboard_{kind} WHERE assignment = ?"
        self.connection.execute(query, (self.assignment,))


@contextmanager
def opened(path: Path, assignment: str) -> Iterator[Gradebook]:
    """Open the gradebook. If there is none yet, it reads as empty and is not created."""
    try:
        with (
            closing(
                sqlite3.connect(path if path.exists() else ":memory:", timeout=10)
            ) as connection,
            connection,
        ):
            yield Gradebook(connection, assignment)
    except sqlite3.Error as error:
        if "locked" in str(error):
            raise PegboardError(
                f"{path} is locked by another program, such as a database viewer or a running"
                " nbgrader command. Close that, and run the same command again."
            ) from None
        if str(error).startswith(("no such table", "no such column")):
            raise PegboardError(
                f"{path} comes from an older nbgrader ({error}). Keep a copy of it, run"
                " `nbgrader db upgrade`, and then run the same command again."
            ) from None
        raise PegboardError(
            f"{path} cannot be used ({error}). Check the disk's free space and the file's"
            " permissions, or restore it from .pegboard/backups/; then run the same command again."
        ) from None

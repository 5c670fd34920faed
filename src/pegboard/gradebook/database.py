"""Opens gradebook.db, and reads and writes Pegboard's own tables in it.

It is used directly, since nbgrader's API takes seconds to import. Pegboard adds a few tables,
which nbgrader ignores. Each holds one JSON entry for each assignment and student.

    with opened(course.gradebook, "loops") as gradebook:
        records = gradebook.records()
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from cattrs import Converter
from cattrs.cols import is_namedtuple

from ..course.conventions import cell_prefix, graded_notebooks
from ..support.errors import PegboardError
from .old_records import converted
from .record import Record

# What nbgrader saved at release, by cell id: (source, checksum). The answers there are stubs.
SavedCells = Mapping[str, tuple[str, str]]

SUBMISSIONS = (
    "JOIN submitted_assignment sa ON sa.assignment_id = a.id"
    " JOIN submitted_notebook sn ON sn.assignment_id = sa.id AND sn.notebook_id = n.id"
)
CONVERTER = Converter(omit_if_default=True, detailed_validation=False)  # dataclasses <-> JSON


@CONVERTER.register_structure_hook_factory(is_namedtuple)
def _named_tuple_reader(cls: Any) -> Callable[[Any, Any], Any]:
    """Read a named tuple from a list. cattrs' own reader fails on postponed annotations."""
    types = get_type_hints(cls).values()
    return lambda values, _: cls(*map(CONVERTER.structure, values, types))


class Table(StrEnum):
    """Pegboard's own tables."""

    RECORD = "pegboard_record"  # the `Record` of each graded upload
    GROUP = "pegboard_group"  # who worked together
    CHOICE = "pegboard_choice"  # in which order the instructor chose files with --student
    HISTORY = "pegboard_history"  # how each mark has changed
    SHEET = "pegboard_sheet"  # what each marking sheet showed
    ADJUSTMENT = "pegboard_adjustment"  # the points that a person has added or taken off
    MIRROR = "pegboard_mirror"  # how much of nbgrader's extra credit is a copy of those
    CLASS_MARK = "pegboard_class_mark"  # what a sheet gave to everyone for a row
    QUIZ = "pegboard_quiz"  # each student's questions


class Gradebook:
    """One assignment's part of the gradebook."""

    def __init__(self, connection: sqlite3.Connection, assignment: str) -> None:
        self.connection = connection
        self.assignment = assignment

    def has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return self.connection.execute(query, (name,)).fetchone() is not None

    @cached_property
    def notebooks(self) -> dict[str, str]:
        """The database's key for each graded notebook of the assignment, by its name."""
        if not self.has_table("notebook"):
            return {}
        query = (
            "SELECT n.name, n.id, EXISTS (SELECT 1 FROM base_cell c WHERE c.notebook_id = n.id"
            " AND c.type != 'SolutionCell') FROM assignment a"
            " JOIN notebook n ON n.assignment_id = a.id WHERE a.name = ?"
        )
        keys, has_points = {}, {}
        for name, key, has_a_grade in self.connection.execute(query, (self.assignment,)):
            keys[name], has_points[name] = key, bool(has_a_grade)
        return {name: keys[name] for name in graded_notebooks(self.assignment, has_points)}

    def select(self, columns: str, joins: str = "") -> list[Any]:
        """Select from nbgrader's tables. `a` is this assignment, and `n` each graded notebook."""
        query = (
            f"SELECT {columns} FROM assignment a JOIN notebook n ON n.assignment_id = a.id"
            f" {joins} WHERE n.id = ?"
        )
        rows: list[Any] = []
        for key in self.notebooks.values():
            rows += self.connection.execute(query, (key,))
        return rows

    def select_by_cell(self, columns: str, joins: str) -> list[Any]:
        """Select likewise, where `c` is a cell. Each row begins with the name that we give it."""
        rows = []
        for notebook, cell, *values in self.select(f"n.name, c.name, {columns}", joins):
            rows.append((cell_prefix(notebook, self.notebooks) + cell, *values))
        return rows

    def saved_cells(self) -> SavedCells:
        """Return the cells as nbgrader saved them when the assignment was last released."""
        joins = "JOIN source_cell c ON c.notebook_id = n.id"
        rows = self.select_by_cell("c.source, c.checksum", joins)
        return {name: (source, checksum) for name, source, checksum in rows}

    def max_scores(self) -> dict[str, float]:
        """Return what each cell with points was worth at that release."""
        worth: dict[str, float] = {}
        for table in ("grade_cells", "task_cells"):
            joins = f"JOIN base_cell c ON c.notebook_id = n.id JOIN {table} t ON t.id = c.id"
            worth.update(self.select_by_cell("t.max_score", joins))
        return worth

    def has_submissions(self) -> bool:
        return bool(self.select("1", SUBMISSIONS))

    def has_any_record(self) -> bool:
        """Tell whether Pegboard has ever stored a record here, for any assignment."""
        if not self.has_table(Table.RECORD):
            return False
        return self.connection.execute(f"SELECT 1 FROM {Table.RECORD}").fetchone() is not None

    def records(self) -> dict[str, Record]:
        """Return each student's record."""
        return {student: _record(entry) for student, entry in self.entries(Table.RECORD).items()}

    def record(self, student: str) -> Record | None:
        self._create(Table.RECORD)
        query = f"SELECT record FROM {Table.RECORD} WHERE assignment = ? AND student = ?"
        row = self.connection.execute(query, (self.assignment, student)).fetchone()
        return _record(json.loads(row[0])) if row else None

    def put_record(self, student: str, record: Record) -> None:
        # The version comes first and is never left out, so that SQL can find older records.
        self.put(
            Table.RECORD, student, {"version": record.version, **CONVERTER.unstructure(record)}
        )

    def older_records(self) -> dict[str, dict[str, Any]]:
        """Return the records that have no version, as an earlier release stored them."""
        return self.entries(Table.RECORD, """AND record NOT LIKE '{"version":%'""")

    def entries(self, table: Table, condition: str = "") -> dict[str, dict[str, Any]]:
        """Return each student's entry in one of Pegboard's tables."""
        if not self.has_table(table):
            return {}
        query = f"SELECT student, record FROM {table} WHERE assignment = ? {condition}"
        rows = self.connection.execute(query, (self.assignment,))
        return {student: json.loads(entry) for student, entry in rows}

    def put(self, table: Table, student: str, entry: Mapping[str, Any]) -> None:
        """Add or replace a student's entry."""
        self._create(table)
        values = self.assignment, student, json.dumps(entry)
        self.connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", values)

    def clear(self, table: Table) -> None:
        """Delete all of this assignment's entries."""
        self._create(table)
        self.connection.execute(f"DELETE FROM {table} WHERE assignment = ?", (self.assignment,))

    def _create(self, table: Table) -> None:
        self.connection.execute(
            f"CREATE TABLE IF NOT EXISTS {table} (assignment TEXT NOT NULL, student TEXT NOT NULL,"
            " record TEXT NOT NULL, PRIMARY KEY (assignment, student))"
        )


def _record(entry: dict[str, Any]) -> Record:
    return CONVERTER.structure(entry, Record) if "version" in entry else converted(entry)


@contextmanager
def opened(path: Path, assignment: str = "") -> Iterator[Gradebook]:
    """Open the gradebook for one transaction. If there is none, it reads as empty."""
    try:
        connection = sqlite3.connect(path if path.exists() else ":memory:", timeout=10)
        with closing(connection), connection:
            yield Gradebook(connection, assignment)
    except sqlite3.Error as error:
        raise PegboardError(_explained(path, error)) from None


def _explained(path: Path, error: sqlite3.Error) -> str:
    """Return the cause of an SQLite error, and the next step."""
    if "locked" in str(error):
        return (
            f"{path} is locked by another program, such as a database viewer or a running"
            " nbgrader command. Close that, and run the same command again."
        )
    if str(error).startswith(("no such table", "no such column")):
        return (
            f"{path} comes from an older nbgrader ({error}). Keep a copy of it, run"
            " `nbgrader db upgrade`, and then run the same command again."
        )
    return (
        f"{path} cannot be used ({error}). Check the disk's free space and the file's"
        " permissions, or restore it from .pegboard/backups/; then run the same command again."
    )

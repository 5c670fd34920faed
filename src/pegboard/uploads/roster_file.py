"""Reads the file of `pegboard roster`, which gives the students' ids and names."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ..gradebook.students import RosterEntry
from ..support.errors import PegboardError
from ..support.tables import read_columns
from .group_file import check_id, without_decimals
from .student_ids import id_reader


def read_roster_file(path: Path, known: Iterable[str]) -> list[RosterEntry]:
    """Return one entry for each student. An id that a spreadsheet has changed finds its `known`."""
    find_student = id_reader(known)
    entries: dict[str, RosterEntry] = {}
    lines = read_columns(path, "id", "first name", "last name", optional=("email", "lms user id"))
    for typed_id, first_name, last_name, email, lms_user_id in lines:
        if not typed_id:
            raise PegboardError(f"{path} has no id for {first_name} {last_name}. Add it.")
        check_id(path, typed_id)
        student = find_student(typed_id) or without_decimals(typed_id)
        entry = RosterEntry(student, first_name, last_name, email, lms_user_id)
        if entries.setdefault(student, entry) != entry:
            raise PegboardError(f"{path} has two different lines for {student}. Keep one.")
    if not entries:
        raise PegboardError(f"{path} lists no student. Add a line for each, below the headings.")
    return list(entries.values())

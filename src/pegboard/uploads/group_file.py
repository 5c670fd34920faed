"""Reads the file of `pegboard grade --groups`, which says who worked together.

`read_group_file` checks the file before anything is graded. `groups_in` then matches its lines to
the course's student ids.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.tables import read_columns
from .student_ids import id_reader, safe_name, student_ids

_ROUNDED = re.compile(r"[\d.,]+E\+?\d+", re.IGNORECASE)


def read_group_file(path: Path) -> list[tuple[str, str]]:
    """Return each line's group and student."""
    rows = read_columns(path, "group", "student")
    lines = [(unicodedata.normalize("NFKC", group), student) for group, student in rows]
    for group, student in lines:
        if not student:
            raise PegboardError(f"{path} has no student in a line of {group!r}. Add their id.")
        check_id(path, student)
    return lines


def check_id(path: Path, student: str) -> None:
    """Refuse what cannot be a student's id."""
    if _ROUNDED.fullmatch(student):
        raise PegboardError(
            f"{path} has the id {student}, which a spreadsheet has rounded. Format that column"
            " as text, and enter the ids again."
        )
    if safe_name(student) != student:
        raise PegboardError(
            f"{path} has the student {student!r}, which is no id. Give the id that"
            " `pegboard grade` prints."
        )


def groups_in(
    path: Path,
    lines: list[tuple[str, str]],
    course: Course,
    known: Iterable[str],
    warn: Callable[[str], None],
) -> dict[str, list[str]]:
    """Map each group to its members' ids, and warn of lines that look mistyped.

    A member who handed nothing in need not be among the `known` students.
    """
    known = set(known)
    find_student = id_reader(known)
    groups: dict[str, list[str]] = defaultdict(list)
    group_of: dict[str, str] = {}
    new_ids = student_ids(course, [without_decimals(typed_id) for _, typed_id in lines])
    first_spellings: dict[str, str] = {}
    for group, typed_id in lines:
        if not group:
            continue
        student = find_student(typed_id) or new_ids[without_decimals(typed_id)]
        group = first_spellings.setdefault(_key(group), group)
        if group_of.setdefault(student, group) != group:
            raise PegboardError(
                f"{path} has {student} in both {group_of[student]} and {group}. Keep one line."
            )
        if student not in groups[group]:
            groups[group].append(student)
    if alone := [typed_id for group, typed_id in lines if not group]:
        warn(f"{path} names no group for these, so each is graded alone: {', '.join(alone)}.")
    if unknown := sorted(group_of.keys() - known):
        warn(
            f"{path} has these ids, with no upload and on no roster. They get their group's mark,"
            f" so check that they are right: {', '.join(unknown)}. For Moodle, give the full name"
            " instead: only that is the same in every assignment."
        )
    if single := [repr(group) for group, members in groups.items() if len(members) == 1]:
        warn(f"{path} has only one member in {', '.join(single)}. Check the spelling.")
    return {group: sorted(members) for group, members in groups.items()}


def without_decimals(typed_id: str) -> str:
    """Undo a spreadsheet's formatting of a numeric id: `123.00` becomes `123`."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", typed_id)


def _key(group: str) -> str:
    """Normalize a group's name, so that capitals and spacing make no difference."""
    return " ".join(group.casefold().split())

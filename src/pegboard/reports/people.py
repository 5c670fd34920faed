"""Tells which ids are one person. Moodle numbers its participants anew in each assignment.

So a person has one id for each Moodle assignment, and perhaps one on the roster. Only the name
joins them. It decides which rows a table has, and never who gets a mark.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..gradebook.results import Result
from ..support.tables import plain
from ..uploads.lms_names import MOODLE


def moodle_names(results: Iterable[Result]) -> dict[str, str]:
    """Map each name from Moodle, made comparable, to Moodle's own spelling."""
    return {
        _comparable(result.lms_name): result.lms_name for result in results if result.lms == MOODLE
    }


def names_to_follow(
    results: Sequence[Result], names: Mapping[str, str], in_moodle: Mapping[str, str]
) -> dict[str, str]:
    """Map the ids of one assignment to their names in Moodle. Namesakes keep their ids.

    `names` holds the gradebook's name for each id, and `in_moodle` comes from `moodle_names`.
    """
    name_of = {result.student: _name(result, names) for result in results}
    bearers = Counter(name_of.values())
    return {
        student: in_moodle[name]
        for student, name in name_of.items()
        if name in in_moodle and bearers[name] == 1
    }


def absent_students(results: Sequence[Result], names: Mapping[str, str]) -> list[str]:
    """Return an id for each person in the gradebook's `names` who has none of these results."""
    present = {result.student for result in results}
    absent = [student for student in names if student not in present]
    if not moodle_names(results):
        return absent
    results_by_name = Counter(_name(result, names) for result in results)
    ids_by_name = defaultdict(list)
    shown = []
    for student, name in names.items():
        if name or " " in student:
            ids_by_name[_comparable(name or student)].append(student)
        elif student not in present:
            shown.append(student)
    for name, students in ids_by_name.items():
        # Each login is a person, whereas any number of Moodle's numbers can be one.
        people = [student for student in students if not student.isdigit()] or students[-1:]
        if len(people) > results_by_name[name]:  # of namesakes, any one may be the absent one
            shown += [student for student in people if student not in present]
    return shown


def _name(result: Result, names: Mapping[str, str]) -> str:
    """Return a student's name, made comparable. A partner's id may be the name itself."""
    if result.lms == MOODLE:
        return _comparable(result.lms_name)
    return _comparable(names.get(result.student) or result.student)


def _comparable(name: str) -> str:
    """Put a full name into lower case. One word must match exactly, since it may be a login."""
    return plain(name) if " " in name else name

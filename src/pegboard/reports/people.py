"""Tells which ids belong to one person, for tables that span several assignments.

Moodle numbers its participants anew in each assignment. So a person has one id for each Moodle
assignment, and perhaps another on the roster, and only their name joins these. That decides which
rows a table has, and never who gets a mark.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..gradebook.results import Result
from ..support.tables import plain
from ..uploads.lms_names import MOODLE


def moodle_names(results: Iterable[Result]) -> dict[str, str]:
    """Map each name from Moodle, made comparable, to Moodle's own spelling."""
    names = [result.lms_name for result in results if result.lms == MOODLE]
    return {_comparable(name): name for name in names}


def names_to_follow(
    results: Sequence[Result], names: Mapping[str, str], in_moodle: Mapping[str, str]
) -> dict[str, str]:
    """Map the ids of one assignment to their names in Moodle. Namesakes keep their ids.

    `names` holds the gradebook's name for each id, and `in_moodle` comes from `moodle_names`.
    """
    name_of = {result.student: _name(result, names) for result in results}
    students_with = Counter(name_of.values())
    followed = {}
    for student, name in name_of.items():
        if name in in_moodle and students_with[name] == 1:
            followed[student] = in_moodle[name]
    return followed


def absent_students(results: Sequence[Result], names: Mapping[str, str]) -> list[str]:
    """Return an id for each person in the gradebook's `names` who has none of these results."""
    present = {result.student for result in results}
    if not moodle_names(results):
        return [student for student in names if student not in present]

    absent, ids_by_name = [], defaultdict(list)
    for student, name in names.items():
        if name or " " in student:  # a partner's id may be their full name
            ids_by_name[_comparable(name or student)].append(student)
        elif student not in present:
            absent.append(student)

    results_by_name = Counter(_name(result, names) for result in results)
    for name, students in ids_by_name.items():
        # Each login is a person, whereas any number of Moodle's numbers can be one.
        logins = [student for student in students if not student.isdigit()]
        people = logins or [students[-1]]
        if len(people) > results_by_name[name]:  # of namesakes, any one may be the absent one
            absent += [student for student in people if student not in present]
    return absent


def _name(result: Result, names: Mapping[str, str]) -> str:
    """Return a student's name, made comparable. A partner's id may be the name itself."""
    if result.lms == MOODLE:
        return _comparable(result.lms_name)
    return _comparable(names.get(result.student) or result.student)


def _comparable(name: str) -> str:
    """Put a full name into lower case. One word must match exactly, since it may be a login."""
    return plain(name) if " " in name else name

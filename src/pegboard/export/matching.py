"""Finds each submission's rows in an LMS's file: by id, or for a Moodle team by its group."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..gradebook.results import Result
from ..support.tables import Row, Sheet, plain
from ..uploads.lms_names import BLACKBOARD, GOOGLE_CLASSROOM, MOODLE, TEAMS, blackboard_label
from ..uploads.student_ids import untagged

NO_STUDENT = "Submissions without a student"
_SEVERAL = "Submissions that fit several students"
_OTHER_NAME = "Matched by id, but under another name. Check these before you upload"


@dataclass
class Roster:
    """The students in an LMS's export, with tables for looking them up."""

    lms: str
    sheet: Sheet
    students: list[tuple[str, Row]]  # each with the LMS's id
    name_columns: list[int]
    other_id_columns: list[int]  # logins and the like, for uploads that are named by those
    group_columns: list[int] = field(default_factory=list, kw_only=True)  # that may name a team
    has_teams: bool = field(default=False, kw_only=True)  # the file has a column named Group

    def name_in(self, row: Row) -> str:
        return " ".join(row[index].strip() for index in self.name_columns)

    @cached_property
    def by_login(self) -> dict[str, set[str]]:
        """Map each login or email address, with and without its domain, to its students' ids."""
        keys = defaultdict(set)
        for key, row in self.students:
            for column in self.other_id_columns:
                login = row[column].strip().casefold()
                for form in {login, re.sub("@.*", "", login)} - {""}:
                    keys[form].add(key)
        return dict(keys)

    @cached_property
    def by_name(self) -> dict[str, set[str]]:
        """Map each full name, in lower case, to the ids of those who bear it."""
        keys = defaultdict(set)
        for key, row in self.students:
            keys[plain(self.name_in(row))].add(key)
        return dict(keys)

    @cached_property
    def groups(self) -> dict[str, dict[str, set[str]]]:
        """Return the members' ids of each group, as `groups[_letters(name)][name]`."""
        groups: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for key, row in self.students:
            for column in self.group_columns:
                if name := row[column].strip():
                    groups[_letters(name)][name].add(key)
        return dict(groups)


def match(
    roster: Roster, results: Sequence[Result], remarks: dict[str, list[str]]
) -> tuple[dict[str, list[Result]], set[str]]:
    """Return the results that fit each of the LMS's ids, and which submissions are teams'.

    A submission that fits no student, or several, is added to `remarks` instead.
    """
    rows = dict(roster.students)
    claims = defaultdict(list)
    teams = set()
    for result in results:
        if result.lms == MOODLE and _letters(result.lms_name) in roster.groups:
            teams.add(result.student)
    for result in results:
        who = f"{result.student} {result.name}".strip()
        if result.student in teams:
            fits = list(roster.groups[_letters(result.lms_name)].values())
        else:
            fits = [{key} for key in _ids_of(result, roster) if key in rows]
            is_moodle_id = fits and result.lms == MOODLE
            if is_moodle_id and not _is_named(result, rows[result.student], roster):
                if teams or roster.has_teams:
                    fits = []  # the number is a group's, and some participant has it too
                else:
                    remarks[_OTHER_NAME].append(f"{who}: {roster.name_in(rows[result.student])}")
        if len(fits) == 1:
            for key in fits[0]:
                claims[key].append(result)
        else:
            remarks[_SEVERAL if fits else NO_STUDENT].append(who)
    return dict(claims), teams


def _ids_of(result: Result, roster: Roster) -> set[str]:
    """Return the LMS's ids that a result may belong to."""
    student = untagged(result.student)
    if result.lms in ("", TEAMS, GOOGLE_CLASSROOM):
        keys = {student} | roster.by_login.get(student.casefold(), set())
        if roster.lms == MOODLE and not result.is_uploader:  # a partner may be given by name
            keys |= roster.by_name.get(plain(student), set())
        return keys
    if result.lms != roster.lms:
        return set()
    if result.lms == BLACKBOARD:  # only the roster knows for sure where the title ends
        label = blackboard_label(result.filename).casefold()
        fits = [key for key, _ in roster.students if label.endswith(f"_{key.casefold()}")]
        longest = max((len(key) for key in fits), default=0)
        return {key for key in fits if len(key) == longest}
    return {student}


def _is_named(result: Result, row: Row, roster: Roster) -> bool:
    """Tell whether a Moodle folder bears the name in a row, or its anonymous `Participant`."""
    in_folder = set(plain(result.lms_name).split())
    in_row = set(plain(roster.name_in(row)).split())
    identifier = row[roster.sheet.column("Identifier") or 0]
    is_anonymous = _letters(identifier) == _letters(result.lms_name) + result.student
    return is_anonymous or in_row <= in_folder


def _letters(name: str) -> str:
    """Reduce a name to what is left of it in the name of a Moodle folder."""
    return plain(re.sub("&?amp;", "", name)).replace(" ", "") or name

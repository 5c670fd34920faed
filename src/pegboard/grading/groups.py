"""Keeps who worked together, and tells whose upload counts for each group."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..intake.notes import Note
from .gradebook import Gradebook, Marks


class Group(NamedTuple):
    name: str
    members: Sequence[str]
    counts: str  # the member whose upload gives them all their mark
    doubt: Note | None


def store_groups(gradebook: Gradebook, groups: Mapping[str, Sequence[str]]) -> None:
    """Replace the assignment's groups."""
    gradebook.drop_records("group")
    for name, members in groups.items():
        for student in members:
            gradebook.put_record(student, {"group": name}, "group")


def groups_of(
    gradebook: Gradebook, uploads: Mapping[str, tuple[Marks | None, dict[str, Any]]]
) -> list[Group]:
    """Return the groups that have an upload. `uploads` has no marks for an unreadable one."""
    members = defaultdict(list)
    for student, record in sorted(gradebook.records("group").items()):
        members[record["group"]].append(student)
    return [
        _group(name, students, own)
        for name, students in members.items()
        if len(students) > 1
        if (own := {each: uploads[each] for each in students if each in uploads})
    ]


def _group(
    name: str, members: list[str], uploads: Mapping[str, tuple[Marks | None, dict[str, Any]]]
) -> Group:
    readable = {student: marks for student, (marks, _) in uploads.items() if marks}

    def rank(student: str) -> tuple[float, bool, float]:
        # Not by the whole score, or marking by hand could change whose upload counts.
        marks = readable[student]
        automatic = sum(grade.auto or 0 for grade in marks.grades.values())
        return automatic, bool(marks.by_hand or marks.comments), -marks.penalty

    counts = max(readable, key=rank, default=next(iter(uploads)))
    work = {record.get("own_cells") if marks else None for marks, record in uploads.values()}
    marked = [marks.by_hand for marks in readable.values() if marks.by_hand]
    doubt = None
    if len(work) > 1:
        doubt = Note(
            f"The group handed in different files. That of {counts} has the best test results.",
            f"If another should count, grade that file with --student {counts}.",
        )
    elif any(each != marked[0] for each in marked):
        doubt = Note(
            advice=f"The group's copies have different manual marks, and those of {counts} count."
            " Make them agree in the formgrader."
        )
    return Group(name, members, counts, doubt)

"""Keeps who worked together, and tells whose upload counts for each group."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .database import Gradebook, Marks
from .notes import Note

# Each student's marks, or None if their upload is unreadable, and its record.
Uploads = Mapping[str, tuple[Marks | None, dict[str, Any]]]


class Group(NamedTuple):
    name: str
    members: Sequence[str]
    counts: str  # the member whose upload gives them all their mark
    doubts: Sequence[Note]


def store_groups(gradebook: Gradebook, groups: Mapping[str, Sequence[str]]) -> None:
    """Replace the assignment's groups."""
    earlier = gradebook.records("group")  # an export may have added a member's name
    gradebook.drop_records("group")
    for name, members in groups.items():
        for student in members:
            gradebook.put_record(student, earlier.get(student, {}) | {"group": name}, "group")


def note_choice(gradebook: Gradebook, student: str) -> None:
    """Remember that the instructor's latest choice of a file, with --student, is this student's."""
    latest = max((each["order"] for each in gradebook.records("choice").values()), default=0)
    gradebook.put_record(student, {"order": latest + 1}, "choice")


def groups_of(gradebook: Gradebook, uploads: Uploads) -> list[Group]:
    """Return the groups that have an upload."""
    members = defaultdict(list)
    choices = {student: each["order"] for student, each in gradebook.records("choice").items()}
    for student, record in sorted(gradebook.records("group").items()):
        members[record["group"]].append(student)
    return [
        _group(name, students, own, choices)
        for name, students in members.items()
        if len(students) > 1
        if (own := {each: uploads[each] for each in students if each in uploads})
    ]


def _group(name: str, members: list[str], uploads: Uploads, choices: Mapping[str, int]) -> Group:
    readable = {student: marks for student, (marks, _) in uploads.items() if marks}

    def rank(student: str) -> tuple[bool, int, float, float, bool]:
        marks, is_chosen = readable[student], bool(uploads[student][1].get("is_chosen"))
        # Not by the whole score, or marking by hand could change whose upload counts.
        automatic = sum(grade.auto or 0 for grade in marks.grades.values())
        share_kept = marks.score / marks.total if marks.total else 1  # after any late penalty
        return (
            is_chosen,
            choices.get(student, 0) if is_chosen else 0,
            round(automatic * share_kept, 4),
            -marks.penalty,
            bool(marks.by_hand or marks.comments),
        )

    counts = max(readable, key=rank, default=next(iter(uploads)))
    return Group(name, members, counts, list(_doubts(counts, uploads)))


def _doubts(counts: str, uploads: Uploads) -> Iterator[Note]:
    """Yield what a person should know about the uploads that do not count."""
    ours, record = uploads[counts]
    work = {each.get("own_cells") if marks else None for marks, each in uploads.values()}
    if len(work) > 1:
        why = "is the instructor's choice" if record.get("is_chosen") else "scores best"
        yield Note(
            f"The group handed in different files. That of {counts} {why}.",
            f"If another should count, grade that file with --student {counts}.",
        )
    for student, (marks, other) in uploads.items():
        if student == counts:
            continue
        given = (marks.by_hand, marks.comments) if marks else ()
        if ours and any(given) and given != (ours.by_hand, ours.comments):
            yield Note(
                advice=f"The manual marks and comments on the upload of {student} do not count."
                f" Give the same to that of {counts}."
            )
        stored_notes = [*other.get("notes", ()), *other.get("doubts", ())]
        for note in dict.fromkeys(map(Note.from_stored, stored_notes)):
            if note.needs_person:
                yield Note(advice=f"About the upload of {student}: {note}")

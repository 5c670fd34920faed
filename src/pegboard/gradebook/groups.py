"""Keeps who worked together, and decides whose upload gives each group its mark."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .database import Gradebook, Table
from .marks import Marks
from .notes import Note
from .record import Record


class OwnUpload(NamedTuple):
    """What the gradebook holds of one student's own upload."""

    record: Record
    marks: Marks | None  # None if it cannot be read
    is_gone: bool = False  # it was graded, and has since been deleted from submitted/


class Group(NamedTuple):
    name: str
    members: Sequence[str]
    uploader: str  # the member whose upload gives them all their mark
    doubts: Sequence[Note]


def store_groups(gradebook: Gradebook, groups: Mapping[str, Sequence[str]]) -> set[str]:
    """Replace the assignment's groups. Return everyone who was in a group before."""
    earlier = gradebook.entries(Table.GROUP)
    gradebook.clear(Table.GROUP)
    for name, members in groups.items():
        for student in members:
            gradebook.put(Table.GROUP, student, {**earlier.get(student, {}), "group": name})
    return set(earlier)


def name_partners(gradebook: Gradebook, names: Mapping[str, str]) -> None:
    """Keep the names of members who have no upload to take a name from."""
    entries = gradebook.entries(Table.GROUP)
    for student, name in names.items():
        gradebook.put(Table.GROUP, student, {**entries[student], "name": name})


def note_choice(gradebook: Gradebook, student: str) -> None:
    """Remember that the file which the instructor chose last, with --student, is this one's."""
    latest = max(_order_of_choices(gradebook).values(), default=0)
    gradebook.put(Table.CHOICE, student, {"order": latest + 1})


def _order_of_choices(gradebook: Gradebook) -> dict[str, int]:
    return {student: entry["order"] for student, entry in gradebook.entries(Table.CHOICE).items()}


def read_groups(gradebook: Gradebook, uploads: Mapping[str, OwnUpload]) -> dict[str, Group]:
    """Return the group of each student who is in one that has an upload."""
    members_of = defaultdict(list)
    for student, entry in sorted(gradebook.entries(Table.GROUP).items()):
        members_of[entry["group"]].append(student)

    choices, groups = _order_of_choices(gradebook), {}
    for name, members in members_of.items():
        own_uploads = {member: uploads[member] for member in members if member in uploads}
        if len(members) > 1 and own_uploads:
            uploader = _whose_upload_counts(own_uploads, choices)
            group = Group(name, members, uploader, _doubts(uploader, own_uploads))
            groups.update(dict.fromkeys(members, group))
    return groups


def _whose_upload_counts(uploads: Mapping[str, OwnUpload], choices: Mapping[str, int]) -> str:
    """Choose the instructor's latest choice, or else the best automatic score after lateness."""

    def rank(student: str) -> tuple[float, ...]:
        record, marks, _ = uploads[student]
        if marks is None:
            return ()
        # Not by the whole score, or marking by hand could change whose upload counts.
        automatic = sum(grade.auto or 0 for grade in marks.grades.values())
        share_after_lateness = marks.score / marks.total if marks.total else 1
        return (
            record.is_chosen,
            choices.get(student, 0) if record.is_chosen else 0,
            round(automatic * share_after_lateness, 4),
            -marks.penalty,
            bool(marks.by_hand or marks.comments),
        )

    return max(uploads, key=rank)


def _doubts(uploader: str, uploads: Mapping[str, OwnUpload]) -> list[Note]:
    """Return what a person should know about the uploads that do not count."""
    counted, doubts = uploads[uploader], []
    versions = {upload.record.work_hash if upload.marks else None for upload in uploads.values()}
    if len(versions) > 1:
        why = "is the instructor's choice" if counted.record.is_chosen else "scores best"
        doubts.append(
            Note(
                f"The group handed in different files. That of {uploader} {why}.",
                f"If another should count, grade that file with --student {uploader}.",
            )
        )
    for student, upload in uploads.items():
        if student == uploader:
            continue
        if _has_other_marking(upload.marks, counted.marks):
            advice = (
                f"The manual marks and comments on the upload of {student} do not count."
                f" Give the same to that of {uploader}."
            )
            doubts.append(Note(advice=advice))
        for note in (*upload.record.notes, *upload.record.doubts):
            if note.needs_person:
                doubts.append(Note(advice=f"About the upload of {student}: {note}"))
    return doubts


def _has_other_marking(marks: Marks | None, counted: Marks | None) -> bool:
    """Tell whether a person has marked an upload differently from the one that counts."""
    if not (marks and counted and (marks.by_hand or marks.comments)):
        return False
    return (marks.by_hand, marks.comments) != (counted.by_hand, counted.comments)

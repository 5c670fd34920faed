"""Gathers what the gradebook holds for each student, with a group's upload for all its members."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..course.folder import Course
from ..gradebook.database import Marks, opened
from ..gradebook.groups import Group, groups_of
from ..gradebook.lateness import doubt_about_the_time
from ..gradebook.notes import Note
from ..gradebook.students import left_out_students

_IN_THE_LMS = ("name", "lms", "filename")  # what a member keeps of an upload that does not count


class Stored(NamedTuple):
    student: str
    marks: Marks | None  # None if the upload is unreadable
    record: dict[str, Any]
    roster_name: str = ""
    group: Group | None = None
    history: dict[str, Any] | None = None
    time_doubt: Note | None = None  # why it is unclear whether the upload was late

    @property
    def uploader(self) -> str:
        """Return the student whose upload counts for this one."""
        return self.group.counts if self.group else self.student


def stored_results(
    course: Course, name: str, students: Iterable[str] | None = None
) -> list[Stored]:
    """Return everyone who has a result, or these students and their partners."""
    with opened(course.gradebook, name) as gradebook:
        marks, records = gradebook.marks(), gradebook.records()
        names, histories = gradebook.students(on_the_roster=True), gradebook.records("history")
        uploads = {
            student: upload
            for student in {*marks, *records}
            if (upload := _upload(course, name, student, marks.get(student), records))
        }
        left_out = left_out_students(course)
        for student in left_out.keys() & {*marks, *records}:
            uploads[student] = None, {"unreadable": _not_graded(student).stored()}
        groups = {each: group for group in groups_of(gradebook, uploads) for each in group.members}
    wanted = {*uploads, *groups}
    if students is not None:
        wanted &= {m for s in students for m in (groups[s].members if s in groups else [s])}
    found = []
    for student in sorted(wanted - left_out.keys()):
        group = groups.get(student)
        theirs, record = uploads[group.counts if group else student]
        if group and group.counts != student:
            own = uploads[student][1] if student in uploads else {}
            record = record | {key: own.get(key, "") for key in _IN_THE_LMS}
        doubt = doubt_about_the_time(course, theirs, record) if theirs else None
        name_on_roster, history = names.get(student, ""), histories.get(student)
        found.append(Stored(student, theirs, record, name_on_roster, group, history, doubt))
    return found


def _not_graded(student: str) -> Note:
    """Return what the partners of a student who is left out are told, if they have no upload."""
    return Note(
        f"The group's upload is that of {student}, who is not graded.",
        "Grade that file with --student and the id of a partner.",
        needs_person=True,
    )


def _upload(
    course: Course, name: str, student: str, marks: Marks | None, records: dict[str, Any]
) -> tuple[Marks | None, dict[str, Any]] | None:
    """Return the marks and the record of a student's own upload, unless it was taken back."""
    record, submitted = records.get(student, {}), course.student_folder("submitted", student, name)
    if not submitted.exists():
        graded = course.student_folder("autograded", student, name)
        if not (marks and graded.exists()):
            return None
        gone = Note(
            "The upload is gone from submitted/, so its mark cannot be checked.",
            f"Grade it again once you have restored {submitted}, or take it back by deleting"
            f" {graded} too.",
            needs_person=True,
        )
        record = record | {"unreadable": gone.stored(), "is_gone": True}
    if record.get("unreadable"):
        return None, record
    return (marks, record) if marks else None

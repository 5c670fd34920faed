"""Reads all that the gradebook holds about one assignment, and compares it with the last time."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..course.folder import Course
from .adjustments import Adjustment, Adjustments, counted_for, read_adjustments
from .database import opened
from .groups import Group, OwnUpload, read_groups
from .history import Change, History, Seen, change_between, put_history, read_histories
from .marks import Marks, read_marks
from .notes import Note
from .record import Record
from .students import left_out_students, roster

_STEPS = ("submitted", "autograded")
NO_UPLOAD = Note("There is no upload for this assignment.")


@dataclass
class Snapshot:
    """One assignment's part of the gradebook. Every table is by student."""

    uploads: dict[str, OwnUpload]
    groups: dict[str, Group]
    histories: dict[str, History]
    roster_names: dict[str, str]
    left_out: set[str]
    adjustments: Adjustments

    @property
    def students(self) -> list[str]:
        """Everyone who has a result: for their own upload, their group's, or an adjustment."""
        return sorted({*self.uploads, *self.groups} - self.left_out)

    def uploader_for(self, student: str) -> str:
        """Return the student whose upload counts for this one."""
        return self.groups[student].uploader if student in self.groups else student

    def adjustments_for(self, student: str) -> list[Adjustment]:
        """Return the adjustments that count for a student."""
        upload = self.uploads[self.uploader_for(student)]
        if upload.is_gone:
            return []
        return counted_for(student, self.adjustments, is_readable=upload.marks is not None)

    def with_partners(self, students: Iterable[str]) -> set[str]:
        """Return these students, and the other members of their groups."""
        everyone = set(students)
        for student in everyone & self.groups.keys():
            everyone.update(self.groups[student].members)
        return everyone


def read_snapshot(course: Course, name: str) -> Snapshot:
    left_out = set(left_out_students(course))
    with opened(course.gradebook, name) as gradebook:
        marks, records = read_marks(gradebook), gradebook.records()
        uploads = {}
        for student in {*marks, *records}:
            if student in left_out:
                uploads[student] = OwnUpload(Record(unreadable=_not_graded(student)), None)
                continue
            record = records.get(student, Record())  # nbgrader's own command stores none
            if upload := _own_upload(course, name, student, record, marks.get(student)):
                uploads[student] = upload
        groups = read_groups(gradebook, uploads)
        adjustments = read_adjustments(gradebook)
        for student in adjustments.keys() - {*uploads, *groups}:
            if counted_for(student, adjustments, is_readable=False):
                uploads[student] = OwnUpload(Record(unreadable=NO_UPLOAD), None)
        histories = read_histories(gradebook)
        return Snapshot(uploads, groups, histories, roster(gradebook), left_out, adjustments)


def record_changes(course: Course, name: str, snapshot: Snapshot) -> list[tuple[str, Change]]:
    """Compare every score with the one last seen, and return the changes by student.

    The histories are brought up to date, in the gradebook and in the snapshot.
    """
    changes = []
    with opened(course.gradebook, name) as gradebook:
        for student in snapshot.students:
            uploader = snapshot.uploader_for(student)
            upload = snapshot.uploads[uploader]
            if upload.is_gone:
                continue
            now = Seen.of(uploader, upload, snapshot.adjustments_for(student))
            history = snapshot.histories.get(student)
            if history and history.seen == now:
                continue
            first = Seen.of(uploader, upload, []) if upload.record.unreadable else now
            history = snapshot.histories.setdefault(student, History(first))
            if change := change_between(history.seen, now):
                history.changes.append(change)
                changes.append((student, change))
            history.seen = now
            put_history(gradebook, student, history)
    return changes


def _not_graded(student: str) -> Note:
    """Return what the partners of a student who is left out are told, if they have no upload."""
    return Note(
        f"The group's upload is that of {student}, who is not graded.",
        "Grade that file with --student and the id of a partner.",
        needs_person=True,
    )


def note_take_backs(course: Course, name: str) -> None:
    """Mark the records of uploads that the instructor has taken back.

    They do that by deleting a student's folders in both submitted/ and autograded/. Deleting all of
    autograded/ takes nothing back.
    """
    if not course.folder("autograded").exists():
        return
    with opened(course.gradebook, name) as gradebook:
        for student in read_marks(gradebook):
            folders = [course.student_folder(step, student, name) for step in _STEPS]
            if not any(folder.exists() for folder in folders):
                record = gradebook.record(student) or Record()
                if not record.is_taken_back:
                    gradebook.put_record(student, replace(record, is_taken_back=True))


def _own_upload(
    course: Course, name: str, student: str, record: Record, marks: Marks | None
) -> OwnUpload | None:
    """Return a student's upload, or None if they have none."""
    submitted, autograded = (course.student_folder(step, student, name) for step in _STEPS)
    if submitted.exists():
        if record.unreadable:
            return OwnUpload(record, None)
        return OwnUpload(record, marks) if marks else None

    if marks is None or record.is_taken_back:
        return None
    cause = Note(
        "The upload is gone from submitted/, so its mark cannot be checked.",
        f"Grade it again once you have restored {submitted}, or take it back by deleting"
        f" {autograded} too.",
        needs_person=True,
    )
    return OwnUpload(replace(record, unreadable=cause), None, is_gone=True)

"""Converts what releases 0.1.0 and 0.2.0 stored of a submission into today's `Record`.

They stored a dictionary, and kept the reasons in the graded notebook. grading/upgrade.py reads
that notebook, and stores the converted record.
"""

from __future__ import annotations

from typing import Any

from .notes import Note
from .record import Basis, HandInTime, Origin, Record


def converted(old: dict[str, Any]) -> Record:
    """Return the record without its cells and scores."""
    tests, _, upload = old.get("fingerprint", "").partition(" ")  # 0.1.0 had one hash for both
    record = Record(
        basis=Basis(tests, upload, old.get("seed", 0), old.get("environment")),
        origin=Origin(old.get("lms", ""), old.get("name", ""), old.get("filename", "")),
        is_chosen=old.get("is_chosen", False),
        modules=old.get("modules", {}),
        work_hash=old.get("own_cells"),
        answer_hashes=old.get("answers", {}),
        worth=old.get("worth", {}),
        marked_before_new_answer=old.get("outdated_marks", []),
        marked_before_new_points=old.get("rescaled_marks", []),
        comments_on_earlier_work=old.get("old_comments", {}),
    )
    listed = old.get("attention", ())  # 0.1.0 kept these in a list of their own
    record.notes = [converted_note(note, note in listed) for note in old.get("notes", ())]
    if old.get("unreadable"):
        record.unreadable = converted_note(old["unreadable"], needs_person=True)
    if "timestamp" in old:
        record.time = HandInTime(old.get("written_time", ""), old["timestamp"])
    return record


def converted_note(old: dict[str, Any] | str, needs_person: bool = False) -> Note:
    """Convert a note. 0.1.0 stored plain text, which was for the instructor alone."""
    if isinstance(old, str):
        return Note(advice=old, needs_person=needs_person)
    return Note(**old)

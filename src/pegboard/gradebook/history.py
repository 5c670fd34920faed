"""Notices each change of a mark, and keeps it with its cause."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any, NamedTuple

from ..course.folder import Course
from ..grading.freshness import tests_of_record, uploaded
from ..grading.stored import Stored, stored_results
from .database import opened

# What a mark is computed from, and how a change of it is named.
_CAUSES = {
    "upload": "a new upload",
    "tests": "new tests",
    "by_hand": "marking by a person",
}
_LATENESS = "a change of the due date, an extension or the late policy"


class Change(NamedTuple):
    time: str
    was: float | None
    now: float | None
    why: str

    def __str__(self) -> str:
        was, now = ("not graded" if each is None else f"{each:g}" for each in (self.was, self.now))
        return f"was {was}, now {now}, because of {self.why}"


def changes_of(stored: Stored) -> list[Change]:
    return [Change(*each) for each in (stored.history or {}).get("changes", ())]


def note_changes(course: Course, name: str) -> list[tuple[str, Change]]:
    """Compare every mark with the one last seen. Keep those that differ, and return them."""
    everyone, found = stored_results(course, name), []
    with opened(course.gradebook, name) as gradebook:
        for stored in everyone:
            if stored.record.get("is_gone"):
                continue
            seen, changes = _seen(course, name, stored), changes_of(stored)
            earlier = stored.history["seen"] if stored.history else seen
            if earlier["score"] != seen["score"]:
                time = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
                changes.append(Change(time, earlier["score"], seen["score"], _why(earlier, seen)))
                found.append((stored.student, changes[-1]))
            if not stored.history or earlier != seen:
                gradebook.put_record(stored.student, {"seen": seen, "changes": changes}, "history")
    return found


def _seen(course: Course, name: str, stored: Stored) -> dict[str, Any]:
    marks, record = stored.marks, stored.record
    _, _, upload = record.get("fingerprint", "").partition(" ")
    if not upload:  # release 0.1.0 summed the two up as one
        earlier = (stored.history or {}).get("seen", {}).get("upload")
        upload = earlier or uploaded(course, name, stored.uploader)
    return {
        "score": marks.score if marks else None,
        "uploader": stored.uploader,
        "upload": upload,
        "tests": tests_of_record(record),
        "by_hand": marks.by_hand if marks else None,
        "penalty": marks.penalty if marks else None,
    }


def _why(earlier: dict[str, Any], now: dict[str, Any]) -> str:
    changed = {key for key in now if None not in (earlier[key], now[key])}
    changed = {key for key in changed if earlier[key] != now[key]}
    if "uploader" in changed:
        return f"the upload of {now['uploader']}, which counts now"
    if "upload" in changed and earlier["tests"][0] == now["tests"][0]:
        changed.discard("tests")  # the environment is noted only for some uploads
    causes = [cause for key, cause in _CAUSES.items() if key in changed]
    # A penalty also follows the score, but then it neither comes nor goes.
    penalties = [each["penalty"] for each in (earlier, now) if each["score"] or each["penalty"]]
    if "penalty" in changed and "upload" not in changed and 0 in penalties:
        causes.append(_LATENESS)
    return " and ".join(causes) or (_LATENESS if "penalty" in changed else "a new grading")

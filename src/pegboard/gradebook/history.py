"""Notices each change of a student's score, and keeps it with its cause.

The gradebook keeps what each score was last computed from. Comparing that with today's tells
which of those things has changed.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from .adjustments import Adjustment, final_score, total_of
from .database import CONVERTER, Gradebook, Table
from .groups import OwnUpload
from .record import Basis

_LATENESS = "a change of the due date, an extension or the late policy"


class Change(NamedTuple):
    time: str
    was: float | None
    now: float | None
    why: str

    def __str__(self) -> str:
        return f"was {_worded(self.was)}, now {_worded(self.now)}, because of {self.why}"


def _worded(score: float | None) -> str:
    return "not graded" if score is None else f"{score:g}"


@dataclass
class Seen:
    """A score, and all that it was computed from. An unreadable upload has None for the marks."""

    score: float | None
    uploader: str
    upload: str
    tests: list[Any]  # as `tests_in` gives them
    by_hand: dict[str, list[float | None]] | None
    penalty: float | None
    adjusted_by: float | None = None  # None if no adjustment counts

    @classmethod
    def of(cls, uploader: str, upload: OwnUpload, adjustments: Sequence[Adjustment]) -> Seen:
        basis, marks = upload.record.basis, upload.marks
        return cls(
            final_score(marks, adjustments),
            uploader,
            basis.upload,
            tests_in(basis),
            marks.by_hand if marks else None,
            marks.penalty if marks else None,
            total_of(adjustments) if adjustments else None,
        )


@dataclass
class History:
    seen: Seen
    changes: list[Change] = field(default_factory=list)


def tests_in(basis: Basis) -> list[Any]:
    """Return all of a basis but the upload."""
    return [basis.tests, basis.seed, basis.environment]


def read_histories(gradebook: Gradebook) -> dict[str, History]:
    entries = gradebook.entries(Table.HISTORY)
    return {student: CONVERTER.structure(entry, History) for student, entry in entries.items()}


def put_history(gradebook: Gradebook, student: str, history: History) -> None:
    gradebook.put(Table.HISTORY, student, CONVERTER.unstructure(history))


def change_between(earlier: Seen, now: Seen) -> Change | None:
    """Return how the score has changed and why, or None if it is the same."""
    if earlier.score == now.score:
        return None
    time = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    return Change(time, earlier.score, now.score, _cause(earlier, now))


def _cause(earlier: Seen, now: Seen) -> str:
    if earlier.uploader != now.uploader:
        return f"the upload of {now.uploader}, which counts now"

    causes = []
    has_new_upload = earlier.upload != now.upload
    if has_new_upload:
        causes.append("a new upload")
    # The environment is kept only for some uploads, so a new one can change it by itself.
    compared = slice(1) if has_new_upload else slice(None)
    if earlier.tests[compared] != now.tests[compared]:
        causes.append("new tests")
    are_both_graded = earlier.by_hand is not None and now.by_hand is not None
    if are_both_graded and earlier.by_hand != now.by_hand:
        causes.append("marking by a person")
    has_new_penalty = are_both_graded and earlier.penalty != now.penalty
    # A penalty also grows and shrinks with the score, but then it neither comes nor goes.
    came_or_went = _is_unpenalized(earlier) or _is_unpenalized(now)
    if has_new_penalty and (not causes or (came_or_went and not has_new_upload)):
        causes.append(_LATENESS)
    # Which adjustments count also depends on whether the upload can be read.
    is_as_readable = (earlier.by_hand is None) == (now.by_hand is None)
    if is_as_readable and earlier.adjusted_by != now.adjusted_by:
        causes.append("an adjustment")
    return " and ".join(causes) or "a new grading"


def _is_unpenalized(seen: Seen) -> bool:
    """Tell whether there were points to take off, and none were taken."""
    unadjusted = (seen.score or 0) - (seen.adjusted_by or 0)
    return unadjusted > 0 and not seen.penalty

"""Keeps the points that a person adds to a score or takes off it, and works out the final score.

An adjustment is one student's own, even in a group, or else for everyone. It counts after any late
penalty. For a student with no readable upload, it is the whole mark.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .database import CONVERTER, Gradebook, Table
from .marks import Marks

EVERYONE = "*"  # in place of a student's id
ADJUSTMENT = "adjustment"  # the row of a marking sheet. A further one is `adjustment NAME`


@dataclass(frozen=True)
class Adjustment:
    points: float
    comment: str = ""  # the student reads this
    is_whole_mark: bool = False  # it was given while the student had no readable upload

    def __str__(self) -> str:
        """Return it as the student reads it."""
        if self.is_whole_mark:
            return f"Mark given by a person: {self.points:g}. {self.comment}".strip()
        signed = f"{self.points:+g}" if self.points else "0"
        return f"Adjustment: {signed}. {self.comment}".strip()


Adjustments = Mapping[str, Mapping[str, Adjustment]]  # by student or `EVERYONE`, then by row


def read_adjustments(gradebook: Gradebook) -> dict[str, dict[str, Adjustment]]:
    adjustments = {}
    for student, entry in gradebook.entries(Table.ADJUSTMENT).items():
        adjustments[student] = CONVERTER.structure(entry, dict[str, Adjustment])
    return adjustments


def put_adjustments(gradebook: Gradebook, student: str, by_row: Mapping[str, Adjustment]) -> None:
    """Store a student's adjustments in place of their earlier ones."""
    entry = {row: CONVERTER.unstructure(adjustment) for row, adjustment in by_row.items()}
    gradebook.put(Table.ADJUSTMENT, student, entry)


def counted_for(student: str, adjustments: Adjustments, is_readable: bool) -> list[Adjustment]:
    """Return the adjustments that count for a student.

    A whole mark stops counting once there is a readable upload, or the work would count twice.
    Without such an upload, the others count only beside a whole mark: a bonus alone is no score.
    """
    own = adjustments.get(student, {}).values()
    everything = [*own, *adjustments.get(EVERYONE, {}).values()]
    if is_readable:
        return [adjustment for adjustment in everything if not adjustment.is_whole_mark]
    if any(adjustment.is_whole_mark for adjustment in own):
        return everything
    return []


def total_of(adjustments: Sequence[Adjustment]) -> float:
    return round(sum(adjustment.points for adjustment in adjustments), 4)


def final_score(marks: Marks | None, counted: Sequence[Adjustment]) -> float | None:
    """Return the adjusted score, which is never below 0. `marks` is None for an unreadable file."""
    if marks is None and not counted:
        return None
    unadjusted = marks.score if marks else 0.0
    return round(max(0.0, unadjusted + total_of(counted)), 4)

"""The note: one remark about a submission, in a part for its student and a part for the staff."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Note:
    text: str = ""  # the student may read this
    advice: str = ""  # for the instructor alone
    needs_person: bool = False  # the student is listed under "Needs a person"
    only_if_points_lost: bool = False  # with full marks, no person need look

    def __str__(self) -> str:
        """Return both parts, as the instructor reads them."""
        return f"{self.text} {self.advice}".strip()

    def flagged(self) -> Note:
        """Return the same note, as one that lists the student."""
        return replace(self, needs_person=True)

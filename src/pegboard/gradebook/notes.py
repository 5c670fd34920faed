"""Defines the note, which says something about one submission to its student and the instructor."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Note:
    text: str = ""  # the student may read this
    advice: str = ""  # for the instructor alone
    needs_person: bool = False
    only_if_points_lost: bool = False  # with full marks, no person need look

    def __str__(self) -> str:
        """Return all of it, as the instructor reads it."""
        return " ".join(filter(None, (self.text, self.advice)))

    def flagged(self) -> Note:
        return replace(self, needs_person=True)

    def stored(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_stored(cls, stored: dict[str, Any] | str, needs_person: bool = False) -> Note:
        """Read a note back. Plain text, as release 0.1.0 stored, is for the instructor alone."""
        if isinstance(stored, str):
            return cls(advice=stored, needs_person=needs_person)
        return cls(**stored)

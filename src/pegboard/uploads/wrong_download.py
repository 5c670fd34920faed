"""Notices a download that holds another assignment's work, or our own feedback."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..course.folder import Course
from ..repair.reading import Unreadable, read_cells
from ..repair.recognize import FEEDBACK, assignment_of
from .entries import Entry

_SAMPLE = 8  # about how many uploads are read


def mistaken_for(entries: Sequence[Entry], name: str, course: Course, enough: int) -> str | None:
    """Return the other assignment that a download is for, or FEEDBACK, or None if it is right.

    A sample of the uploads is read. The download is wrong if none of them is for the assignment
    `name`, and at least `enough` are for the same other thing.
    """
    kinds: Counter[str | None] = Counter()
    step = max(1, len(entries) // _SAMPLE)
    for entry in entries[::step]:
        with suppress(Unreadable, RecursionError):
            cells = read_cells(entry.read())
            is_feedback = bool(cells) and cells[0]["id"].startswith(FEEDBACK)
            kinds[FEEDBACK if is_feedback else assignment_of(cells, name, course)] += 1
    if not kinds or kinds[name]:
        return None
    commonest, count = kinds.most_common(1)[0]
    return commonest if count >= enough else None

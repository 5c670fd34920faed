"""Notices a download that holds another assignment's work, or our own feedback."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..course.folder import Course
from ..repair.reading import Unreadable, read_cells
from ..repair.recognize import FEEDBACK, assignment_of
from .entries import Entry

_SAMPLE = 8


def mistaken_for(entries: Sequence[Entry], name: str, course: Course, enough: int) -> str | None:
    """Tell what a whole batch is instead, if `enough` uploads are that and none is for `name`."""
    kinds = Counter[str | None]()
    for entry in entries[:: max(1, len(entries) // _SAMPLE)]:
        with suppress(Unreadable, RecursionError):
            cells = read_cells(entry.read())
            is_feedback = bool(cells) and cells[0]["id"].startswith(FEEDBACK)
            kinds[FEEDBACK if is_feedback else assignment_of(cells, name, course)] += 1
    if kinds[name]:
        return None
    return next((kind for kind, count in kinds.most_common(1) if count >= enough), None)

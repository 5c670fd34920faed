"""Keeps copies of the gradebook, which alone holds the manual marks, and notices its loss."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.files import write_whole
from .database import opened

_KEPT = 10


def _folder(course: Course) -> Path:
    return course.root / PRIVATE_FOLDER / "backups"


def _backups(course: Course) -> list[Path]:
    """Return the copies, the newest first."""
    return sorted(_folder(course).glob("gradebook-*.db"), reverse=True)


def back_up(course: Course) -> None:
    """Copy the gradebook, if it holds results and has changed since the last copy."""
    with opened(course.gradebook, "") as gradebook:
        gradebook.connection.execute("BEGIN IMMEDIATE")  # nobody writes while it is read
        if not (gradebook.has_records() or gradebook.students()):
            return
        content, earlier = course.gradebook.read_bytes(), _backups(course)
    if earlier and earlier[0].read_bytes() == content:
        return
    write_whole(_folder(course) / f"gradebook-{datetime.now(UTC):%Y%m%d-%H%M%S.%f}.db", content)
    for old in earlier[_KEPT - 1 :]:
        old.unlink()


def refuse_if_lost(course: Course) -> None:
    """Stop, rather than grade everyone anew without their manual marks and comments."""
    with opened(course.gradebook, "") as gradebook:
        if gradebook.has_records():
            return
        is_blank = not gradebook.has_table("assignment")
    fault = f"{course.gradebook} is gone or has been emptied, with any manual marks and comments."
    for backup in _backups(course)[:1]:
        with opened(backup, "") as copy:
            if is_blank or copy.has_records():
                raise PegboardError(
                    f"{fault} To restore it, copy {backup} over it. To start anew instead, delete"
                    f" {backup.parent} and the students' folders in autograded/."
                )
    if is_blank and any(course.folder("autograded").glob("*/*/*.ipynb")):
        raise PegboardError(
            f"{fault} Restore it from a copy of your own. To start anew instead, delete the"
            " students' folders in autograded/."
        )

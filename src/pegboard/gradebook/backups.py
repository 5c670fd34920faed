"""Keeps copies of the gradebook, which alone holds the manual marks, and notices its loss."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.files import write_whole
from .database import opened
from .students import all_students

_COPIES_KEPT = 10


def back_up(course: Course) -> None:
    """Copy the gradebook, if it holds results and has changed since the last copy."""
    with opened(course.gradebook) as gradebook:
        gradebook.connection.execute("BEGIN IMMEDIATE")  # nobody writes while it is read
        if not (gradebook.has_any_record() or all_students(gradebook)):
            return
        content = course.gradebook.read_bytes()
    earlier = _backups(course)
    if earlier and earlier[0].read_bytes() == content:
        return
    write_whole(_folder(course) / f"gradebook-{datetime.now(UTC):%Y%m%d-%H%M%S.%f}.db", content)
    for oldest in earlier[_COPIES_KEPT - 1 :]:
        oldest.unlink()


def refuse_if_lost(course: Course) -> None:
    """Stop if the gradebook was lost, rather than grade everyone anew without their marking."""
    with opened(course.gradebook) as gradebook:
        if gradebook.has_any_record():
            return
        is_blank = not gradebook.has_table("assignment")

    fault = f"{course.gradebook} is gone or has been emptied, with any manual marks and comments."
    if backups := _backups(course):
        with opened(backups[0]) as newest:
            had_records = newest.has_any_record()
        if is_blank or had_records:
            raise PegboardError(
                f"{fault} To restore it, copy {backups[0]} over it. To start anew instead, delete"
                f" {_folder(course)} and the students' folders in autograded/."
            )
    if is_blank and any(course.folder("autograded").glob("*/*/*.ipynb")):
        raise PegboardError(
            f"{fault} Restore it from a copy of your own. To start anew instead, delete the"
            " students' folders in autograded/."
        )


def _folder(course: Course) -> Path:
    return course.root / PRIVATE_FOLDER / "backups"


def _backups(course: Course) -> list[Path]:
    """Return the copies, the newest first."""
    return sorted(_folder(course).glob("gradebook-*.db"), reverse=True)

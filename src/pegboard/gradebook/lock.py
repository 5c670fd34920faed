"""Lets one command at a time change a course's gradebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from .backups import back_up, refuse_if_lost


@contextmanager
def exclusive(course: Course, say: Callable[[str], None]) -> Iterator[None]:
    """Take the lock, and back the gradebook up before and after. A killed run leaves no lock."""
    lock = FileLock(course.root / PRIVATE_FOLDER / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Another pegboard command is running in this course. Waiting for it to finish.")
        lock.acquire()
    try:
        refuse_if_lost(course)
        back_up(course)
        yield
        back_up(course)
    finally:
        lock.release()

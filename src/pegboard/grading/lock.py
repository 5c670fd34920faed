"""Lets one command at a time change a course's gradebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ..config import PRIVATE_FOLDER
from ..course import Course


@contextmanager
def exclusive(course: Course, say: Callable[[str], None]) -> Iterator[None]:
    """The system frees the lock when its process ends, so a killed run leaves none behind."""
    lock = FileLock(course.root / PRIVATE_FOLDER / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Another pegboard command is running in this course. Waiting for it to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()

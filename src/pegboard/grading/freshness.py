"""Tells whether all that a stored mark was computed from is still as it was."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.folder import Course
from ..files import digest
from ..game_loader import game_files
from ..intake.reading import MAX_NOTEBOOK_BYTES
from ..intake.submissions import files_of
from .gradebook import opened
from .graded_workspace import seed


def fingerprints(course: Course, assignment: Assignment, students: Iterable[str]) -> dict[str, str]:
    """Sum up, for each student, the tests with the grader's own code, and then their files."""
    code = sorted(Path(__file__).parents[1].rglob("*.py"))
    beside = course.data_files(assignment.name)
    data = [file for path in beside for file in [path, *sorted(path.rglob("*"))]]
    cells = [(cell["source"], cell["metadata"].get("nbgrader")) for cell in assignment.cells]
    files = (
        _of_file(path)
        for path in (*code, *data, *game_files(course.root).values())
        if path.is_file()
    )
    tests = digest(json.dumps(cells), course.timezone, *files)
    return {each: f"{tests} {uploaded(course, assignment.name, each)}" for each in students}


def uploaded(course: Course, name: str, student: str) -> str:
    return digest(*map(_of_file, files_of(course, name, student)))


def basis(
    course: Course, name: str, student: str, fingerprint: str, doubted: bool
) -> dict[str, Any]:
    """Return what to store with a new mark. It is `doubted` if the grader may have cost points."""
    return {
        "fingerprint": fingerprint,
        "graded_notebook": _of_file(course.graded_notebook(student, name)),
        "seed": seed(),
        "environment": _environment() if doubted else None,
    }


def out_of_date(course: Course, name: str, today: dict[str, str], any_seed: bool) -> list[str]:
    """Return the students, of those with a fingerprint in `today`, who must be graded (again)."""
    with opened(course.gradebook, name) as gradebook:
        records, entered = gradebook.records(), gradebook.notebook_ids()

    def is_current(student: str) -> bool:
        record = records.get(student, {})
        now = basis(course, name, student, today[student], bool(record.get("environment")))
        if any_seed:
            del now["seed"]
        return now.items() <= record.items() and bool(student in entered or record["unreadable"])

    return [student for student in today if not is_current(student)]


def _of_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            # `read` sets aside all the memory that it is allowed, which is slow under Wine.
            return digest(path.name, file.read(min(path.stat().st_size, MAX_NOTEBOOK_BYTES) + 1))
    except OSError as error:
        return type(error).__name__


@cache
def _environment() -> str:
    """Sum up the version of Python and the libraries that are installed."""
    folders = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    names = (name for folder in folders if folder.is_dir() for name in os.listdir(folder))  # noqa: PTH208
    return digest(sys.version, *sorted(set(names) - {"__pycache__"}))

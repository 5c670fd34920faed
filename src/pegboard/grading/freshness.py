"""Tells whether a stored mark is out of date: whether its upload or its tests have changed.

Pegboard's own code is no part of that, so an upgrade alone changes no mark.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.folder import Course
from ..course.games import game_files
from ..gradebook.database import opened
from ..repair.reading import MAX_NOTEBOOK_BYTES
from ..support.files import digest
from ..uploads.submissions import files_of
from .graded_workspace import seed

_FORMAT = 3  # of a record. Those before it hashed Pegboard's own code along with the tests
_IMPORTED = re.compile(r"(?:import|from) +([\w, ]+)")


def fingerprints(course: Course, assignment: Assignment, students: Iterable[str]) -> dict[str, str]:
    """Hash each student's files together with the tests, to tell when a mark is out of date."""
    tests = _tests_hash(course, assignment)
    return {each: f"{tests} {uploaded(course, assignment.name, each)}" for each in students}


def _tests_hash(course: Course, assignment: Assignment) -> str:
    cells = [
        (cell["source"], cell["metadata"].get("nbgrader"), cell["metadata"].get("tags"))
        for cell in assignment.cells
    ]
    files = map(_of_file, _files_of_the_tests(course, assignment.name))
    return digest(json.dumps(cells), course.timezone, *files)


def _files_of_the_tests(course: Course, name: str) -> list[Path]:
    """Return the assignment's data files, and the code in the course's own `games/`."""
    data = [file for path in course.data_files(name) for file in [path, *sorted(path.rglob("*"))]]
    code = game_files(course.root).values()
    own_code = [path for path in code if path.is_relative_to(course.root / "games")]
    return [path for path in (*data, *own_code) if path.is_file()]


def uploaded(course: Course, name: str, student: str) -> str:
    return digest(*map(_of_file, files_of(course, name, student)))


def basis(
    course: Course, name: str, student: str, fingerprint: str, doubted: bool
) -> dict[str, Any]:
    """Return what to store with a new mark. It is `doubted` if the grader may have cost points."""
    return {
        "format": _FORMAT,
        "fingerprint": fingerprint,
        "graded_notebook": _of_file(course.graded_notebook(student, name)),
        "seed": seed(),
        "environment": _environment(course, name, student) if doubted else None,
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


def adopt_older_marks(course: Course, assignment: Assignment) -> None:
    """Give each mark of an earlier release today's fingerprint, unless its files have changed.

    The hash that such a release stored cannot be worked out again, so the files' times decide.
    """
    name = assignment.name
    with opened(course.gradebook, name) as gradebook:
        records, histories = gradebook.records(), gradebook.records("history")
        older = {student: each for student, each in records.items() if "format" not in each}
        if not older:
            return
        graded = {student: course.graded_notebook(student, name) for student in older}
        tests = [course.source_path(name), *_files_of_the_tests(course, name)]
        for student, fingerprint in fingerprints(course, assignment, older).items():
            record = older[student]
            _, _, stored_upload = record.get("fingerprint", "").partition(" ")
            # An unreadable upload has no graded notebook, so the rest of its class tells the time.
            graded_at = _last_change(graded.values() if record["unreadable"] else [graded[student]])
            if stored_upload:
                is_same_upload = fingerprint.endswith(stored_upload)
            else:  # release 0.1.0 had one hash for the tests and the upload
                is_same_upload = _last_change(files_of(course, name, student)) <= graded_at
            if not is_same_upload or _last_change(tests) > graded_at:
                continue
            new = basis(course, name, student, fingerprint, bool(record.get("environment")))
            record = new | record | {key: new[key] for key in ("fingerprint", "environment")}
            gradebook.put_record(student, record)
            if history := histories.get(student):
                history["seen"]["tests"] = tests_of_record(record)
                gradebook.put_record(student, history, "history")


def tests_of_record(record: dict[str, Any]) -> list[Any]:
    """Return all that a mark was computed from, but for the upload."""
    tests, _, _ = record.get("fingerprint", "").partition(" ")
    return [tests, record.get("seed"), record.get("environment")]


def _last_change(paths: Iterable[Path]) -> float:
    return max((path.stat().st_mtime for path in paths if path.exists()), default=0)


def _of_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            # `read` sets aside all the memory that it is allowed, which is slow under Wine.
            return digest(path.name, file.read(min(path.stat().st_size, MAX_NOTEBOOK_BYTES) + 1))
    except OSError as error:
        return type(error).__name__


def _environment(course: Course, name: str, student: str) -> str:
    """Hash the version of Python, and which of the libraries that a student imports it has."""
    modules = course.student_folder("submitted", student, name).glob("*.py")
    files = [path for path in (course.graded_notebook(student, name), *modules) if path.is_file()]
    code = " ".join(path.read_text("utf-8", errors="replace") for path in files)
    imported = set(re.findall(r"\w+", " ".join(_IMPORTED.findall(code)))) - {"pegboard"}
    folders = [entry for entry in sys.path if entry.endswith("-packages")]
    installed = [module for module in imported if PathFinder.find_spec(module, folders)]
    return digest(sys.version, *sorted(installed))

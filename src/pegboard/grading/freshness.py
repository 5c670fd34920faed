"""Tells whether a stored mark is out of date, by comparing hashes of the upload and the tests.

Pegboard's own code is not hashed, so an upgrade alone changes no mark.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.machinery import PathFinder
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..course.games import game_files
from ..gradebook.database import opened
from ..gradebook.marks import Marks, read_marks
from ..gradebook.record import Basis, Record
from ..repair.reading import MAX_NOTEBOOK_BYTES
from ..support.files import digest
from ..uploads.submissions import files_of
from .seed import seed

_IMPORTED_NAMES = re.compile(r"(?:import|from) +([\w, ]+)")


def todays_bases(
    course: Course, assignment: Assignment, students: Iterable[str]
) -> dict[str, Basis]:
    """Hash the tests, and each student's files, as they are now."""
    tests, bases = _tests_hash(course, assignment), {}
    for student in students:
        files = files_of(course, assignment.name, student)
        bases[student] = Basis(tests, digest(*map(file_hash, files)), seed())
    return bases


def out_of_date(course: Course, name: str, today: Mapping[str, Basis], any_seed: bool) -> list[str]:
    """Return the students in `today` who must be graded, for the first time or again."""
    with opened(course.gradebook, name) as gradebook:
        records, marks = gradebook.records(), read_marks(gradebook)
    students = []
    for student, basis in today.items():
        record = records.get(student, Record())
        has_same_seed = any_seed or record.basis.seed == basis.seed
        if not (has_same_seed and _is_current(record, basis, marks.get(student))):
            students.append(student)
    return students


def _is_current(record: Record, today: Basis, marks: Marks | None) -> bool:
    if (record.basis.tests, record.basis.upload) != (today.tests, today.upload):
        return False
    if record.is_taken_back:  # and now restored
        return False
    if record.basis.environment and record.basis.environment != environment_hash(record):
        return False
    if record.unreadable:
        return True
    # nbgrader's own commands can have removed the submission, or graded it anew.
    return marks is not None and marks.automatic == record.scores


def renew_basis(
    course: Course,
    assignment: Assignment,
    student: str,
    record: Record,
    today: Basis,
    graded_at: float,
) -> None:
    """Give a record that lacks today's kind of hash that of each file older than its grading."""
    name = assignment.name
    if not record.basis.upload and last_change(files_of(course, name, student)) <= graded_at:
        record.basis = replace(record.basis, upload=today.upload)
    tests = [*course.source_folder(name).glob("*.ipynb"), *_files_of_the_tests(course, assignment)]
    if last_change(tests) <= graded_at:
        environment = environment_hash(record) if record.doubts else None
        record.basis = replace(record.basis, tests=today.tests, environment=environment)


def last_change(paths: Iterable[Path]) -> float:
    """Return when the latest of these files was written, or 0 if there is none."""
    return max((path.stat().st_mtime for path in paths if path.exists()), default=0)


def _tests_hash(course: Course, assignment: Assignment) -> str:
    cells = []
    for cell in assignment.cells:
        metadata = cell["metadata"]
        cells.append((cell["source"], metadata.get("nbgrader"), metadata.get("tags")))
    file_hashes = map(file_hash, _files_of_the_tests(course, assignment))
    return digest(json.dumps(cells), course.timezone, *file_hashes)


def _files_of_the_tests(course: Course, assignment: Assignment) -> list[Path]:
    """Return the assignment's data files, and the code in the course's `games/`."""
    paths = []
    for path in course.data_files(assignment.name):
        paths += [path, *sorted(path.rglob("*"))]
    if assignment.uses_pegboard:
        paths += game_files(course.root).values()
    return [path for path in paths if path.is_file()]


def file_hash(path: Path) -> str:
    """Hash a file's name and content. One that cannot be read gives the name of the exception."""
    try:
        with path.open("rb") as file:
            # `read` sets aside all the memory that it is allowed, which is slow under Wine.
            size = min(path.stat().st_size, MAX_NOTEBOOK_BYTES)
            return digest(path.name, file.read(size + 1))
    except OSError as error:
        return type(error).__name__


def environment_hash(record: Record) -> str:
    """Hash Python's version, and which of the libraries that a student imports are installed.

    With it, installing a missing library is enough to have that student graded again.
    """
    code = "\n".join([*(cell.text for cell in record.cells), *record.modules.values()])
    imported = set(re.findall(r"\w+", " ".join(_IMPORTED_NAMES.findall(code)))) - {"pegboard"}
    folders = [folder for folder in sys.path if folder.endswith("-packages")]
    installed = [module for module in imported if PathFinder.find_spec(module, folders)]
    return digest(sys.version, *sorted(installed))

"""Runs `nbgrader generate_assignment` in a temporary folder, and explains a refusal."""

from __future__ import annotations

import copy
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..course.assignment import Assignment
from ..course.conventions import notebook_filename
from ..course.folder import Course
from ..course.nbgrader_runner import ConverterFailed, convert
from ..course.upgrade import refuse_old_names
from ..support.errors import PegboardError
from .leaks import leaks


def release(course: Course, name: str) -> Path:
    """Write `release/NAME`, and enter the assignment in the gradebook.

    Returns the released notebook or, if there are several, their folder.
    """
    assignment = course.assignment(name)
    target = course.folder("release") / name
    with _built(course, name) as folder:
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target)
    return target if assignment.parts else target / assignment.filename


def register(course: Course, name: str) -> None:
    """Enter today's cells and points in the gradebook, and leave `release/` alone."""
    config = copy.deepcopy(course.config)
    config.InlineKit.enabled = False  # it is slow, and the gradebook never holds the kit
    with _built(replace(course, config=config), name):
        pass


def cells_are_fixed(name: str) -> str:
    """Return the advice for an author who has added or removed a cell after grading."""
    return (
        "Put new tests inside the cells that exist, or drop this assignment's marks"
        f" with `nbgrader db assignment remove {name} --force` and grade again."
    )


def public_names(course: Course, warn: Callable[[str], None] = lambda _line: None) -> list[str]:
    """Return the assignments that `publish` and `site` take: those that are one NAME.ipynb."""
    names = []
    for name in course.assignment_names():
        if [notebook.stem for notebook in course.assignment(name).notebooks] == [name]:
            names.append(name)
        else:
            warn(f"Left out: {name}, whose graded notebook is not {notebook_filename(name)} alone.")
    return names


@contextmanager
def built_for_the_public(course: Course, name: str, warn: Callable[[str], None]) -> Iterator[Path]:
    """Yield a release in a temporary folder, and warn of each leak. The gradebook is untouched."""
    config = copy.deepcopy(course.config)
    config.GenerateAssignment.no_database = True
    config.SaveCells.enabled = False
    with _built(replace(course, config=config), name) as folder:
        released = Assignment.read(folder / notebook_filename(name)).notebook
        for line in leaks(course.assignment(name), released):
            warn(f"{notebook_filename(name)} shows a line of a solution or a hidden test: {line}")
        yield folder


@contextmanager
def _built(course: Course, name: str) -> Iterator[Path]:
    """Release into a temporary folder, and yield the assignment's folder there."""
    assignment = course.assignment(name)
    which = "" if assignment.parts else assignment.filename
    refuse_old_names(assignment)
    with tempfile.TemporaryDirectory(prefix="pegboard-") as aside:
        try:
            convert(course, "GenerateAssignment", assignment_id=name, release_directory=aside)
        except ConverterFailed as error:
            advice = "Correct the notebook, and try again."
            if "submissions associated" in str(error):
                advice = cells_are_fixed(name)
            elif re.search("SchemaTooOld|old version", str(error)):
                error = ConverterFailed("its nbgrader metadata is of an old version")
                advice = "Keep a copy, run `nbgrader update source`, and try again."
            raise PegboardError(
                f"{course.source_folder(name) / which} cannot be released: {error}. {advice}"
            ) from None
        yield Path(aside) / name

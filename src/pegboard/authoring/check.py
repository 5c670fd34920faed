"""`pegboard check`: is an assignment fit to be released? It works on a copy of the course."""

from __future__ import annotations

import copy
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import Notebook, grade_id
from ..course.folder import Course
from ..course.notebooks import filled_in, save, solutions
from ..errors import PegboardError
from ..grading.gradebook import opened
from ..grading.results import Result, load_results
from ..grading.run import Run
from ..release.build import cells_are_fixed, release
from ..release.leaks import leaks


class Finding(NamedTuple):
    claim: str
    faults: list[str]


@contextmanager
def copy_of(course: Course) -> Iterator[Course]:
    """The copy has the sources and the settings, and no class's data."""
    with tempfile.TemporaryDirectory(prefix="pegboard-") as folder:
        config = copy.deepcopy(course.config)
        config.CourseDirectory = type(config)(
            root=folder, course_id=course.config.CourseDirectory.get("course_id", "")
        )
        config.CourseDirectory.ignore = course.config.CourseDirectory.get("ignore", [])
        shutil.copytree(course.folder("source"), Path(folder, "source"))
        if (course.root / "games").is_dir():
            shutil.copytree(course.root / "games", Path(folder, "games"))
        try:
            yield Course(Path(folder), config)
        except PegboardError as error:
            raise PegboardError(str(error).replace(folder, str(course.root))) from None


def check(aside: Course, name: str, warn: Callable[[str], None]) -> list[Finding]:
    assignment = aside.assignment(name)
    blank = Assignment.read(release(aside, name)).notebook
    notebooks = {"solution": filled_in(blank, solutions(assignment)), "untouched": blank}
    for student, notebook in notebooks.items():
        save(notebook, aside.student_folder("submitted", student, name) / f"{name}.ipynb")
    Run(aside, assignment, 2, warn).grade(list(notebooks))
    solved, untouched = (result for result, _ in load_results(aside, assignment))
    earned = [
        f"{key} gives {each.score:g} points"
        for key, each in untouched.exercises.items()
        if each.score
    ]
    return [
        Finding("the solution gets full marks", _losses(solved)),
        Finding("the blank notebook gets none", earned),
        Finding("no solution and no hidden test is released", _exposed(assignment, blank)),
    ]


def against_the_gradebook(course: Course, name: str) -> list[Finding]:
    """Once there are marks, nbgrader refuses to add or remove a cell that it keeps track of."""
    with opened(course.gradebook, name) as gradebook:
        graded, saved = gradebook.notebook_ids(), gradebook.saved_cells()
    if not graded:
        return []
    changed = sorted(course.assignment(name).tracked_cells.keys() ^ saved.keys())
    faults = [f"added or removed: {', '.join(changed)}\n{cells_are_fixed(name)}"] if changed else []
    return [Finding("it has the cells that were graded already", faults)]


def _losses(result: Result) -> list[str]:
    losses = [
        f"{name} gets {each.score:g} of {each.max_score:g}\n{each.message}"
        for name, each in result.exercises.items()
        if each.score < each.max_score and not each.to_mark
    ]
    return losses + result.notes


def _exposed(assignment: Assignment, released: Notebook) -> list[str]:
    faults = [f"students can read: {line}" for line in leaks(assignment, released)]
    for cell in assignment.cells:
        name, source = grade_id(cell), cell["source"]
        if name.endswith("_hidden") and "BEGIN HIDDEN TESTS" not in source:
            faults.append(f"{name} has no ### BEGIN HIDDEN TESTS line, so students can read it")
    return faults

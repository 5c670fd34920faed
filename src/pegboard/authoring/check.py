"""`pegboard check`: tells whether an assignment is fit to be released.

It releases the assignment in a temporary copy of the course, and grades made-up students there: the
solution, the blank notebook, and each answer in `games/NAME/answers/`.
"""

from __future__ import annotations

import copy
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import Notebook, Role, grade_id, points, role
from ..course.conventions import HIDDEN_SUFFIX, notebook_filename
from ..course.folder import Course
from ..course.games import games
from ..course.notebooks import filled_in, save, solutions
from ..gradebook.database import opened
from ..gradebook.results import Result, read_results
from ..grading.run import Run
from ..grading.solution_first import use_nbgrader
from ..release.build import cells_are_fixed, release
from ..release.leaks import leaks
from ..support.errors import PegboardError
from .alone import faults_alone, missing_kit
from .answers import Answer, fault_in_marks, losses
from .reading import read_assignment
from .weak_tests import only_pass, weak_tests

_RUNS_ALONE = "the solved release runs without Pegboard"


class Finding(NamedTuple):
    """A claim about the assignment, and what speaks against it. With no faults, it holds."""

    claim: str
    faults: list[str]
    details: Sequence[str] = ()  # lines to show below it, whether it holds or not


@contextmanager
def copy_of(course: Course) -> Iterator[Course]:
    """Make a temporary copy of a course, with its sources and settings but no students' data."""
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


def check(run: Run, answers: Sequence[Answer] = ()) -> list[Finding]:
    """Release and grade the assignment of `run`, whose course must be a copy."""
    course, assignment, name = run.course, run.assignment, run.assignment.name
    has_a_test = any(role(cell) is Role.TEST and points(cell) for cell in assignment.cells)
    if not has_a_test and (assignment.uses_pegboard or not assignment.max_score):
        advice = 'no cell of type "Autograded tests" has points, so nothing was checked. Add one.'
        return [Finding("it has a test", [advice])]
    release(course, name)
    folder = course.folder("release") / name
    blanks = [Assignment.read(folder / source.filename) for source in assignment.notebooks]
    for blank in blanks:
        if faults := missing_kit(blank.notebook):
            return [Finding(_RUNS_ALONE, faults)]
    if not assignment.uses_pegboard or assignment.parts:
        return _check_by_notebook(run, [blank.notebook for blank in blanks])
    (blank,) = blanks
    solved = filled_in(blank.notebook, solutions(assignment))
    empty = only_pass(assignment, blank)
    notebooks = {
        "solution": solved,
        "untouched": blank.notebook,
        "only_pass": filled_in(blank.notebook, empty),
    }
    for number, answer in enumerate(answers):
        notebooks[f"answer_{number}"] = filled_in(solved, {answer.exercise: answer.source})
    for student, notebook in notebooks.items():
        save(notebook, course.student_folder("submitted", student, name) / notebook_filename(name))
    replace(run, needs_sound_tests=False).grade(list(notebooks))

    results = {result.student: result for result in read_results(course, assignment)}
    solution, untouched, passing = results["solution"], results["untouched"], results["only_pass"]
    games(course.root)
    weak = weak_tests(assignment, course.source_path(name).parent, empty, passing)
    reading = read_assignment(assignment, course.source_path(name).parent)
    findings = [
        Finding("the solution gets full marks", losses(solution) + solution.notes),
        Finding("the blank notebook gets none", _points_earned(untouched)),
        Finding("every test compares something", weak),
        Finding(
            "the hidden tests demand no accident, only this:", reading.accidents, reading.demands
        ),
        Finding("the text's calls and transcripts fit the solution", reading.in_text),
        Finding("no solution and no hidden test is released", _exposed(assignment, blank.notebook)),
        Finding(_RUNS_ALONE, faults_alone(solved, folder)),
    ]
    if answers:
        right = sum(answer.is_right for answer in answers)
        claim = f"{right} right and {len(answers) - right} wrong answers are marked as such"
        findings.append(Finding(claim, list(_mismarked(run, answers, results))))
    return findings


def _check_by_notebook(run: Run, blanks: Sequence[Notebook]) -> list[Finding]:
    """Check what holds for any nbgrader assignment, however its notebooks are written."""
    course, assignment, name = run.course, run.assignment, run.assignment.name
    exposed = []
    for source, blank in zip(assignment.notebooks, blanks, strict=True):
        exposed += _exposed(source, blank)
        uploads = {"solution": filled_in(blank, solutions(source)), "untouched": blank}
        for student, notebook in uploads.items():
            save(notebook, course.student_folder("submitted", student, name) / source.filename)

    is_python = all(source.language == "python" for source in assignment.notebooks)
    replace(run, needs_sound_tests=False, use_nbgrader=not is_python).grade(list(uploads))
    solution, untouched = read_results(course, assignment)
    faults = losses(solution) + solution.attention
    if faults and is_python:
        faults += [note for note in solution.notes if note not in faults]
        faults.append(f"If it passes in Jupyter, it cannot run confined. {use_nbgrader(name)}")
    where = "" if is_python else ", in its own kernel: grade it with --engine nbgrader"
    return [
        Finding(f"the solution gets full marks{where}", faults),
        Finding("the blank notebook gets none", _points_earned(untouched)),
        Finding("no solution and no hidden test is released", exposed),
    ]


def _points_earned(result: Result) -> list[str]:
    lines = []
    for name, exercise in result.exercises.items():
        if exercise.score:
            lines.append(f"{name} gives {exercise.score:g} points")
    return lines


def against_the_gradebook(course: Course, name: str) -> list[Finding]:
    """Check that no tracked cell was added or removed since grading, which nbgrader refuses."""
    with opened(course.gradebook, name) as gradebook:
        graded, saved = gradebook.has_submissions(), gradebook.saved_cells()
    if not graded:
        return []
    changed = sorted(course.assignment(name).tracked_cells.keys() ^ saved.keys())
    faults = [f"added or removed: {', '.join(changed)}\n{cells_are_fixed(name)}"] if changed else []
    return [Finding("it has the cells that were graded already", faults)]


def _mismarked(run: Run, answers: Sequence[Answer], results: dict[str, Result]) -> Iterator[str]:
    """Describe each of the sample answers that did not get the marks it should."""
    exercises = solutions(run.assignment)
    for number, answer in enumerate(answers):
        if answer.exercise in exercises:
            fault = fault_in_marks(answer, results[f"answer_{number}"])
        else:
            fault = f"fits no answer cell. Name its folder one of: {', '.join(exercises)}."
        if fault:
            yield f"games/{run.assignment.name}/answers/{answer.exercise}/{answer.name}.py {fault}"


def _exposed(assignment: Assignment, released: Notebook) -> list[str]:
    """Describe each solution or hidden test that students could read in the release."""
    faults = [f"students can read: {line}" for line in leaks(assignment, released)]
    if not assignment.uses_pegboard:
        return faults
    markers = assignment.markers
    for cell in assignment.cells:
        name = grade_id(cell)
        if name.endswith(HIDDEN_SUFFIX) and not markers.has_hidden_tests(cell["source"]):
            marker = markers.begin_hidden_tests.lstrip("# ")
            faults.append(f"{name} has no ### {marker} line, so students can read it")
    return faults

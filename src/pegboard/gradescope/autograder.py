"""Runs inside Gradescope: grades the one submission there, and writes `results.json`."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import points
from ..course.conventions import VISIBLE_SUFFIX
from ..course.folder import Course
from ..gradebook.results import Result, figure_label, read_results
from ..grading.run import Run
from ..support.errors import PegboardError
from ..support.files import write_whole
from ..uploads.collect import store_uploads
from ..uploads.entries import folder_entries
from ..uploads.lms_names import Owner

_STUDENT = "student"
_SECONDS = 360.0  # Gradescope ends the autograder after 600, and the student then gets 0


def results_json(
    assignment: Assignment, result: Result, warnings: Sequence[str] = ()
) -> dict[str, Any]:
    """Return a result in Gradescope's format."""
    notes = _for_staff("Needs a person", result.attention) + _for_staff("Warnings", warnings)
    if cause := result.record.unreadable:
        output = f"Your upload could not be graded: {cause.text}"
        return {"score": 0, "output": output, "tests": notes}

    report: dict[str, Any] = {
        "output": "\n".join(note.text for note in result.record.notes if note.text),
        "stdout_visibility": "hidden",
        "tests": _tests(assignment, result) + notes,
    }
    for name, figure in result.figures.items():
        order = "desc" if figure.highest_wins else "asc"
        entry = {"name": figure_label(name), "value": figure.value, "order": order}
        report.setdefault("leaderboard", []).append(entry)
    return report


def _tests(assignment: Assignment, result: Result) -> list[dict[str, Any]]:
    """Return an entry for each test cell. A hidden one shows once the grades are published."""
    tests: list[dict[str, Any]] = []
    for name, exercise in assignment.exercise_of.items():
        cell, grade = assignment.tracked_cells[name], result.marks.grade_of(name)
        if grade.to_mark:
            continue  # a person marks it, in a question of the assignment's outline
        run = result.record.run_of(name)
        is_visible = name.endswith(VISIBLE_SUFFIX)
        title = f"{exercise}: {'examples' if is_visible else 'hidden tests'}"
        if not assignment.uses_pegboard:
            title, is_visible = name, False
        tests.append(
            {
                "name": title,
                "number": str(len(tests) + 1),
                "score": grade.score,
                "max_score": points(cell),
                "output": f"{run.reason}\n{run.advice}".strip(),
                "output_format": "text",
                "visibility": "visible" if is_visible else "after_published",
            }
        )
    return tests


def _for_staff(name: str, lines: Sequence[str]) -> list[dict[str, Any]]:
    """Return a test without points, which students never see, if there is anything to say."""
    test = {"name": name, "status": "failed", "output": "\n".join(lines), "visibility": "hidden"}
    return [test] if lines else []


def main(root: Path, name: str) -> None:
    """Replace the `results.json` in which `run_autograder` has said that grading failed."""
    course = Course.open(root / "source" / "course")
    assignment, entries = course.assignment(name), folder_entries(root / "submission")
    if entries:
        warnings: list[str] = []
        store_uploads(course, name, {_STUDENT: [(Owner(_STUDENT), entry, "") for entry in entries]})
        run = Run(course, assignment, jobs=1, warn=warnings.append, seconds=_SECONDS)
        run.grade([_STUDENT], [root / "submission"])
        (result,) = read_results(course, assignment)
        report = results_json(assignment, result, warnings)
    else:
        report = {"score": 0, "output": "Your upload has no file in it. Upload your .ipynb file."}
    write_whole(root / "results" / "results.json", json.dumps(report, indent=1).encode())


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2])
    except (PegboardError, OSError) as error:
        sys.exit(f"pegboard: {error}")

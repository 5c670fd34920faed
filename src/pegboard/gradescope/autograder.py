"""Runs inside Gradescope: grades the one submission there, and writes `results.json`."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell, grade_id, points
from ..course.folder import Course
from ..gradebook.results import Result, figure_label, load_results
from ..grading.outputs import message_in
from ..grading.run import Run
from ..support.errors import PegboardError
from ..support.files import write_whole
from ..uploads.collect import store_uploads
from ..uploads.entries import folder_entries
from ..uploads.lms_names import Owner

_STUDENT = "student"
_SECONDS = 360.0  # Gradescope ends the autograder after 600, and the student then gets 0


def results_json(
    assignment: Assignment, result: Result, cells: list[Cell], warnings: Sequence[str] = ()
) -> dict[str, Any]:
    """Only what the student could already see is shown before the grades are published."""
    notes = _for_staff("Needs a person", result.attention) + _for_staff("Warnings", warnings)
    if result.score is None:
        output = f"Your upload could not be graded: {result.student_cause}"
        return {"score": 0, "output": output, "tests": notes}
    tests: list[dict[str, Any]] = []
    for cell in cells:
        name = grade_id(cell)
        if (worth := points(cell)) is None or result.marks.grades[name].to_mark:
            continue  # a person marks it, in a question of the assignment's outline
        visible = name.endswith("_examples")
        kind = "examples" if visible else "hidden tests"
        tests.append(
            {
                "name": f"{assignment.exercise_of[name]}: {kind}",
                "number": str(len(tests) + 1),
                "score": result.marks.grades[name].score,
                "max_score": worth,
                "output": message_in(cell),
                "output_format": "text",
                "visibility": "visible" if visible else "after_published",
            }
        )
    tests += notes
    output = "\n".join(note.text for note in result.repairs if note.text)
    report = {"output": output, "stdout_visibility": "hidden", "tests": tests}
    entries = [
        {
            "name": figure_label(name),
            "value": value,
            "order": "desc" if name in result.highest_wins else "asc",
        }
        for name, value in result.figures.items()
    ]
    return {**report, "leaderboard": entries} if entries else report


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
        Run(course, assignment, 1, warnings.append, seconds=_SECONDS).grade(
            [_STUDENT], [root / "submission"]
        )
        result, cells = next(load_results(course, assignment, [_STUDENT]))
        report = results_json(assignment, result, cells, warnings)
    else:
        report = {"score": 0, "output": "Your upload has no file in it. Upload your .ipynb file."}
    write_whole(root / "results" / "results.json", json.dumps(report, indent=1).encode())


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2])
    except (PegboardError, OSError) as error:
        sys.exit(f"pegboard: {error}")

"""Runs inside Gradescope: grades the one submission there, and writes `results.json`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from ..assignment import Assignment
from ..cells import Cell, grade_id, points
from ..course import Course
from ..grading.results import Result, load_results, message_in
from ..grading.run import Run
from ..intake.collect import shelve
from ..intake.entries import folder_entries
from ..intake.owners import Owner

_STUDENT = "student"


def results_json(assignment: Assignment, result: Result, cells: list[Cell]) -> dict[str, Any]:
    """Only what the student could already see is shown before the grades are published."""
    if result.score is None:
        return {"score": 0, "output": f"Your upload could not be graded: {result.student_cause}"}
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
    report = {"output": "\n".join(result.repairs), "stdout_visibility": "hidden", "tests": tests}
    if "mean_turns" not in result.figures:
        return report
    entry = {"name": "Mean turns", "value": result.figures["mean_turns"], "order": "asc"}
    return {**report, "leaderboard": [entry]}


def main(root: Path, name: str) -> None:
    course = Course.open(root / "source" / "course")
    assignment, entries = course.assignment(name), folder_entries(root / "submission")
    if entries:
        shelve(course, name, {_STUDENT: [(Owner(_STUDENT), entry, "") for entry in entries]})
        Run(course, assignment, 1, print).grade([_STUDENT], [root / "submission"])
        report = results_json(assignment, *next(load_results(course, assignment, [_STUDENT])))
    else:
        report = {"score": 0, "output": "Your upload has no file in it. Upload your .ipynb file."}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])

"""Writes each student's feedback: one self-contained page, and the same as a notebook."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, evaluated, grade_id, new_cell, new_notebook, points, role
from ..course.folder import Course
from ..files import write_whole
from ..grading.results import Result, Stored, message_in, read_result, stored_results
from ..intake.recognize import FEEDBACK
from ..intake.upload_store import copy_receipts
from ..workers import in_workers
from .harmless import harmless
from .pages import render
from .redact import as_plain_text

_WORTH_A_WORKER = 40  # submissions


@dataclass
class Part:
    """One exercise, or one row of a rubric."""

    name: str
    points: str
    percent: int
    mistakes: list[str]
    code: str = ""
    reasons: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def write_feedback(
    course: Course, assignment: Assignment, students: Sequence[str] | None, jobs: int
) -> list[Result]:
    """Bring the feedback up to date with the gradebook, and return the results."""
    stored = stored_results(course, assignment.name, students)
    write: Callable[[Stored], Result] = partial(_write, course, assignment)
    if jobs == 1 or len(stored) < _WORTH_A_WORKER:
        return list(map(write, stored))
    start: Any = partial(nullcontext, write)
    results: Iterable[Result] = in_workers(start, stored, jobs)
    return sorted(results, key=lambda result: result.student)


def _write(course: Course, assignment: Assignment, stored: Stored) -> Result:
    result, cells = read_result(course, assignment, stored)
    contents = _contents(assignment, result, cells)
    folder = course.student_folder("feedback", result.student, assignment.name)
    for suffix, content in {
        ".html": render("feedback.html", **contents),
        ".ipynb": _as_notebook(**contents),
    }.items():
        path = folder / f"{assignment.name}{suffix}"
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
    copy_receipts(course.student_folder("submitted", result.student, assignment.name), folder)
    return result


def _contents(assignment: Assignment, result: Result, cells: list[Cell]) -> dict[str, Any]:
    parts = {
        name: Part(
            name,
            "to be marked" if each.to_mark else f"{each.score:g} of {each.max_score:g}",
            min(100, int(100 * each.score / each.max_score)) if each.max_score else 100,
            each.mistakes,
        )
        for name, each in result.exercises.items()
    }
    other_code, other_comments = list[str](), list[str]()
    examples = {cell["source"] for cell in assignment.cells}
    running = set(map(id, evaluated(cells)))
    for cell in cells if parts else ():
        name, is_own = grade_id(cell), cell["source"] not in examples
        part = parts.get(assignment.exercise_of.get(name, name))
        if comment := result.marks.comments.get(name):
            (part.comments if part else other_comments).append(comment)
        if part and role(cell) is Role.ANSWER:
            part.code = cell["source"]
        elif id(cell) in running and role(cell) in (Role.ANSWER, Role.FREE) and is_own:
            other_code.append(cell["source"])
        if part and points(cell) is not None:
            part.reasons += _reasons(result, cell, part.mistakes)
    return {
        "title": assignment.title,
        "result": result,
        "cause": result.student_cause,
        "notes": [note.text for note in result.all_notes if note.text],
        "parts": list(parts.values()),
        "other_code": other_code,
        "other_comments": other_comments,
    }


def _reasons(result: Result, cell: Cell, told: list[str]) -> list[str]:
    grade, worth = result.marks.grades.get(grade_id(cell)), points(cell) or 0
    if grade is None or grade.to_mark:
        return []
    lines = message_in(cell).split("\n") if grade.score < worth else []
    reasons = ["\n".join(line for line in lines if line.strip() not in told)]
    if grade.manual is not None and role(cell) is Role.TEST:
        reasons.append(f"Your marker has set this test's score to {grade.manual:g} of {worth:g}.")
    if grade.extra:
        reasons.append(f"Extra credit: {grade.extra:g}.")
    return list(filter(None, reasons))


def _as_notebook(
    title: str,
    result: Result,
    cause: str,
    notes: list[str],
    parts: list[Part],
    other_code: list[str],
    other_comments: list[str],
) -> bytes:
    """Return the feedback as a notebook, for an LMS that gives it the upload's own name."""
    score = "not graded" if result.score is None else f"{result.score:g} of {result.max_score:g}"
    rows = "".join(f"\n| `{part.name}` | {part.points} |" for part in parts)
    table = f"\n\n| Part | Points |\n|---|---|{rows}" if parts else ""
    cells = [("markdown", f"# {title}: {score}{table}")]
    cells += [("markdown", as_plain_text(note)) for note in ([cause] if cause else notes)]
    for part in parts:
        cells.append(("markdown", f"## `{part.name}`: {part.points}"))
        texts = [*(f"Your marker wrote: {each}" for each in part.comments), *part.reasons]
        cells += [("markdown", as_plain_text(text)) for text in (*part.mistakes, *texts)]
        if part.code:
            cells.append(("code", part.code))
    if other_code or other_comments:
        cells.append(("markdown", "## The rest of your code"))
        cells += [("markdown", as_plain_text(f"Your marker wrote: {c}")) for c in other_comments]
        cells += [("code", source) for source in other_code]
    notebook = new_notebook(
        [new_cell(kind, harmless(text), f"{FEEDBACK}-{n}") for n, (kind, text) in enumerate(cells)]
    )
    return json.dumps(notebook).encode()

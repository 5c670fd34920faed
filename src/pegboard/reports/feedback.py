"""Writes each student's feedback: one self-contained page, and the same as a notebook."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import new_cell, new_notebook
from ..course.folder import Course
from ..gradebook.results import Result, read_result
from ..grading.stored import Stored
from ..release.points import rubric_of
from ..repair.recognize import FEEDBACK
from ..support.files import write_whole
from ..support.harmless import harmless
from ..support.workers import in_order
from ..uploads.store import copy_receipts
from .pages import render
from .parts import Part, parts_of
from .redact import as_plain_text


def write_feedback(
    course: Course, assignment: Assignment, stored: list[Stored], jobs: int
) -> list[Result]:
    """Bring these students' feedback up to date with the gradebook, and return their results."""
    return in_order(partial(_write, course, assignment, rubric_of(assignment)), stored, jobs)


def feedback_page(course: Course, student: str, name: str) -> Path:
    return course.student_folder("feedback", student, name) / f"{name}.html"


def _write(
    course: Course, assignment: Assignment, rubric: dict[str, list[str]], stored: Stored
) -> Result:
    result, cells = read_result(course, assignment, stored)
    parts, other_code = parts_of(assignment, result, cells)
    contents: dict[str, Any] = {
        "title": assignment.title,
        "result": result,
        "notes": [note.text for note in result.all_notes if note.text],
        "parts": parts,
        "other_code": other_code,
        "rubric": rubric,
    }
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


def _as_notebook(
    title: str,
    result: Result,
    notes: list[str],
    parts: list[Part],
    other_code: list[str],
    rubric: dict[str, list[str]],
) -> bytes:
    """Return the feedback as a notebook, for an LMS that gives it the upload's own name."""
    score = "not graded" if result.score is None else f"{result.score:g} of {result.max_score:g}"
    rows = "".join(f"\n| `{part.name}` | {part.points} |" for part in parts if part.result)
    table = f"\n\n| Part | Points |\n|---|---|{rows}" if parts else ""
    cells = [("markdown", f"# {title}: {score}{table}")]
    cells += [("markdown", as_plain_text(note)) for note in notes]
    for part in parts:
        cells.append(("markdown", f"## `{part.name}`: {part.points}".removesuffix(": ")))
        comment = part.comment and f"{part.comment_heading}\n{part.comment}"
        levels = "\n".join(rubric.get(part.name, ()) if part.is_by_hand else ())
        texts = (part.by_a_person, comment, levels, *part.mistakes, *part.reasons)
        cells += [("markdown", as_plain_text(text)) for text in texts if text]
        if part.code:
            cells.append(("code", part.code))
    if other_code:
        cells.append(("markdown", "## The rest of your code"))
        cells += [("code", source) for source in other_code]
    notebook = new_notebook(
        [new_cell(kind, harmless(text), f"{FEEDBACK}-{n}") for n, (kind, text) in enumerate(cells)]
    )
    return json.dumps(notebook).encode()

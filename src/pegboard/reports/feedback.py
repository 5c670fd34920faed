"""Writes each student's feedback: one self-contained page, and the same as a notebook."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import new_cell, new_notebook
from ..course.folder import Course
from ..gradebook.results import Result
from ..release.points import rubric_of
from ..repair.recognize import FEEDBACK
from ..support.files import write_whole
from ..support.harmless import harmless
from ..support.workers import in_order
from ..uploads.store import copy_receipts
from .pages import render
from .parts import Part, parts_of
from .redact import as_plain_text
from .work import ShownCell, work_in

Rubric = dict[str, list[str]]  # the levels of each row


class _Feedback(NamedTuple):
    """All that one student is told. templates/feedback.html uses these names."""

    title: str
    result: Result
    notes: list[str]
    parts: list[Part]
    other_code: list[ShownCell]
    rubric: Rubric


def write_feedback(
    course: Course, assignment: Assignment, results: list[Result], jobs: int
) -> None:
    """Write the feedback for these results. A file that would not change is left alone."""
    in_order(partial(_write, course, assignment, rubric_of(assignment)), results, jobs)


def feedback_page(course: Course, student: str, name: str) -> Path:
    return course.student_folder("feedback", student, name) / f"{name}.html"


def _write(course: Course, assignment: Assignment, rubric: Rubric, result: Result) -> None:
    work = work_in(course, assignment, result.record) if result.is_readable else []
    feedback = _Feedback(
        title=assignment.title,
        result=result,
        notes=[note.text for note in result.all_notes if note.text],
        parts=parts_of(assignment, result, work),
        other_code=[cell for cell in work if cell.is_code and not cell.row],
        rubric=rubric,
    )
    page = feedback_page(course, result.student, assignment.name)
    _write_if_changed(page, render("feedback.html", **feedback._asdict()))
    _write_if_changed(page.with_suffix(".ipynb"), _as_notebook(feedback))
    copy_receipts(course.student_folder("submitted", result.student, assignment.name), page.parent)


def _write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)


def _as_notebook(feedback: _Feedback) -> bytes:
    """Return the feedback as a notebook, for an LMS that gives it the upload's own name."""
    contents = [("markdown", _heading(feedback))]
    for adjustment in feedback.result.adjustments:
        contents.append(("markdown", as_plain_text(str(adjustment))))
    contents += [("markdown", as_plain_text(note)) for note in feedback.notes]
    for part in feedback.parts:
        contents += _contents_of(part, feedback.rubric)
    if feedback.other_code:
        contents.append(("markdown", "## The rest of your code"))
        contents += _as_contents(feedback.other_code)

    cells = []
    for number, (cell_type, text) in enumerate(contents):
        cells.append(new_cell(cell_type, harmless(text), f"{FEEDBACK}-{number}"))
    return json.dumps(new_notebook(cells)).encode()


def _heading(feedback: _Feedback) -> str:
    """Return the title with the score, and a table of the parts, in Markdown."""
    result = feedback.result
    if result.score is None:
        return f"# {feedback.title}: not graded"
    lines = [f"# {feedback.title}: {result.score:g} of {result.max_score:g}"]
    if feedback.parts:
        lines += ["", "| Part | Points |", "|---|---|"]
        lines += [f"| `{part.title}` | {part.points} |" for part in feedback.parts if part.result]
    return "\n".join(lines)


def _contents_of(part: Part, rubric: Rubric) -> list[tuple[str, str]]:
    """Return the type and the text of each cell about one part."""
    texts = [part.check, part.by_a_person]
    if part.comment:
        texts.append(f"{part.comment_heading}\n{part.comment}")
    if part.is_by_hand:
        texts.append("\n".join(rubric.get(part.name, ())))
    texts += [f"{faulty}\n    {faulty.text.strip()}" for faulty in part.faulty_lines]
    texts += [part.remark, *part.mistakes]
    texts += [reason.text for reason in part.reasons]

    heading = f"## `{part.title}`: {part.points}" if part.points else f"## `{part.title}`"
    contents = [("markdown", heading)]
    contents += [("markdown", as_plain_text(text)) for text in texts if text]
    return contents + _as_contents(part.cells)


def _as_contents(cells: list[ShownCell]) -> list[tuple[str, str]]:
    contents = []
    for cell in cells:
        if cell.is_code and cell.text:
            contents.append(("code", cell.text))
        elif cell.text:
            contents.append(("markdown", as_plain_text(cell.text)))
    return contents

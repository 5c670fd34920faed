"""Writes the quiz to print, its key, and the sheet on which its results come back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from markupsafe import Markup

from ..by_hand.sheets import COLUMNS, QUIZ_COMMENT
from ..course.assignment import Assignment
from ..gradebook.adjustments import ADJUSTMENT
from ..gradebook.results import Result
from ..reports.pages import render
from ..support.files import write_whole
from ..support.tables import as_csv
from .paper import Quiz
from .questions import FEWEST_STEPS, MOST_STEPS

_ROW = f"{ADJUSTMENT} quiz"  # a name of its own, so that it replaces no other adjustment


def without_a_page(results: Sequence[Result], quizzes: Mapping[str, Quiz]) -> list[str]:
    """Name each student who gets no page, with the cause."""
    lines = []
    for result in results:
        if not result.is_readable:
            lines.append(f"{result.label}: there is no readable upload.")
        elif result.student not in quizzes:
            lines.append(
                f"{result.label}: no function gives three questions of {FEWEST_STEPS} to"
                f" {MOST_STEPS} steps."
            )
    return lines


def write_quiz(
    assignment: Assignment, results: Sequence[Result], quizzes: Mapping[str, Quiz], folder: Path
) -> Path:
    """Write quiz.html, key.html and the sheet. Return the path of the sheet."""
    pages = [(result, quizzes[result.student]) for result in results if result.student in quizzes]
    left_out = without_a_page(results, quizzes)
    write_whole(folder / "quiz.html", render("quiz.html", title=assignment.title, pages=pages))
    key = render("quiz_key.html", title=assignment.title, pages=pages, left_out=left_out)
    _keep_earlier_key(folder / "key.html", key)
    write_whole(folder / "key.html", key)

    lines = [{"student": student, "row": _ROW, "comment": QUIZ_COMMENT} for student in quizzes]
    content = as_csv(COLUMNS, lines)
    sheet = folder / f"{assignment.name}-sheet-quiz.csv"
    numbers = count(2)
    while sheet.exists() and sheet.read_bytes() != content:  # it may have been filled in
        sheet = folder / f"{assignment.name}-sheet-quiz-{next(numbers)}.csv"
    write_whole(sheet, content)
    return sheet


def _keep_earlier_key(path: Path, key: bytes) -> None:
    """Move a different key aside. Its pages may be printed, and could not be made again."""
    if path.exists() and path.read_bytes() != key:
        copies = (path.with_stem(f"earlier-key-{number}") for number in count(1))
        path.rename(next(copy for copy in copies if not copy.exists()))


def for_markers(results: Sequence[Result], quizzes: Mapping[str, Quiz]) -> dict[str, Markup]:
    """Return the questions for the marking page, by uploader. Each partner has their own."""
    sections: dict[str, Markup] = {}
    for result in results:
        if result.student in quizzes:
            content = render("quiz_for_markers.html", result=result, quiz=quizzes[result.student])
            earlier = sections.get(result.uploader, Markup())
            sections[result.uploader] = earlier + Markup(content.decode())
    return sections

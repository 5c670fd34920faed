"""The command `quiz`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..course.folder import Course
from ..support.errors import PegboardError, nothing_graded
from ..support.workers import usable_cores
from .arguments import AssignmentName
from .terminal import say, short


def quiz(
    assignment: AssignmentName,
    folder: Annotated[
        Path | None,
        typer.Option("--output", "-o", file_okay=False, help="Default: reports/quiz/ASSIGNMENT/."),
    ] = None,
) -> None:
    """Write a paper quiz from each student's own code, with its key and a sheet for the results."""
    from ..quiz.dealing import with_the_same_questions
    from ..quiz.pages import without_a_page, write_quiz
    from ..quiz.whole_class import has_functions, quizzes_for
    from .running import up_to_date

    course = Course.open(Path.cwd())
    source = course.assignment(assignment)
    if not has_functions(source):
        raise PegboardError(
            f"No answer cell in source/{assignment} defines a Python function, so there is nothing"
            " to trace. Choose another assignment."
        )
    folder = folder or course.root / "reports" / "quiz" / assignment
    with up_to_date(course, assignment) as term:
        results = term[assignment]
        if not results:
            raise nothing_graded(assignment)
        quizzes = quizzes_for(course, source, results, usable_cores())
    sheet = write_quiz(source, results, quizzes, folder)

    say(f"Wrote {short(folder / 'quiz.html')}, to print. Pages: {len(quizzes)}.")
    say(f"Wrote {short(folder / 'key.html')}. Keep it from students.")
    if left_out := without_a_page(results, quizzes):
        say(f"No page ({len(left_out)}):")
    for line in left_out:
        say(f"  {line}")
    for students in with_the_same_questions(quizzes):
        say(f"These have the same questions, so seat them apart: {', '.join(students)}")
    say(f"Wrote {short(sheet)}. When it has the points: pegboard marking {assignment} --load FILE")

"""Makes the quizzes of a class, and keeps them in the gradebook.

A student keeps their quiz until their code changes. So a second run, and the marking page, still
agree with the pages that were printed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import CONVERTER, Table, opened
from ..gradebook.results import Result
from ..support.workers import in_workers
from .call_pools import CallPool, call_pools
from .dealing import Dealer
from .drafts import Draft, draft_for
from .examples import functions_in
from .paper import Quiz
from .sandboxed import Sandbox


def has_functions(assignment: Assignment) -> bool:
    """Tell whether any answer cell defines a Python function, without which there is no quiz."""
    notebooks = [notebook for notebook in assignment.notebooks if notebook.language == "python"]
    return any(functions_in(notebook) for notebook in notebooks)


def quizzes_for(
    course: Course, assignment: Assignment, results: Sequence[Result], jobs: int
) -> dict[str, Quiz]:
    """Return the quiz of each student who has something to ask about, in the order of `results`."""
    readable = [result for result in results if result.is_readable]
    with opened(course.gradebook, assignment.name) as gradebook:
        stored = gradebook.entries(Table.QUIZ)
    quizzes = {}
    for result in readable:
        if result.student in stored:
            quiz = CONVERTER.structure(stored[result.student], Quiz)
            if quiz.work_hash == (result.record.work_hash or ""):
                quizzes[result.student] = quiz

    waiting = [result for result in readable if result.student not in quizzes]
    drafts = _drafts(course, assignment, waiting, jobs)
    students = [result.student for result in readable]
    students = [student for student in students if student in quizzes or drafts.get(student)]
    dealer = Dealer(students, quizzes)
    with opened(course.gradebook, assignment.name) as gradebook:
        for result in waiting:
            if draft := drafts.get(result.student):
                quiz = dealer.deal(result.student, draft, result.record.work_hash or "")
                gradebook.put(Table.QUIZ, result.student, CONVERTER.unstructure(quiz))
                quizzes[result.student] = quiz
    return {student: quizzes[student] for student in students}


def _drafts(
    course: Course, assignment: Assignment, results: list[Result], jobs: int
) -> dict[str, Draft | None]:
    if not (results and has_functions(assignment)):
        return {}
    # In a worker too, since this process must not load a course's games or start a thread.
    (pools,) = in_workers(partial(_pool_maker, course, assignment), [assignment], 1)
    return dict(in_workers(partial(_drafter, course, assignment, pools), results, jobs))


@contextmanager
def _pool_maker(
    course: Course, assignment: Assignment
) -> Iterator[Callable[[Assignment], list[CallPool]]]:
    """Yield the function that makes the pools. The solution gets a sandbox that no student has."""
    with closing(Sandbox(course, assignment)) as sandbox, sandbox.process() as trace_calls:
        yield partial(call_pools, trace_calls=trace_calls)


@contextmanager
def _drafter(
    course: Course, assignment: Assignment, pools: list[CallPool]
) -> Iterator[Callable[[Result], tuple[str, Draft | None]]]:
    """Start a sandbox, and yield the function that makes one student's draft."""
    with closing(Sandbox(course, assignment)) as sandbox:

        def make_draft(result: Result) -> tuple[str, Draft | None]:
            with sandbox.process() as trace_calls:
                return result.student, draft_for(assignment, pools, result, trace_calls)

        yield make_draft

"""Chooses the code for one student's page, and gathers several options for each question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from ..course.assignment import Assignment
from ..gradebook.results import Result
from .call_pools import CallPool
from .listings import MOST_ROWS
from .paper import Question
from .questions import Traces, has_the_same_answer
from .sandboxed import TraceCalls
from .subjects import Subject, Subjects

_CALLS_TRIED = (45, 180)  # of each function: at first, and then if those leave little choice
_GOOD_CHANGES_COMPARED = 3
_OPTIONS = 6  # for each question
_ENOUGH_OPTIONS = 4  # to differ from the neighbours


@dataclass(frozen=True)
class Draft:
    """A `Quiz` whose three questions are still to be chosen."""

    traced: str
    changed: str
    unchanged: str
    options: tuple[list[Question], ...]  # for each question, the best first


def draft_for(
    assignment: Assignment, pools: Sequence[CallPool], result: Result, trace_calls: TraceCalls
) -> Draft | None:
    """Return a student's draft, or None if their code has nothing that is fit to ask about."""
    subjects = Subjects(assignment, result, trace_calls)
    drafts = []
    for calls_tried in _CALLS_TRIED:
        for traced, changed in _candidates(subjects, pools, calls_tried):
            if draft := _draft(traced, changed):
                if _fewest_options(draft) >= _ENOUGH_OPTIONS:
                    return draft
                drafts.append(draft)
    return max(drafts, key=_fewest_options, default=None)


def _candidates(
    subjects: Subjects, pools: Sequence[CallPool], calls_tried: int
) -> Iterator[tuple[Subject, Subject]]:
    """Yield a subject to trace and one to change, the most promising first. They may be the same.

    Tracing takes most of the time, so the less promising code is traced only if it is needed.
    """
    earlier: list[Subject] = []
    for needs_typing in (False, True):
        pools_now = [pool for pool in pools if pool.needs_typing == needs_typing]
        alone = subjects.alone(pools_now, calls_tried)
        for traced, changed in permutations(_best_first([*earlier, *alone]), 2):
            fits = traced.listing.rows + changed.listing.rows <= MOST_ROWS
            if fits and (traced in alone or changed in alone):
                yield traced, changed
        earlier += alone
        for subject in _best_first([*alone, *subjects.with_a_helper(pools_now, calls_tried)]):
            yield subject, subject


def _best_first(subjects: Iterable[Subject]) -> list[Subject]:
    return sorted(subjects, key=lambda subject: subject.rank, reverse=True)


def _draft(traced: Subject, changed: Subject) -> Draft | None:
    """Ask two questions about `traced` and the third about `changed`, with the best change.

    If these are one subject, the change must not alter the first two answers.
    """
    if not (traced.result_questions and traced.step_questions):
        return None
    drafts = []
    for spoilt in changed.spoilt():
        first_two: list[Iterable[Question]] = [traced.result_questions, traced.step_questions]
        if traced is changed:
            first_two = [_unaltered(questions, spoilt.traces) for questions in first_two]
        options = tuple(_best(questions) for questions in [*first_two, spoilt.questions])
        draft = Draft(traced.listing.source, spoilt.source, changed.listing.source, options)
        if _has_three_different_calls(draft):
            drafts.append(draft)
        good_ones = sum(_fewest_options(draft) == _OPTIONS for draft in drafts)
        if good_ones == (_GOOD_CHANGES_COMPARED if traced is changed else 1):
            break
    return max(drafts, key=_merit, default=None)


def _unaltered(questions: Iterable[Question], changed: Traces) -> Iterator[Question]:
    """Keep the questions that the changed code answers alike, with the steps that it takes."""
    for question in questions:
        if has_the_same_answer(question, changed.get(question.call)):
            yield replace(question, lines_run=changed[question.call].lines)


def _best(questions: Iterable[Question]) -> list[Question]:
    """Return the first few questions that are about different calls."""
    by_situation: dict[str, Question] = {}
    for question in questions:
        by_situation.setdefault(question.situation, question)
        if len(by_situation) == _OPTIONS:
            break
    return list(by_situation.values())


def _fewest_options(draft: Draft) -> int:
    return min(len(questions) for questions in draft.options)


def _merit(draft: Draft) -> tuple[int, int]:
    """Rank a draft by the choice that it leaves, and then by the lines that question 1 reaches."""
    return _fewest_options(draft), len(set(draft.options[0][0].lines_run))


def _has_three_different_calls(draft: Draft) -> bool:
    """Tell whether each question can be given a call of its own."""
    first, second, third = ({option.situation for option in part} for part in draft.options)
    pairs = (first | second, first | third, second | third)
    return all(draft.options) and min(map(len, pairs)) > 1 and len(first | second | third) > 2

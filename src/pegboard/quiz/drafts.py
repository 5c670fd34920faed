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
    about_traced: int


@dataclass(frozen=True)
class _Plan:
    """Which code a page shows, and which of its first two questions are about which code."""

    traced: Subject
    about_traced: Sequence[list[Question]]
    changed: Subject
    about_changed: Sequence[list[Question]]  # the change must not alter their answers


def draft_for(
    assignment: Assignment, pools: Sequence[CallPool], result: Result, trace_calls: TraceCalls
) -> Draft | None:
    """Return a student's draft, or None if their code has nothing that is fit to ask about."""
    subjects = Subjects(assignment, result, trace_calls)
    drafts = []
    for calls_tried in _CALLS_TRIED:
        for plan in _plans(subjects, pools, calls_tried):
            if draft := _draft(plan):
                if _fewest_options(draft) >= _ENOUGH_OPTIONS:
                    return draft
                drafts.append(draft)
    return max(drafts, key=_fewest_options, default=None)


def _plans(subjects: Subjects, pools: Sequence[CallPool], calls_tried: int) -> Iterator[_Plan]:
    """Yield the ways to make a page, the most promising first. Later ones are traced on demand."""
    earlier: list[Subject] = []
    for needs_typing in (False, True):
        pools_now = [pool for pool in pools if pool.needs_typing == needs_typing]
        alone = subjects.alone(pools_now, calls_tried)
        pairs = _pairs(alone, earlier)
        earlier += alone
        for traced, changed in pairs:
            yield _Plan(traced, [traced.result_questions, traced.step_questions], changed, [])

        for only in _best_first([*alone, *subjects.with_a_helper(pools_now, calls_tried)]):
            yield _Plan(only, [], only, [only.result_questions, only.step_questions])

        # Often no function allows both kinds: a recursive one has no variable to follow.
        for traced, changed in pairs:
            yield _Plan(traced, [traced.result_questions], changed, [changed.step_questions])
            yield _Plan(traced, [traced.step_questions], changed, [changed.result_questions])


def _best_first(subjects: Iterable[Subject]) -> list[Subject]:
    return sorted(subjects, key=lambda subject: subject.rank, reverse=True)


def _pairs(new: list[Subject], earlier: list[Subject]) -> list[tuple[Subject, Subject]]:
    """Return each two subjects that fit on one page, of which at least one is new."""
    pairs = []
    for first, second in permutations(_best_first([*earlier, *new]), 2):
        fits = first.listing.rows + second.listing.rows <= MOST_ROWS
        if fits and (first in new or second in new):
            pairs.append((first, second))
    return pairs


def _draft(plan: _Plan) -> Draft | None:
    """Return the plan with the change that leaves the most choice, if any leaves enough."""
    if not all([*plan.about_traced, *plan.about_changed]):
        return None
    traced, unchanged = plan.traced.listing.source, plan.changed.listing.source
    compared = _GOOD_CHANGES_COMPARED if plan.about_changed else 1
    drafts = []
    for spoilt in plan.changed.spoilt():
        unaltered = [_unaltered(questions, spoilt.traces) for questions in plan.about_changed]
        options = tuple(map(_best, [*plan.about_traced, *unaltered, spoilt.questions]))
        draft = Draft(traced, spoilt.source, unchanged, options, len(plan.about_traced))
        if _has_three_different_calls(draft):
            drafts.append(draft)
        if sum(_fewest_options(draft) == _OPTIONS for draft in drafts) == compared:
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

"""Chooses the code for one student's page, and gathers several options for each question."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from ..course.assignment import Assignment
from ..gradebook.results import Result
from .call_pools import CallPool
from .changes import Change, changes_of
from .listings import MOST_ROWS, Listing, listing_alone, listings_with_a_helper, student_program
from .paper import Call, Question
from .questions import (
    Traces,
    change_questions,
    has_the_same_answer,
    result_questions,
    step_questions,
    traceable,
)
from .sandboxed import TraceCalls

_CALLS_TRIED = (45, 180)  # of each function: at first, and then if those give no page
_CHANGES_TRIED = 16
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


@dataclass(frozen=True)
class _Subject:
    """A listing, with the calls of it that can be traced on paper."""

    listing: Listing
    traces: Traces
    expected: Mapping[Call, str]

    @property
    def is_right(self) -> bool:
        """Tell whether it gives the solution's results. Such code is the fairest to ask about."""
        for call, trace in self.traces.items():
            if not trace.is_printed and trace.result != self.expected.get(call, trace.result):
                return False
        return True


def draft_for(
    assignment: Assignment, pools: Sequence[CallPool], result: Result, trace_calls: TraceCalls
) -> Draft | None:
    """Return a student's draft, or None if their code has nothing that is fit to ask about."""
    for calls_tried in _CALLS_TRIED:
        drafts = []
        for draft in _drafts(assignment, pools, result, trace_calls, calls_tried):
            if _fewest_options(draft) >= _ENOUGH_OPTIONS:
                return draft
            drafts.append(draft)
        if drafts:
            return max(drafts, key=_fewest_options)
    return None


def _drafts(
    assignment: Assignment,
    pools: Sequence[CallPool],
    result: Result,
    trace_calls: TraceCalls,
    calls_tried: int,
) -> Iterator[Draft]:
    """Yield the drafts that a student's code allows, the most promising first."""
    chance = random.Random(f"{assignment.name} {result.student}")
    programs = [student_program(notebook, result.record) for notebook in assignment.notebooks]

    def subjects_of(pool: CallPool, listings: Iterable[Listing]) -> Iterator[_Subject]:
        calls = chance.sample(pool.calls, min(calls_tried, len(pool.calls)))
        for listing in listings:
            if traces := traceable(trace_calls(listing, calls)):
                yield _Subject(listing, traces, pool.expected)

    # Tracing takes most of the time, so the less promising code is traced only if it is needed.
    subjects: list[_Subject] = []
    for needs_typing in (False, True):
        for pool in pools:
            if pool.needs_typing == needs_typing:
                listing = listing_alone(programs[pool.notebook], pool.function, pool.names)
                subjects += subjects_of(pool, [listing] if listing else [])
        yield from _from_two_of(subjects, trace_calls, chance)

    for pool in pools:
        listings = listings_with_a_helper(programs[pool.notebook], pool.function, pool.names)
        subjects += subjects_of(pool, listings)
    for subject in sorted(subjects, key=_rank, reverse=True):
        if draft := _with_one_listing(subject, trace_calls, chance):
            yield draft


def _from_two_of(
    subjects: Sequence[_Subject], trace_calls: TraceCalls, chance: random.Random
) -> Iterator[Draft]:
    """Yield drafts about two functions that fit on one page, the best two first."""
    for traced, changed in permutations(sorted(subjects, key=_rank, reverse=True), 2):
        if traced.listing.rows + changed.listing.rows > MOST_ROWS:
            continue
        if draft := _with_two_listings(traced, changed, trace_calls, chance):
            yield draft


def _rank(subject: _Subject) -> tuple[bool, bool, bool, int]:
    """Put first what cannot be guessed, then what needs nothing typed, is right, and is hard."""
    results = {trace.result for trace in subject.traces.values()}
    needs_typing = any(call.typed for call in subject.traces)
    return len(results) > 2, not needs_typing, subject.is_right, subject.listing.difficulty


def _with_two_listings(
    traced: _Subject, changed: _Subject, trace_calls: TraceCalls, chance: random.Random
) -> Draft | None:
    """Ask the first two questions about one function, and the third about another."""
    results = result_questions(traced.traces)
    steps = step_questions(traced.listing, traced.traces)
    if not (results and steps):
        return None
    drafts = []
    for change, _, spoilt in _changes(changed, trace_calls, chance):
        options = _best(results), _best(steps), _best(spoilt)
        drafts.append(Draft(traced.listing.source, change.source, changed.listing.source, options))
        if len(options[2]) == _OPTIONS:
            break
    return _with_most_options(drafts)


def _with_one_listing(
    subject: _Subject, trace_calls: TraceCalls, chance: random.Random
) -> Draft | None:
    """Ask all three about one changed listing, where the change alters only the third's call."""
    results = result_questions(subject.traces)
    steps = step_questions(subject.listing, subject.traces)
    if not (results and steps):
        return None
    source, drafts = subject.listing.source, []
    for change, traces, spoilt in _changes(subject, trace_calls, chance):
        options = (
            _best(_unaltered(results, traces)),
            _best(_unaltered(steps, traces)),
            _best(spoilt),
        )
        drafts.append(Draft(source, change.source, source, options))
        if sum(_fewest_options(draft) == _OPTIONS for draft in drafts) == _GOOD_CHANGES_COMPARED:
            break
    # Of changes that leave as much choice, take one whose first question reaches most lines.
    drafts = [draft for draft in drafts if _fewest_options(draft)]
    drafts.sort(key=lambda draft: len(set(draft.options[0][0].lines_run)), reverse=True)
    return _with_most_options(drafts)


def _changes(
    subject: _Subject, trace_calls: TraceCalls, chance: random.Random
) -> Iterator[tuple[Change, Traces, list[Question]]]:
    """Yield changes that spoil some call, each with its traces and the questions about it."""
    changes = changes_of(subject.listing.source)
    for change in chance.sample(changes, min(_CHANGES_TRIED, len(changes))):
        listing = replace(subject.listing, source=change.source)
        traces = traceable(trace_calls(listing, list(subject.traces)))
        if spoilt := change_questions(change.line, subject.traces, traces, subject.expected):
            yield change, traces, spoilt


def _unaltered(questions: Sequence[Question], changed: Traces) -> list[Question]:
    """Keep the questions that the changed code answers alike, with the steps that it takes."""
    kept = []
    for question in questions:
        if has_the_same_answer(question, changed.get(question.call)):
            kept.append(replace(question, lines_run=changed[question.call].lines))
    return kept


def _best(questions: Sequence[Question]) -> list[Question]:
    """Return the first few questions that are about different calls."""
    by_situation: dict[str, Question] = {}
    for question in questions:
        by_situation.setdefault(question.situation, question)
    return list(by_situation.values())[:_OPTIONS]


def _fewest_options(draft: Draft) -> int:
    return min(len(questions) for questions in draft.options)


def _with_most_options(drafts: Sequence[Draft]) -> Draft | None:
    """Return the first draft that leaves the most choice, if it has three different calls."""
    usable = []
    for draft in drafts:
        first, second, third = ({option.situation for option in part} for part in draft.options)
        pairs = (first | second, first | third, second | third)
        if len(first | second | third) > 2 and min(map(len, pairs)) > 1:
            usable.append(draft)
    return max(usable, key=_fewest_options, default=None)

"""Traces one student's listings. Each becomes a subject, with the questions that it allows."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..course.assignment import Assignment
from ..gradebook.results import Result
from .call_pools import CallPool
from .changes import Change, changes_of
from .listings import Listing, listing_alone, listings_with_a_helper, student_program
from .paper import Call, Question
from .questions import Traces, change_questions, result_questions, step_questions, traceable
from .sandboxed import TraceCalls

_CHANGES_TRIED = 16
_ENOUGH_CALLS = 15  # more of them would hardly give other questions


class Spoilt(NamedTuple):
    """A listing with one change, what its calls do then, and the questions about that change."""

    source: str
    traces: Traces
    questions: list[Question]


@dataclass(eq=False)
class Subject:
    """Works each thing out when it is first needed, and once, since many drafts may ask for it."""

    listing: Listing
    traces: Traces  # of the calls that can be followed on paper
    expected: Mapping[Call, str]
    trace_calls: TraceCalls
    chance: random.Random
    _tried: dict[Change, Spoilt] = field(default_factory=dict)

    @cached_property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """Highest is what cannot be guessed, then what needs nothing typed, is right, is hard."""
        results = {trace.result for trace in self.traces.values()}
        needs_typing = any(call.typed for call in self.traces)
        return len(results) > 2, not needs_typing, self._is_right(), self.listing.difficulty

    @cached_property
    def result_questions(self) -> list[Question]:
        return result_questions(self.traces)

    @cached_property
    def step_questions(self) -> list[Question]:
        return step_questions(self.listing, self.traces)

    def spoilt(self) -> Iterator[Spoilt]:
        """Yield the listing with each change that spoils some call."""
        for change in self._changes:
            if change not in self._tried:
                self._tried[change] = self._with(change)
            if self._tried[change].questions:
                yield self._tried[change]

    @cached_property
    def _changes(self) -> list[Change]:
        changes = changes_of(self.listing.source)
        return self.chance.sample(changes, min(_CHANGES_TRIED, len(changes)))

    def _with(self, change: Change) -> Spoilt:
        listing = replace(self.listing, source=change.source)
        traces = traceable(self.trace_calls(listing, list(self.traces)))
        questions = change_questions(change.line, self.traces, traces, self.expected)
        return Spoilt(change.source, traces, questions)

    def _is_right(self) -> bool:
        """Tell whether it gives the solution's results. Such code is the fairest to ask about."""
        for call, trace in self.traces.items():
            if not trace.is_printed and trace.result != self.expected.get(call, trace.result):
                return False
        return True


class Subjects:
    """Makes the subjects of one student. Tracing takes most of a quiz's time, so they are kept."""

    def __init__(self, assignment: Assignment, result: Result, trace_calls: TraceCalls) -> None:
        self._programs = [student_program(each, result.record) for each in assignment.notebooks]
        self._trace_calls = trace_calls
        self._chance = random.Random(f"{assignment.name} {result.student}")
        self._listings: dict[tuple[int, str], Listing | None] = {}
        self._settled: dict[Listing, Subject] = {}  # those that more calls would not improve

    def alone(self, pools: Iterable[CallPool], calls: int) -> list[Subject]:
        """Return a subject for each function by itself, traced on this many calls."""
        subjects = []
        for pool in pools:
            if listing := self._listing(pool):
                subjects.append(self._traced(listing, pool, calls))
        return [subject for subject in subjects if subject.traces]

    def with_a_helper(self, pools: Iterable[CallPool], calls: int) -> list[Subject]:
        """Return a subject for each function together with each of its helpers."""
        subjects = []
        for pool in pools:
            if alone := self._listing(pool):
                for listing in listings_with_a_helper(self._programs[pool.notebook], alone):
                    subjects.append(self._traced(listing, pool, calls))
        return [subject for subject in subjects if subject.traces]

    def _listing(self, pool: CallPool) -> Listing | None:
        key = pool.notebook, pool.function
        if key not in self._listings:
            program = self._programs[pool.notebook]
            self._listings[key] = listing_alone(program, pool.function, pool.names)
        return self._listings[key]

    def _traced(self, listing: Listing, pool: CallPool, calls: int) -> Subject:
        if listing in self._settled:
            return self._settled[listing]
        sample = self._chance.sample(pool.calls, min(calls, len(pool.calls)))
        ended_well = self._trace_calls(listing, sample)
        traces = traceable(ended_well)
        subject = Subject(listing, traces, pool.expected, self._trace_calls, self._chance)
        # Code that crashes or is too long on every call is also the slowest to try again.
        if not ended_well or len(traces) >= _ENOUGH_CALLS:
            self._settled[listing] = subject
        return subject

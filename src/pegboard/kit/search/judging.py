"""Tries edited cells on the cases of an exercise, and counts the work that this takes."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from ..failures import Failure, Symptom
from ..session import current, use
from ..trials import Case, Samples, Trial
from ..workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from .searching import PASSES, BudgetSpent, Progress

# The steps that loops may take in one batch of calls.
_STEPS = 2_000
_STEPS_FOR_EACH_CALL = 200
_STEPS_FOR_EACH_EFFORT = 5_000  # beyond the usual one, as a game or a player has
_PATIENCE = 40  # times as many, for a function that really needs them
_MOST_PATIENT = 6  # edits that are given a second chance

# Work is counted in units of about half a millisecond. A request is one, and these add to it.
_CALLS_FOR_ONE = 25
_STEPS_FOR_ONE = 200
_CHARACTERS_FOR_ONE = 500  # of what the calls show, which has to be compared
_ANSWER = 2  # of a simulated player
_READING = 10  # for a case that looks at the code itself
_UNWINDING = 10  # a thousand calls that have not returned
_TIME_OUT = 3_000
_CHEAP = 150  # a case that costs more is tried only on edits that have passed the cheap ones

# A search may do the work of so many attempts on the unedited cell, within these bounds.
_ATTEMPTS = 800
_LEAST_WORK = 4_000
_MOST_WORK = 16_000

# Makes a request's calls with this edited cell in place, and with this many steps for its loops.
# Returns the outcomes, and the steps that are left.
CallEdited = Callable[[Request, str, int], tuple[list[Outcome], int]]


class _Turn(IntEnum):
    """How early a test is tried on each edit, by how it went on the unedited cell."""

    FAILING_BATCH = 0  # cheap once it is sampled, and shows best how far an edit gets
    FAILING = 1
    PASSING = 2
    COSTLY = 3


Rank = tuple[_Turn, float]  # the turn and, among costly tests, the cost
_UNTRIED: Rank = (_Turn.PASSING, 0)


class _IsCostly(Exception):
    """Breaks a test off as soon as it is known to be costly."""


class Test(NamedTuple):
    """A case, and the function that it is about."""

    name: str
    case: Case
    stand_ins: tuple[str, ...] = ()


class CaseJudge:
    """A `Judge` for an exercise's cases. To them, it is the `Workspace` of the edited cell."""

    def __init__(
        self, tests: Sequence[Test], call: CallEdited, program_with: Callable[[str], str]
    ) -> None:
        """`program_with` returns all the student's code, with an edited cell in it."""
        self.calls_made = 0  # for the latest cell
        self._tests = list(tests)
        self._call = call
        self._program_with = program_with
        self._work = 0.0
        self._budget: float | None = None  # until the cost of an attempt is known
        self._enough = math.inf  # the work at which the current test is broken off
        self._samples = Samples()
        self._source = ""
        self._has_run_out = False  # of steps, in the latest cell
        self._ran_out: list[str] = []
        self._patient: Collection[str] = ()

    def focus(self, source: str) -> Progress:
        self._samples.is_in_use = False
        ranks = {}
        trials = self._begin(source)
        for index, test in enumerate(self._tests):
            ranks[index], failure = self._rank(test, trials)
            if failure and _is_exhausting(failure):
                break  # the others would take as long
        order = sorted(range(len(self._tests)), key=lambda index: ranks.get(index, _UNTRIED))
        self._tests = [self._tests[index] for index in order]
        before = self._work
        progress = self.attempt(source)
        if self._budget is None:
            wanted = _ATTEMPTS * (self._work - before)
            self._budget = self._work + min(max(wanted, _LEAST_WORK), _MOST_WORK)
        return progress

    def _rank(self, test: Test, trials: dict[str, Trial]) -> tuple[Rank, Failure | None]:
        """Run a test on the unedited cell, to see how early it should be tried on each edit."""
        work, batches, wrong = self._work, self._samples.batches, self._samples.wrong
        self._enough = work + _CHEAP
        try:
            failure = self._run(test, trials)
        except _IsCostly:
            failure = None
        self._enough = math.inf
        cost = self._work - work
        if self._samples.batches > batches:
            is_failing = failure or self._samples.wrong > wrong
            return (_Turn.FAILING_BATCH if is_failing else _Turn.PASSING, 0), failure
        if cost > _CHEAP:
            trials.clear()  # or a test that shares its calls would seem to be cheap
            return (_Turn.COSTLY, cost), failure
        return (_Turn.FAILING if failure else _Turn.PASSING, 0), failure

    def attempt(self, source: str) -> Progress:
        self._samples.is_in_use = True
        progress = self._progress(source)
        if self._has_run_out:
            self._ran_out.append(source)
        if progress == PASSES and self._samples.places:
            self._samples.is_in_use = False
            if self._progress(source) != PASSES:
                return 0, len(self._tests)
        return progress

    def try_patiently(self) -> Collection[str]:
        self._patient = self._ran_out[:_MOST_PATIENT]
        return self._patient

    def _begin(self, source: str) -> dict[str, Trial]:
        self._source = source
        self._has_run_out = False
        self.calls_made = 0
        return {}

    def _progress(self, source: str) -> Progress:
        """Run the tests up to the first failure."""
        trials = self._begin(source)
        self._samples.wrong = 0
        wrong_at_first = 0
        for passed, test in enumerate(self._tests):
            failure = self._run(test, trials)
            wrong_at_first = wrong_at_first if passed else self._samples.wrong
            if failure:
                return -wrong_at_first, passed, *_how_far(failure.symptom)
        return PASSES

    def _run(self, test: Test, trials: dict[str, Trial]) -> Failure | None:
        """Run one case in a session of its own, so that it shows nothing and leaves nothing."""
        session = current()
        if test.name not in trials:
            trials[test.name] = Trial(
                self, test.name, session.seed, test.stand_ins, samples=self._samples
            )
        use(replace(session, workspace=self, show=lambda _card: None))
        try:
            return test.case(trials[test.name])
        except (BudgetSpent, _IsCostly):
            raise
        except Exception as error:  # an author's case may not expect what an edit makes of a result
            return Failure(repr(error))
        finally:
            use(session)

    # The methods of a `Workspace`.

    def call(self, request: Request) -> list[Outcome]:
        if self._work > (self._budget or _MOST_WORK):
            raise BudgetSpent
        if self._work > self._enough:
            raise _IsCostly
        count = len(request.arguments)
        steps = _STEPS + _STEPS_FOR_EACH_CALL * count
        if self._source in self._patient or not self._samples.is_in_use:
            steps *= _PATIENCE
        steps += int(_STEPS_FOR_EACH_EFFORT * request.effort * (request.effort > 1))
        outcomes, steps_left = self._call(request, self._source, steps)

        self.calls_made += count
        self._work += _cost(request, outcomes, steps - min(max(steps_left, 0), steps))
        problem = outcomes[-1].problem if outcomes else None
        self._has_run_out |= problem is not None and problem.kind is ProblemKind.TOO_DEEP
        return outcomes

    def source(self) -> str:
        self._work += _READING
        return self._program_with(self._source)

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return ()

    def cell_errors(self) -> list[Problem]:
        return []


def _cost(request: Request, outcomes: list[Outcome], steps: int) -> float:
    """Return the work that a request has taken."""
    shown = sum(len(outcome.transcript) for outcome in outcomes)
    cost = 1 + len(outcomes) / _CALLS_FOR_ONE + steps / _STEPS_FOR_ONE + shown / _CHARACTERS_FOR_ONE
    if callable(request.player):
        cost += _ANSWER * sum(len(outcome.typed) for outcome in outcomes)
    problem = outcomes[-1].problem if outcomes else None
    if problem and problem.kind in (*EXHAUSTING, ProblemKind.ENDED):
        cost += _TIME_OUT * request.effort
    elif problem and problem.kind is ProblemKind.TOO_DEEP:
        cost += _UNWINDING
    return cost


def _how_far(symptom: Symptom) -> Progress:
    """Rank a failed call. Nothing is worse than a name that does not exist."""
    problem = symptom.problem
    knows_all_names = not (problem and problem.is_a(NameError))
    runs_on = problem is not None and problem.kind is not ProblemKind.CRASHED
    return knows_all_names, 0 if runs_on else len(symptom.before), problem is None


def _is_exhausting(failure: Failure) -> bool:
    problem = failure.symptom.problem
    return problem is not None and problem.kind in (*EXHAUSTING, ProblemKind.TOO_DEEP)

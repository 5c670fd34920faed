"""Tries edited cells on the cases of an exercise, and counts the work that this takes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..failures import Failure
from ..session import current, use
from ..trials import Case, Samples, Trial
from ..workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from .searching import PASSES, BudgetSpent, Progress

# The steps that loops may take in one batch of calls.
_STEPS = 2_000
_STEPS_FOR_EACH_CALL = 200
_PATIENCE = 40  # times as many, for a function that really needs them
_MOST_PATIENT = 6  # edits that are given a second chance

# Work is counted in requests. A request takes about half a millisecond.
_CALLS_FOR_ONE = 25
_STEPS_FOR_ONE = 1_500
_READING = 10  # for a case that looks at the code itself
_TIME_OUT = 1_500
_CHEAP = 30  # a case that costs more is tried only on edits that have passed the cheap ones

# Makes a request's calls with this edited cell in place, and with this many steps for its loops.
CallEdited = Callable[[Request, str, int], list[Outcome]]


class Test(NamedTuple):
    """A case, and the function that it is about."""

    name: str
    case: Case
    stand_ins: tuple[str, ...] = ()


class CaseJudge:
    """A `Judge` for an exercise's cases. To them, it is the `Workspace` of the edited cell."""

    def __init__(
        self,
        tests: Sequence[Test],
        call: CallEdited,
        program_with: Callable[[str], str],
        budget: float,
    ) -> None:
        """`program_with` returns all the student's code, with an edited cell in it."""
        self.calls_made = 0  # for the latest cell
        self._tests = list(tests)
        self._call = call
        self._program_with = program_with
        self._budget = budget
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
            before = self._budget
            failure = self._run(test, trials)
            ranks[index] = before - self._budget > _CHEAP, failure is None
            if failure and _is_exhausting(failure):
                break  # the others would take as long
        order = sorted(range(len(self._tests)), key=lambda index: ranks.get(index, (False, True)))
        self._tests = [self._tests[index] for index in order]
        return self.attempt(source)

    def attempt(self, source: str) -> Progress:
        self._samples.is_in_use = True
        progress = self._progress(source)
        if self._has_run_out:
            self._ran_out.append(source)
        if progress == PASSES and self._samples.places:
            self._samples.is_in_use = False
            if self._progress(source) != PASSES:
                return (len(self._tests),)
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
        for passed, test in enumerate(self._tests):
            if failure := self._run(test, trials):
                symptom = failure.symptom
                return passed, -self._samples.wrong, len(symptom.before), symptom.problem is None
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
        except BudgetSpent:
            raise
        except Exception as error:  # an author's case may not expect what an edit makes of a result
            return Failure(repr(error))
        finally:
            use(session)

    # The methods of a `Workspace`.

    def call(self, request: Request) -> list[Outcome]:
        if self._budget < 0:
            raise BudgetSpent
        count = len(request.arguments)
        steps = _STEPS + _STEPS_FOR_EACH_CALL * count
        if request.effort > 1 or self._source in self._patient or not self._samples.is_in_use:
            steps *= _PATIENCE
        outcomes = self._call(request, self._source, int(steps * request.effort))

        self.calls_made += count
        self._budget -= (1 + count / _CALLS_FOR_ONE) * request.effort**2
        problem = outcomes[-1].problem if outcomes else None
        if problem and problem.kind is ProblemKind.TOO_DEEP:
            self._has_run_out = True
            self._budget -= steps * request.effort / _STEPS_FOR_ONE
        elif problem and problem.kind in (*EXHAUSTING, ProblemKind.ENDED):
            self._budget -= _TIME_OUT
        return outcomes

    def source(self) -> str:
        self._budget -= _READING
        return self._program_with(self._source)

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return ()

    def cell_errors(self) -> list[Problem]:
        return []


def _is_exhausting(failure: Failure) -> bool:
    problem = failure.symptom.problem
    return problem is not None and problem.kind in (*EXHAUSTING, ProblemKind.TOO_DEEP)

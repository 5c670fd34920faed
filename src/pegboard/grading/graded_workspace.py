"""The `Workspace` through which tests call a student's functions at grading.

It sends each call to the right one of the student's processes. It also remembers what later tests
need: which functions have timed out, which cells failed, and where the grader may be to blame.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from ..course.cells import Cell, Role, evaluated, role
from ..gradebook.notes import Note
from ..gradebook.record import CellRun
from ..kit.display import Card
from ..kit.explanations import call_text, explain
from ..kit.failures import Status
from ..kit.session import Session, use
from ..kit.workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from ..marking.disclosure import Disclosure
from ..marking.habits import changes_an_argument
from ..marking.judging import strictly
from ..marking.shared import Judged, SharedState
from ..marking.stand_ins import StandIns
from ..sandbox.student.plain_tests import TestRun
from ..sandbox.student.runner import CellResult
from ..sandbox.student.scratch import Side
from ..syntax.statements import statements
from .environment import fault_of_the_grader, fault_outside_a_check
from .seed import seed
from .student_code import StudentCode


class Processes(Protocol):
    """The processes that run one submission."""

    def call(self, side: Side, request: Request, stand_in_source: str = "") -> list[Outcome]: ...

    def discard(self, side: Side) -> None: ...


class GradedWorkspace:
    """One student's work. The grader calls `after_cell` and `begin_test` as it goes."""

    is_ordinary = False  # the notebook has no set-up cell, and so states none of our limits

    def __init__(
        self,
        cells: list[Cell],
        stand_ins: StandIns,
        processes: Processes,
        advice: Any = None,
        modules: Iterable[str] = (),
    ) -> None:
        """`modules` holds the text of each of the student's own Python files."""
        self._code = StudentCode(cells, stand_ins)
        not_tests = [cell["source"] for cell in evaluated(cells) if role(cell) is not Role.TEST]
        self._known_text = "\n".join([*not_tests, *modules])  # quoting this gives nothing away
        self._processes = processes
        self._side = Side.PUBLIC
        self._disclosure = Disclosure(self, self._in_fresh_process, self._known_text)
        self._shared = SharedState(stand_ins)
        self._session = Session(
            self,
            grading=True,
            seed=seed(),
            advice=advice,
            def_lines=stand_ins.def_lines,
            may_change=partial(changes_an_argument, stand_ins),
            judge=strictly,
            shared=self._shared,
        )

        # Of the whole notebook so far.
        self._timed_out: dict[tuple[Side, str, tuple[str, ...]], Outcome] = {}
        self._cell_errors: list[Problem] = []
        self._cell_doubts: list[Note] = []
        self._syntax_errors: dict[str, Problem] = {}  # for each function in a cell that has one

        # Of the current test.
        self._doubts: list[Note] = []
        self._used_misspellings: dict[str, str] = {}

    def after_cell(self, source: str, result: CellResult) -> list[Card]:
        """Remember what went wrong in one of the student's cells, and return a card for each."""
        self._cell_errors += result.problems
        if result.problems and result.problems[0].is_a(SyntaxError):
            for statement in statements(source):
                self._syntax_errors |= dict.fromkeys(statement.functions, result.problems[0])

        cards = []
        for problem in result.problems:
            if doubt := fault_outside_a_check(problem, self._known_text, self.is_ordinary):
                self._cell_doubts.append(doubt)
            if problem.kind == ProblemKind.WAITING:
                continue
            failure = explain("A cell", problem, [])
            if self._code.is_the_only_version(source):
                failure = replace(failure, error="")  # the exercise's test will note it
            headline = "A line of this cell did not finish"
            cards.append(Card(failure.status, headline, failure.text, [failure]))
        return cards

    def begin_test(self, run: CellRun, is_hidden: bool) -> None:
        """Make this the work that `pegboard.check` and `mark` judge. Their cards go to `run`."""
        self._side = Side.HIDDEN if is_hidden else Side.PUBLIC
        self._shared.disclosure = self._disclosure if is_hidden else None
        self._doubts, self._used_misspellings = [], {}

        def show(card: Card) -> None:
            for name, misspelling in self._used_misspellings.items():
                note = f"These tests called your {misspelling}. Its name should be spelt {name}."
                card = card._replace(body=f"{card.body}\n{note}")
            run.add(card)
            if card.status is not Status.PASSED:
                run.doubts = list(dict.fromkeys(run.doubts + self._doubts))

        self._session.show = show
        use(self._session)

    def take_judged(self) -> tuple[list[Judged], bool]:
        """Return the cases run since the last call, and whether they were for a rubric's row."""
        judged, is_rubric = self._shared.judged, self._shared.is_rubric
        self._shared.judged, self._shared.is_rubric = [], False
        return judged, is_rubric

    def begin_plain_test(self) -> None:
        """Start a test that may depend on any cell above it, and so shares all their doubts."""
        self._doubts = list(self._cell_doubts)

    def after_plain_test(self, test: TestRun) -> None:
        """Remember if the grader may have caused a plain test's exception."""
        if test.error_name:
            problem = test.as_problem()
            if doubt := fault_outside_a_check(problem, self._known_text, self.is_ordinary):
                self._doubts.append(doubt)

    @property
    def doubts(self) -> list[Note]:
        """The reasons why the grader may have made the current test fail."""
        return list(dict.fromkeys(self._doubts))

    # The methods of a `Workspace`.

    def call(self, request: Request) -> list[Outcome]:
        if self._session.lenience and request.name in self._code.misspellings:
            misspelling = self._code.misspellings[request.name]
            self._used_misspellings[request.name] = misspelling
            request = request._replace(name=misspelling)
        if request.is_variable and request.stand_ins:
            request = request._replace(
                again=self._code.variable(request.name).again(request.stand_ins)
            )
        outcomes = self._outcomes(request)
        for problem in dict.fromkeys(outcome.problem for outcome in outcomes):
            if problem:
                self._look_for_a_doubt(problem)
        return outcomes

    def source(self) -> str:
        return self._code.python

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return self._code.stand_ins_for(name)

    def cell_errors(self) -> list[Problem]:
        self._doubts += self._cell_doubts
        return self._cell_errors

    @contextmanager
    def _in_fresh_process(self) -> Iterator[None]:
        """Send the calls in the `with` block to a process that has seen no hidden case."""
        earlier, self._side = self._side, Side.FRESH
        try:
            yield
        finally:
            self._side = earlier
            self._processes.discard(Side.FRESH)

    def _look_for_a_doubt(self, problem: Problem) -> None:
        """Remember if the grader may have caused a problem: here, or in a line that sets a name."""
        if doubt := fault_of_the_grader(problem, self._known_text):
            self._doubts.append(doubt)
        lacks_a_name = problem.kind == ProblemKind.MISSING or problem.is_a(NameError)
        if lacks_a_name or problem.is_a(SyntaxError):
            self._doubts += self._cell_doubts

    def _outcomes(self, request: Request) -> list[Outcome]:
        """Make the calls, unless the function has run out of time or memory before."""
        side, count = self._side, len(request.arguments)
        is_logged = side is Side.HIDDEN and not request.stand_ins
        if earlier := self._timed_out.get((side, request.name, request.stand_ins)):
            return [earlier] * count

        request, log = self._disclosure.recording(request)
        if in_public := self._timed_out.get((Side.PUBLIC, request.name, request.stand_ins)):
            outcomes = [in_public] * count
        else:
            source = self._code.stand_in_source(request.stand_ins) if request.stand_ins else ""
            outcomes = self._processes.call(side, request, source)
            outcomes = self._with_causes(request, outcomes)
        if is_logged:
            log(outcomes)
        return outcomes

    def _with_causes(self, request: Request, outcomes: list[Outcome]) -> list[Outcome]:
        """Remember a time-out, and put any other problem down to its cause in a cell."""
        problem = outcomes[-1].problem if outcomes else None
        if problem is None:
            return outcomes
        if problem.kind in EXHAUSTING:
            # The calls after a time-out are not made, and repeat its outcome.
            arguments = request.arguments[outcomes.index(outcomes[-1])]
            problem = problem._replace(call=call_text(request.name, arguments))
            key = self._side, request.name, request.stand_ins
            self._timed_out[key] = outcomes[-1]._replace(problem=problem)
        elif problem.kind == ProblemKind.MISSING and request.name in self._syntax_errors:
            return [Outcome(problem=self._syntax_errors[request.name])] * len(outcomes)
        elif any(error.kind in EXHAUSTING for error in self._cell_errors):
            return [_with_a_hint_at_the_stop(outcome) for outcome in outcomes]
        return outcomes


def _with_a_hint_at_the_stop(outcome: Outcome) -> Outcome:
    """Add to a NameError that the line which was to set the name may have been stopped."""
    if not (outcome.problem and outcome.problem.is_a(NameError)):
        return outcome
    advice = "A line outside your functions took too long and was stopped. Does it set this name?"
    return outcome._replace(problem=outcome.problem._replace(advice=advice))

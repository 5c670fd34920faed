"""Calls a student's functions at grading, with stand-ins, and one time-out for each function."""

from __future__ import annotations

import builtins
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Protocol

from ..course.cells import Cell, Role, evaluated, role
from ..gradebook.notes import Note
from ..kit.display import Card
from ..kit.explanations import call_text, explain
from ..kit.failures import Status
from ..kit.session import Session, use
from ..kit.workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from ..marking.disclosure import Disclosure
from ..marking.judging import strictly
from ..marking.shared import SharedState
from ..marking.stand_ins import StandIns
from ..sandbox.student.runner import CellResult
from ..sandbox.student.scratch import Side
from ..support.errors import PegboardError
from ..syntax.statements import Statement, as_python, bare, folded, reached_from, statements
from .environment import fault_of_the_grader
from .sample_calls import SampleCalls

_BUILT_INS = vars(builtins).keys() - {"input", "print", "exit", "quit"}  # a call has its own
_STUB = re.compile(r"^\s+raise NotImplementedError", re.MULTILINE)


class Processes(Protocol):
    """The processes that run one submission."""

    def call(self, side: Side, request: Request, stand_in_source: str = "") -> list[Outcome]: ...

    def discard(self, side: Side) -> None: ...


class GradedWorkspace:
    def __init__(
        self,
        cells: list[Cell],
        stand_ins: StandIns,
        processes: Processes,
        advice: Any = None,
        modules: Iterable[str] = (),
    ) -> None:
        """`modules` holds the text of each of the student's own Python files."""
        # What stands below the last test, such as a challenge, is no part of the graded program.
        running = evaluated(cells)
        end = max((i for i, cell in enumerate(running) if role(cell) is Role.TEST), default=0)
        own = (cell for cell in running[:end] if role(cell) in (Role.ANSWER, Role.FREE))
        self._cells = [statements(cell["source"]) for cell in own]
        self._code = [each for cell in self._cells for each in cell]
        self._spellings = _spellings(self._code, stand_ins.def_lines)
        self._used_spellings: dict[str, str] = {}  # in the current test cell
        self._samples = SampleCalls(self._code)
        self._stand_ins = stand_ins
        self._processes, self._side = processes, Side.PUBLIC
        self._own_code = "\n".join(
            [*(cell["source"] for cell in running if role(cell) is not Role.TEST), *modules]
        )
        self._disclosure = Disclosure(self, self._in_fresh_process, self._own_code)
        self._timed_out: dict[tuple[Side, str, tuple[str, ...]], Outcome] = {}
        self._cell_errors: list[Problem] = []
        self._unread: dict[str, Problem] = {}  # functions in cells with a syntax error
        self._cell_doubts: list[Note | None] = []
        self._doubts: dict[Note, None] = {}  # of the current test cell
        self._shared = SharedState(stand_ins)
        self._session = Session(
            self,
            grading=True,
            seed=seed(),
            advice=advice,
            def_lines=stand_ins.def_lines,
            judge=strictly,
            shared=self._shared,
        )

    def begin(self, show: Callable[[Card], None], is_hidden: bool) -> None:
        """Make this the work that `pegboard.check` and `pegboard.mark` look at."""
        self._side = Side.HIDDEN if is_hidden else Side.PUBLIC
        self._shared.disclosure = self._disclosure if is_hidden else None

        def show_with_facts(card: Card) -> None:
            if self._doubts and card.status is not Status.PASSED:
                doubts = [note.stored() for note in self._doubts]
                card = card._replace(kept={**(card.kept or {}), "doubts": doubts})
            if calls := list(self._samples.kept.values()):
                card = card._replace(kept={**(card.kept or {}), "calls": calls})
            for name, spelling in self._used_spellings.items():
                note = f"These tests called your {spelling}. Its name should be spelt {name}."
                card = card._replace(body=f"{card.body}\n{note}")
            show(card)

        self._doubts.clear()
        self._samples.kept.clear()
        self._used_spellings.clear()
        self._session.show = show_with_facts
        use(self._session)

    @contextmanager
    def _in_fresh_process(self) -> Iterator[None]:
        earlier, self._side = self._side, Side.FRESH
        try:
            yield
        finally:
            self._side = earlier
            self._processes.discard(Side.FRESH)

    def call(self, request: Request) -> list[Outcome]:
        if self._session.lenience and request.name in self._spellings:
            spelling = self._used_spellings[request.name] = self._spellings[request.name]
            request = request._replace(name=spelling)
        outcomes = self._outcomes(request)
        self._samples.consider(request, outcomes)
        for problem in dict.fromkeys(filter(None, map(attrgetter("problem"), outcomes))):
            self._doubt(problem)
        return outcomes

    def _doubt(self, problem: Problem) -> None:
        """Remember if the grader may have caused a problem: here, or in a line that set a name."""
        found = [fault_of_the_grader(problem, self._own_code)]
        if (
            problem.kind == ProblemKind.MISSING
            or problem.is_a(NameError)
            or problem.is_a(SyntaxError)
        ):
            found += self._cell_doubts
        self._doubts.update(dict.fromkeys(filter(None, found)))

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
            source = self._stand_in_source(request.stand_ins) if request.stand_ins else ""
            outcomes = self._explained(request, self._processes.call(side, request, source))
        if is_logged:
            log(outcomes)
        return outcomes

    def _explained(self, request: Request, outcomes: list[Outcome]) -> list[Outcome]:
        """Remember a time-out, and put a problem down to its cause in a cell, if it has one."""
        problem = outcomes[-1].problem if outcomes else None
        if problem and problem.kind in EXHAUSTING:
            first = request.arguments[outcomes.index(outcomes[-1])]
            problem = problem._replace(call=call_text(request.name, first))
            key = self._side, request.name, request.stand_ins
            self._timed_out[key] = outcomes[-1]._replace(problem=problem)
        elif problem and problem.kind == ProblemKind.MISSING and request.name in self._unread:
            return [Outcome(problem=self._unread[request.name])] * len(outcomes)
        elif problem and any(error.kind in EXHAUSTING for error in self._cell_errors):
            return [_blaming_the_stop(outcome) for outcome in outcomes]
        return outcomes

    def source(self) -> str:
        return self._python

    @cached_property
    def _python(self) -> str:
        own = (each for each in self._code if bare(each) not in self._stand_ins.examples)
        return "\n".join(
            as_python(each.text) for each in own if not statements(each.text)[0].broken
        )

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        """Return the earlier exercises that a function uses, and built-ins that are hidden."""
        spelling = self._spellings.get(name, name)
        used = reached_from([spelling], self._code)
        earlier = dict.fromkeys(
            each
            for other in self._stand_ins.earlier_than(name)
            for each in (other, self._spellings.get(other, other))
        )
        others = (
            cell for cell in self._cells if not any(spelling in each.functions for each in cell)
        )
        variables = {
            bound
            for cell in others
            for each in cell
            if not each.is_import
            for bound in each.binds - each.functions
        }
        hidden = sorted(variables & used & _BUILT_INS)
        return (*(other for other in earlier if other in used), *hidden)

    def _stand_in_source(self, names: tuple[str, ...]) -> str:
        meant = {spelling: name for name, spelling in self._spellings.items()}
        source = self._stand_ins.source(tuple(meant.get(name, name) for name in names))
        # Under the student's own spelling too. A built-in's name finds the built-in.
        return source + "".join(f"\n{name} = {meant.get(name, name)}" for name in names)

    def cell_errors(self) -> list[Problem]:
        self._doubts.update(dict.fromkeys(filter(None, self._cell_doubts)))
        return self._cell_errors

    def note(self, source: str, result: CellResult) -> list[Card]:
        """Remember what went wrong in one of the student's cells, and put it into words."""
        self._cell_errors += result.problems
        self._cell_doubts += (
            fault_of_the_grader(problem, self._own_code, source) for problem in result.problems
        )
        if result.problems and result.problems[0].is_a(SyntaxError):
            for each in statements(source):
                self._unread |= dict.fromkeys(each.functions, result.problems[0])
        faults = (problem for problem in result.problems if problem.kind != ProblemKind.WAITING)
        failures = [explain("A cell", problem, []) for problem in faults]
        if self._is_reported_by_a_test(source):
            failures = [replace(failure, error="") for failure in failures]  # or it is noted twice
        return [
            Card(failure.status, "A line of this cell did not finish", failure.text, [failure])
            for failure in failures
        ]

    def _is_reported_by_a_test(self, source: str) -> bool:
        """Tell whether a cell that Python cannot read holds the only version of an exercise."""
        (first, *_), readable = statements(source), (each for each in self._code if not each.broken)
        defined = {name for statement in readable for name in statement.functions}
        return first.broken and bool(first.functions & self._stand_ins.def_lines.keys() - defined)


def _spellings(code: list[Statement], exercises: Iterable[str]) -> dict[str, str]:
    """Map each exercise that is not written to the one function whose name is nearly its own."""
    written = {name for each in code if not _STUB.search(each.text) for name in each.functions}
    near = {name: [own for own in written if folded(own) == folded(name)] for name in exercises}
    return {name: found[0] for name, found in near.items() if len(found) == 1 and found != [name]}


def seed() -> int:
    """Return the seed of the hidden tests' random inputs."""
    text = os.environ.get("PEGBOARD_SEED") or "0"
    try:
        return int(text)
    except ValueError:
        raise PegboardError(
            f"PEGBOARD_SEED is {text!r}, which is no whole number. Correct it, or unset it."
        ) from None


def _blaming_the_stop(outcome: Outcome) -> Outcome:
    """A name may be unknown only because the line that builds it was stopped."""
    if not (outcome.problem and outcome.problem.is_a(NameError)):
        return outcome
    advice = "A line outside your functions took too long and was stopped. Was it to build this?"
    return outcome._replace(problem=outcome.problem._replace(advice=advice))

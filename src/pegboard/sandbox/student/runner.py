"""Runs a student's cells and calls their functions, the same way under both engines."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ...kit.calls import LocalWorkspace, seeded
from ...kit.clock import Clock, with_limit
from ...kit.session import Session, use
from ...kit.terminal import Terminal, swapped
from ...kit.values import plain
from ...kit.workspace import (
    RAN_OUT,
    Outcome,
    Problem,
    ProblemKind,
    Request,
    syntax_problem,
)
from ...syntax.names import changed_in_place, global_names, names_bound
from ..limits import BUILDING_EFFORT, CELL_OUTPUT, CELL_PROBLEMS
from .clock import GradingClock
from .compiling import compiled

_NO_FAULT = (ProblemKind.WAITING, ProblemKind.UNFINISHED)  # it asked for input, or met a stub


class CellResult(NamedTuple):
    """What a cell printed, and what went wrong in it."""

    transcript: str = ""
    problems: tuple[Problem, ...] = ()
    costly: tuple[int, ...] = ()  # the lines of statements that ran out of time or memory
    displays: tuple[tuple[str, str], ...] = ()  # of an ordinary notebook: see plain_tests.Displays


class Runner(LocalWorkspace):
    """A student's namespace at grading, where nobody is at the keyboard."""

    keeps_displays = False  # only a `ShellRunner` has any

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__(namespace)
        self._guards: dict[tuple[str, bool], Clock] = {}
        self._stand_ins: dict[str, Any] = {}
        self._has_waited = False
        # Names that only a person at a keyboard could have given a value.
        self._unavailable: set[str] = set()
        self._unfilled: set[str] = set()  # lists and the like, which such a person would fill

    def new_guard(self, name: str) -> Clock:
        """Return the clock for a function. All its calls share one, so many slow ones add up."""
        return self._guards.setdefault((name, bool(self._stand_ins)), GradingClock(self.namespace))

    def begin(self) -> None:
        """Start a silent session of the kit, for the set-up cell and the given cells to use."""
        use(Session(self, lambda _card: None, grading=True))

    def run_cell(
        self,
        source: str,
        given: bool,
        skipped: Collection[int] = (),
        announce: Callable[[int], None] | None = None,
    ) -> CellResult:
        """Run each statement by itself, so that a trial call cannot cost the definitions below.

        Statements that begin on a line in `skipped` are not run. `announce` is called with the
        first line of each statement, before it runs.
        """
        try:
            statements = compiled(source, given)
        except SyntaxError as error:
            return CellResult("", (syntax_problem(source, error),))
        if not statements:
            return CellResult()
        guard = self.new_guard("")
        terminal = Terminal(guard, ())
        shown = ""
        problems = []
        costly = []
        with seeded(0), terminal.attached(self.namespace, vars(builtins)):
            for node, code in statements:
                if node.lineno in skipped or self._needs_a_person(node, source):
                    self._unavailable |= names_bound([node])[1]
                    continue
                if announce:
                    announce(node.lineno)
                is_trial = isinstance(node, (ast.Expr, ast.While, ast.If))
                effort = 1 if is_trial else BUILDING_EFFORT
                with guard.watching(effort):
                    _, problem = self.guarded(_run, (code, self.namespace, guard), guard)
                shown = (shown + terminal.take_transcript())[:CELL_OUTPUT]
                if problem and problem.kind in _NO_FAULT:
                    if problem.kind is ProblemKind.WAITING and not self._has_waited:
                        problems.append(problem)  # it puts later errors in doubt
                        self._has_waited = True
                    self._unavailable |= names_bound([node])[1]
                    self._unfilled |= changed_in_place(node)
                elif problem and problem.kind in RAN_OUT:
                    problems.append(with_limit(problem, effort))
                    costly.append(node.lineno)
                elif problem and not global_names(node) & self._unfilled:
                    problems.append(problem)
        return CellResult(shown, tuple(problems[:CELL_PROBLEMS]), tuple(costly))

    def _needs_a_person(self, node: ast.stmt, source: str) -> bool:
        """Tell whether a statement uses a name that only an answer to `input()` would have set."""
        absent = {name for name in self._unavailable if name in source} - self.namespace.keys()
        if not absent or isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            return False
        return bool(global_names(node) & absent)

    def call_with(self, request: Request, stand_in_source: str) -> list[Outcome]:
        """Make the calls, with the request's stand-ins taken from `stand_in_source`."""
        self._stand_ins = {}
        if stand_in_source:
            exec(_compiled_stand_ins(stand_in_source), self._stand_ins)
        return self.call(request)

    def read(self, request: Request) -> Outcome:
        """Return the value of a variable. With stand-ins, work it out again in a copy of all."""
        if not request.stand_ins:
            return super().read(request)
        guard = self.new_guard(request.name)
        with seeded(0), self._prepared(request, Terminal(guard, ())):
            names = {name: value for name, value in self.namespace.items() if name != request.name}
            for _, code in compiled(request.again, False):
                with guard.watching(BUILDING_EFFORT):
                    _, problem = self.guarded(_run, (code, names, guard), guard)
                if problem:
                    return Outcome(problem=problem)
        return LocalWorkspace(names).read(request)

    @contextmanager
    def _prepared(self, request: Request, terminal: Terminal) -> Iterator[None]:
        """Put the stand-ins, the constants and a scripted `input` in place for a request."""
        replacements = {name: self._stand_ins[name] for name in request.stand_ins}
        # Stand-ins have their own namespace, so `input` is replaced among the built-ins too.
        with (
            swapped((self.namespace, {**plain(self.constants), **replacements})),
            terminal.attached(self.namespace, vars(builtins)),
        ):
            yield


def _run(code: CodeType, namespace: dict[str, Any], guard: Clock) -> None:
    """Run a statement. One that awaits something gets as far as it can with no event loop."""
    if (awaiting := eval(code, namespace)) is None:
        return
    try:
        awaiting.send(None)
    except StopIteration:
        return
    except RuntimeError as error:
        if "event loop" not in str(error):
            raise
    guard.stop(ProblemKind.WAITING)


@lru_cache(maxsize=1)
def _compiled_stand_ins(source: str) -> CodeType:
    return compile(source, "<stand-in>", "exec", dont_inherit=True)

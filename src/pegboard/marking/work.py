"""One student's whole program, for a rubric whose rows look at several functions.

Each row's judge calls `work()`. They all get the same `Work`, so no case is run twice.
"""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import replace

from ..kit.explanations import explain
from ..kit.failures import Failure
from ..kit.session import current, trial
from ..kit.trials import Case, Trial
from ..kit.workspace import ProblemKind
from ..syntax.names import names_in
from ..syntax.statements import parse, reached_from, statements
from .judging import diagnosed, verdict
from .shared import Judged, shared
from .structure import Program, program_of


class Work:
    """The student's code, and the verdicts on it so far."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._trials: dict[str, Trial] = {}
        self._verdicts: dict[tuple[str, int, bool], tuple[Judged, Failure | None]] = {}

    @property
    def program(self) -> Program:
        """How the code is built: its functions, loops and global variables."""
        return program_of(self.source)

    def trial(self, name: str) -> Trial:
        """Return one of its functions. All rows share the calls that are kept in its memo."""
        return self._trials.setdefault(name, trial(name))

    def fails(self, name: str, case: Case, *, lenient: bool = False) -> Failure | None:
        """Return the case's failure. If `lenient`, a slip of wording or of form is none."""
        key = name, id(case), lenient  # several rows ask the same
        if key not in self._verdicts:
            failure = verdict(self.trial(name), case, lenient).failure
            if failure:
                failure = diagnosed(failure, name)
            self._verdicts[key] = shared().judged.pop(), failure
        judged, failure = self._verdicts[key]
        shared().judged.append(judged)  # so that the search knows all that each row rests on
        return failure

    def failed_cell(self) -> tuple[Failure | None, bool]:
        """Return the first error of a cell, and whether it is certain to be the student's.

        The grader has no keyboard and little time. What follows from that is in doubt.
        """
        cut_short = False
        doubtful = None
        for error in current().workspace.cell_errors():
            if error.kind in (ProblemKind.WAITING, ProblemKind.TOO_LONG):
                cut_short = True
            if error.kind is ProblemKind.WAITING:
                continue
            failure = replace(explain("A cell", error, ["A cell"]), error="")
            if not cut_short or error.is_a(SyntaxError):
                return failure, True
            doubtful = doubtful or failure
        return doubtful or self._untried_code(), False

    def _untried_code(self) -> Failure | None:
        """Find top-level code that waits for a keyboard, and that no test runs to its end."""
        session = current()
        errors = session.workspace.cell_errors()
        if not any(error.kind is ProblemKind.WAITING for error in errors):
            return None
        own = statements(self.source)
        stand_ins = shared().stand_ins
        assert stand_ins, "only a grader knows of errors in cells"
        all_code = [*own, *statements(stand_ins.all_code)]
        for statement in own:
            if statement.functions or "input" not in reached_from(statement.uses, all_code):
                continue
            nodes = parse(statement.text)[0].body
            if not all(_only_calls(node, session.def_lines) for node in nodes):
                return Failure(f"This could not be run without a keyboard:\n{statement.text}")
        return None


def _only_calls(node: ast.AST, exercises: Collection[str]) -> bool:
    """Tell whether a statement does no more than call an exercise, and perhaps print its result."""
    match node:
        case ast.If(test, body, []) if names_in(test) == {"__name__"}:
            return all(_only_calls(inner, exercises) for inner in body)
        case ast.Expr(value) | ast.Call(ast.Name("print"), [value]):
            return _only_calls(value, exercises)
        case ast.Call(ast.Name(name)):
            return name in exercises and "input" not in names_in(node)
    return False


def work() -> Work:
    """Return the program of the student who is being graded."""
    state = shared()
    source = current().workspace.source()
    if state.work is None or state.work.source != source:
        state.work = Work(source)
    return state.work

"""Finds tests that compare nothing: those that `pass` satisfies, and drawings that go unread.

`pegboard check` grades the answers that `only_pass` makes, and hands the result to `weak_tests`.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, points, role
from ..course.variables import variable_exercises
from ..gradebook.results import Result
from ..kit.calls import LocalWorkspace
from ..kit.examples import Example, MethodCalls
from ..kit.session import Session, use
from ..kit.transcripts import ANY_TEXT, words
from ..kit.trials import Case, Trial
from ..kit.workspace import Outcome, Request
from ..marking.collecting import collect_tests
from ..marking.comparison import Comparison
from ..marking.conversation import Conversation
from ..marking.shared import SharedState
from ..marking.solution import Solution
from ..marking.stand_ins import StandIns
from ..syntax.statements import as_python

_RULE = re.compile(r"([-=_~─━═])\1{2,}|(.)\2{19,}")  # a line across the screen
_BANNER = re.compile(r"(\W)\1+ .* \1{2,}")  # "*** Welcome ***"
_SYMBOLS = re.compile(r"(?:[*#@|+^/\\\u2500-\u25ff] ?){3,}")
_USE_EXACT = "Symbols and spacing count only with exact=True: add it."


class _Test(NamedTuple):
    """One call of `pegboard.check` or `pegboard.mark`."""

    cell: Cell
    function: str
    cases: Sequence[Case]
    is_visible: bool


class _TranscriptKeeper(LocalWorkspace):
    """Keeps what the functions showed."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__(namespace)
        self.transcripts: list[str] = []

    def call(self, request: Request) -> list[Outcome]:
        outcomes = super().call(request)
        self.transcripts += [outcome.transcript for outcome in outcomes]
        return outcomes


def only_pass(assignment: Assignment, blank: Assignment) -> dict[str, str]:
    """Return the text of each answer cell, with `pass` as the body of every function."""
    answers = {}
    for name, cell in assignment.tracked_cells.items():
        if role(cell) is Role.ANSWER and cell["cell_type"] == "code":
            with suppress(SyntaxError):  # the solution's own marks tell of that
                given = ast.unparse(ast.parse(as_python(blank.tracked_cells[name]["source"])))
                nodes = _emptied(ast.parse(as_python(cell["source"])).body, given)
                answers[name] = ast.unparse(ast.Module(nodes, []))
    return answers


def _emptied(nodes: list[ast.stmt], given: str) -> list[ast.stmt]:
    """Empty each function, and drop every other statement but imports and the `given` code."""
    kept: list[ast.stmt] = []
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            node.body = [ast.Pass()]
        elif isinstance(node, ast.ClassDef):
            node.body = _emptied(node.body, given)
        elif not isinstance(node, ast.Import | ast.ImportFrom) and ast.unparse(node) not in given:
            continue
        kept.append(node)
    return kept or [ast.Pass()]


def weak_tests(
    assignment: Assignment, folder: Path, empty: Mapping[str, str], graded: Result
) -> list[str]:
    """Name each weak test. `empty` comes from `only_pass`, and `graded` is its result."""
    stand_ins = StandIns(assignment.cells, folder)
    names = stand_ins.solution.names
    drawings = {}  # by cell id: a row of a drawing that the cell does not compare
    earned = {}  # by cell id: what the cell does for an empty function
    use(Session(LocalWorkspace(names), lambda _card: None, shared=SharedState(stand_ins)))
    try:
        with stand_ins.solution.at_home():
            tests = _tests_in(assignment, stand_ins.solution)
            for test in tests:
                if row := _ignored_drawing(test, names):
                    drawings[grade_id(test.cell)] = row
                if _passes_unmarked(test, names, empty):
                    earned[grade_id(test.cell)] = "passes"
    finally:
        use(None)
    for name, grade in graded.marks.grades.items():
        if grade.score:
            earned[name] = f"gives {grade.score:g} points to"
    variable_cells = [grade_id(cell) for cell in variable_exercises(assignment.cells).values()]
    faults = []
    for name in assignment.tracked_cells:
        if name in earned and assignment.exercise_of.get(name) in variable_cells:
            faults.append(f"{name} {earned[name]} a cell in which the student wrote nothing.")
        elif name in earned:
            advice = "Give each case a result to compare: returns=, shows=, raises= or becomes=."
            faults.append(
                f"{name} {earned[name]} a function whose body is only `pass`."
                f" {_USE_EXACT if name in drawings else advice}"
            )
        elif name in drawings:
            faults.append(f"{name} does not compare the drawing {drawings[name]!r}. {_USE_EXACT}")
    return faults


def _tests_in(assignment: Assignment, solution: Solution) -> list[_Test]:
    """Return each `check` and `mark` of the test cells, with its cases in one list."""
    test_cells = [cell for cell in assignment.cells if role(cell) is Role.TEST]
    tests = []
    for call in collect_tests(test_cells, solution):
        match call.function, call.arguments:
            case "check", (function, *cases):
                tests.append(_Test(call.cell, function, cases, is_visible=True))
            case "mark", (function, Mapping() as behaviors):
                cases = []
                for behavior in behaviors.values():
                    cases += behavior if isinstance(behavior, Iterable) else [behavior]
                tests.append(_Test(call.cell, function, cases, is_visible=False))
    return tests


def _passes_unmarked(test: _Test, names: dict[str, Any], empty: Mapping[str, str]) -> bool:
    """Tell whether the empty functions pass a check without points, which grading never runs."""
    if points(test.cell) or not test.is_visible:
        return False
    namespace = {name: value for name, value in names.items() if name != test.function}
    with suppress(Exception):
        exec("\n".join(empty.values()), namespace)
        trial = Trial(LocalWorkspace(namespace), test.function)
        return not any(case(trial) for case in test.cases)
    return False


def _ignored_drawing(test: _Test, names: dict[str, Any]) -> str:
    """Return a row of a drawing, from a transcript that is compared only by its words."""
    solution = _TranscriptKeeper(names)
    examples = [case for case in test.cases if isinstance(case, Example)]
    for case in test.cases:
        if isinstance(case, MethodCalls):
            examples += case.steps
        elif _is_loosely_like_solution(case, test.function):
            with suppress(Exception):
                case(Trial(solution, test.function))
    written = [example.shows for example in examples if example.shows and not example.exact]
    for transcript in written + solution.transcripts:
        for line in transcript.split("\n"):
            if _is_drawing(line.strip()):
                return line.strip()
    return ""


def _is_loosely_like_solution(case: Case, function: str) -> bool:
    """Tell whether a case compares the solution's transcript only by its words."""
    if isinstance(case, Conversation):
        return not (case.options.get("exact") or case.loosen)
    if isinstance(case, Comparison) and not case.exact:
        with suppress(Exception):  # the solution's own marks tell of that
            return case.expected(function, 0).demands.shows
    return False


def _is_drawing(line: str) -> bool:
    """Tell whether a line's symbols carry its meaning, and are not just a rule or a banner."""
    if line in ("", ANY_TEXT) or "«" in line or _RULE.fullmatch(line) or _BANNER.fullmatch(line):
        return False
    return not words(line) or bool(_SYMBOLS.search(line))

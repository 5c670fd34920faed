"""Points at the faulty lines of each wrong answer, and sees that a small mistake costs little.

An answer keeps at least half of its exercise if one small edit makes it right, or if all that is
wrong with it is one slip. A rubric keeps its levels, and plain tests keep nbgrader's score.
"""

from __future__ import annotations

import ast
import difflib
from typing import NamedTuple

from ..course.cells import Cell, Role, grade_id, points, role
from ..gradebook.record import CellRun
from ..kit.search.code import parsed
from ..kit.search.kinds import Kind
from ..kit.search.searching import Fault, Repair
from ..marking.borrowing import tokens_of
from ..marking.shared import Judged
from ..repair.template import Template
from ..syntax.statements import as_python, statements
from ..syntax.stubs import is_stub
from .fault_finder import FaultFinder, faulty_lines

_LEAST_SHARE = 0.5
_SMALL_EDIT = 4  # tokens. An edit that adds more may still be small beside a long answer
_SMALL_SHARE = 1 / 3  # of the repaired function's body
_SMALL_STEP = 1 / 5  # likewise
_ONLY_MOVES = (Kind.SCOPE, Kind.UPDATE)  # these edits repeat a line of the student's


class Tested(NamedTuple):
    """A test cell that has run."""

    cell: Cell
    run: CellRun
    judged: list[Judged]  # the kit's cases in it
    is_rubric: bool
    is_plain: bool

    @property
    def lost(self) -> float:
        return (points(self.cell) or 0) - (self.run.score or 0)


class FairMarks:
    """Is told of each test cell of one notebook, in order, and adds to its run."""

    def __init__(self, template: Template, cells: list[Cell], finder: FaultFinder) -> None:
        self._exercise_of = template.assignment.exercise_of
        self._sources = template.assignment.tracked_cells
        self._answers = {grade_id(cell): cell for cell in cells if role(cell) is Role.ANSWER}
        self._finder = finder
        self._tested: list[Tested] = []
        self._wrong_functions: set[str] = set()

    def after_test(self, tested: Tested) -> None:
        """Search an exercise once its last test has run, before later cells change anything."""
        self._tested.append(tested)
        exercise = self._exercise_of.get(grade_id(tested.cell))
        own = [
            test for test in self._tested if self._exercise_of.get(grade_id(test.cell)) == exercise
        ]
        tests_in_all = 0
        for name, other in self._exercise_of.items():
            tests_in_all += other == exercise and role(self._sources[name]) is Role.TEST
        answer = self._answers.get(exercise or "")
        if len(own) < tests_in_all or any(test.is_rubric for test in own):
            return
        if answer and answer["cell_type"] == "code" and any(test.lost > 0 for test in own):
            if any(test.is_plain for test in own):
                self._search_plain(answer, own)
            else:
                self._search_exercise(answer, own)

    def after_all_tests(self) -> None:
        """Search each function that has cost points in a rubric, whose rows judge several."""
        rows = [test for test in self._tested if test.is_rubric]
        for name, answer in self._answers.items():
            if not rows or name not in self._sources:
                continue
            functions: set[str] = set()
            for statement in statements(self._sources[name]["source"]):
                functions |= statement.functions
            judged, losing_rows = [], []
            for row in rows:
                own = [case for case in row.judged if case.name in functions]
                judged += own
                if row.lost > 0 and any(case.failure or case.slips for case in own):
                    losing_rows.append(row)
            if not losing_rows:
                continue
            judged = self._finder.unmarked_checks(functions) + judged
            if repair := self._finder.with_cases(answer, judged, self._wrong_functions):
                for row in losing_rows:
                    _point_at(row.run, answer, repair, f"the tests of {name}")
            self._wrong_functions |= functions

    def _search_plain(self, answer: Cell, tests: list[Tested]) -> None:
        if not any(statement.functions for statement in statements(answer["source"])):
            return  # to run such a cell again could change the very data that it works on
        if any(test.judged or not test.run.error for test in tests if test.lost > 0):
            return  # only an exception tells such a search that an edit is still wrong
        earlier = [test for test in self._tested if test.is_plain and test not in tests]
        repair = self._finder.with_plain_tests(answer, _python_of(tests), _python_of(earlier))
        if repair:
            _point_at(_last_lost(tests).run, answer, repair, "all the tests")

    def _search_exercise(self, answer: Cell, tests: list[Tested]) -> None:
        judged = [case for test in tests for case in test.judged]
        if not judged or any(test.run.reviews for test in tests):
            return  # a test is broken, and a person will look
        repair = self._finder.with_cases(answer, judged, self._wrong_functions)
        self._wrong_functions |= {case.name for case in judged}
        last_lost = _last_lost(tests)
        if repair:
            _point_at(last_lost.run, answer, repair, "all the tests")
        else:
            last_lost.run.faulty_lines += faulty_lines(answer, _banned_calls(answer, judged))
        if repair and _is_one_small_edit(answer, self._sources[grade_id(answer)], repair):
            _keep_half(tests, "One small mistake is charged as one")
        elif _is_one_slip(judged) and not is_stub(answer["source"]):
            _keep_half(tests, "One slip is charged as one")


def _last_lost(tests: list[Tested]) -> Tested:
    """Return the last test that lost points. What is said of the whole exercise goes there."""
    return [test for test in tests if test.lost > 0][-1]


def _python_of(tests: list[Tested]) -> list[str]:
    return [as_python(test.cell["source"]) for test in tests]


def _banned_calls(answer: Cell, judged: list[Judged]) -> list[Fault]:
    """Return the lines in which a test has seen a banned function. These need no search."""
    banned = {case.failure.banned_line for case in judged if case.failure} - {""}
    lines = enumerate(answer["source"].split("\n"), start=1)
    return [Fault(number, Kind.BANNED) for number, line in lines if line.strip() in banned]


def _point_at(run: CellRun, answer: Cell, repair: Repair, which_tests: str) -> None:
    lines = faulty_lines(answer, repair.faults)
    run.faulty_lines += lines
    if len(repair.faults) == 1:
        remark = f"We tried it: one change there makes {which_tests} pass."
    elif repair.edits == 1:
        remark = f"We tried it: the same change at each of these places makes {which_tests} pass."
    elif len(lines) == 1:
        remark = f"We tried it: a few changes there make {which_tests} pass."
    else:
        remark = f"We tried it: a change at each of these lines makes {which_tests} pass."
    run.remark = f"{run.remark} {remark}".strip()


def _is_typed_in(answer: Cell) -> bool:
    """Tell whether a cell reads no name at all, and so works nothing out: `total = 14`."""
    tree = parsed(as_python(answer["source"]))
    if isinstance(tree, SyntaxError):
        return False
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return not any(isinstance(name.ctx, ast.Load) for name in names)


def _is_one_small_edit(answer: Cell, solution: Cell, repair: Repair) -> bool:
    """Tell whether the student wrote nearly all of the repaired code."""
    if repair.edits > 1:
        return False
    kind = repair.faults[0].kind
    if kind is Kind.FIXED_RESULT or (_is_typed_in(answer) and not _is_typed_in(solution)):
        return False  # that is hard-coding, however little it would take to end it
    if kind in _ONLY_MOVES:
        return True
    before, after = tokens_of(as_python(answer["source"])), tokens_of(repair.source)
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    added = []
    for tag, _, _, start, end in matcher.get_opcodes():
        if tag != "equal":
            added += [token for token in after[start:end] if token not in "()[],"]
    body = after[after.index(":") + 1 :] if "def" in after else after
    if kind in (Kind.MISSING_BEFORE, Kind.MISSING_AFTER):  # all of that step is the solution's
        return len(added) <= _SMALL_STEP * len(body)
    is_small_beside_the_rest = len(added) <= _SMALL_SHARE * len(body)
    is_small_by_itself = len(added) <= _SMALL_EDIT * len(repair.faults) and kind is not Kind.PART
    return is_small_beside_the_rest or is_small_by_itself


def _is_one_slip(judged: list[Judged]) -> bool:
    """Tell whether the hidden tests, which set slips aside, found one kind of slip and no more."""
    lenient = [case for case in judged if case.is_lenient]
    slips = frozenset().union(*(case.slips for case in lenient))
    return len(slips) == 1 and not any(case.failure for case in lenient)


def _keep_half(tests: list[Tested], reason: str) -> None:
    """Raise an exercise to half of its points. The last cell, the hidden one, takes them first."""
    worth = sum(points(test.cell) or 0 for test in tests)
    given = worth - sum(test.lost for test in tests)
    least = round(worth * _LEAST_SHARE, 2)
    if given >= least:
        return
    last_lost = _last_lost(tests)
    sentence = f"{reason}, so you get {least:g} of {worth:g} points, and not the tests' {given:g}."
    last_lost.run.remark = f"{last_lost.run.remark} {sentence}".strip()
    missing = least - given
    for test in reversed(tests):
        if (more := min(missing, test.lost)) > 0:
            test.run.score = round((test.run.score or 0) + more, 2)
            # nbgrader reads a cell's score from its value, and gives 0 to one with an exception.
            test.run.value, test.run.error = repr(test.run.score), None
            missing -= more

"""Searches a wrong answer for its faulty line, once all the tests of its exercise have run.

The search itself is the kit's (kit/search/). Here it gets the hidden tests, a process of its own
in the sandbox, and edits from the solution. fair_marks.py decides what a result is worth.
"""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from contextlib import closing
from functools import partial

from ..course.cells import Cell, grade_id
from ..course.notebooks import solutions
from ..gradebook.record import FaultyLine
from ..kit.search.judging import CaseJudge, Test
from ..kit.search.searching import PASSES, BudgetSpent, Fault, Judge, Progress, Repair, search
from ..kit.session import Session, use
from ..kit.workspace import Outcome, Request
from ..marking.borrowing import borrowed_edits
from ..marking.judging import with_no_slips
from ..marking.shared import Judged, SharedState
from ..marking.stand_ins import StandIns
from ..release.mistakes import visible_cases
from ..repair.template import Template
from ..sandbox.remote import RemoteCode
from ..sandbox.student.scratch import Side
from ..syntax.statements import as_python, statements
from ..syntax.stubs import is_stub
from .seed import seed
from .student_code import StudentCode

_PLAIN_SECONDS = 3.0  # for plain tests, whose cost cannot be counted. No mark rests on those
_PLAIN_STEPS = 100_000


class FaultFinder:
    """Searches the answers of one student's notebook."""

    def __init__(
        self, template: Template, stand_ins: StandIns, cells: list[Cell], code: RemoteCode
    ) -> None:
        self._template = template
        self._stand_ins = stand_ins
        self._cells = cells
        self._code = code

    def with_cases(
        self, answer: Cell, judged: Sequence[Judged], wrong_functions: Collection[str]
    ) -> Repair | None:
        """Search with the kit's cases. Earlier `wrong_functions` are replaced by stand-ins."""
        student_code = StudentCode(self._cells, self._stand_ins)
        tests = {}
        for name, case, is_lenient, *_ in judged:
            stand_ins = student_code.stand_ins_for(name)
            if set(stand_ins).isdisjoint(wrong_functions):
                stand_ins = ()
            tests[name, id(case)] = Test(name, with_no_slips(case, is_lenient), stand_ins)

        with closing(self._code.for_a_search()) as code:

            def call(request: Request, edited: str, steps: int) -> tuple[list[Outcome], int]:
                names = request.stand_ins
                stand_in_source = student_code.stand_in_source(names) if names else ""
                if request.is_variable and names:  # the edited cell works it out from those
                    edited, request = f"{stand_in_source}\n{edited}", request._replace(stand_ins=())
                    stand_in_source = ""
                outcomes = code.call(Side.SEARCH, request, stand_in_source, (edited, steps))
                return outcomes, code.steps_left

            program_with = partial(self._program_with, answer)
            judge = CaseJudge(list(tests.values()), call, program_with)
            shared = SharedState(self._stand_ins)
            use(Session(judge, grading=True, seed=seed(), shared=shared))
            # Combining edits is slow, and only one earns marks. A named cause needs no more.
            return self._search(answer, judge, 1 if _is_understood(judged) else 3)

    def unmarked_checks(self, functions: Collection[str]) -> list[Judged]:
        """Return the visible cases of these functions. They rule an edit out at little cost."""
        read_checks = partial(visible_cases, self._template.assignment, self._stand_ins)
        checks = self._stand_ins.solution.once("visible cases", read_checks)
        judged = []
        for name in sorted(functions):
            judged += [Judged(name, case, True, None, frozenset()) for case in checks.get(name, ())]
        return judged

    def with_plain_tests(
        self, answer: Cell, tests: Sequence[str], earlier_tests: Sequence[str]
    ) -> Repair | None:
        """Search with `assert` cells, which may need what `earlier_tests` have set up."""
        with closing(self._code.for_a_search()) as code:
            return self._search(answer, _PlainJudge(code, tests, earlier_tests))

    def _search(self, answer: Cell, judge: Judge, most_edits: int = 3) -> Repair | None:
        if is_stub(answer["source"]):
            return None
        known: set[str] = set()
        for cell in self._cells:
            if cell["cell_type"] == "code" and cell is not answer:
                known.update(*(statement.binds for statement in statements(cell["source"])))
        solution = as_python(solutions(self._template.assignment)[grade_id(answer)])
        more = partial(borrowed_edits, solution)
        return search(as_python(answer["source"]), judge, known, more, most_edits)

    def _program_with(self, answer: Cell, edited: str) -> str:
        cells = [{**cell, "source": edited} if cell is answer else cell for cell in self._cells]
        return StudentCode(cells, self._stand_ins).python


def _is_understood(judged: Sequence[Judged]) -> bool:
    """Tell whether the tests have named all that is wrong: a known wrong program, or slips."""
    if any(case.failure and case.failure.is_understood for case in judged):
        return True
    has_failed = any(case.failure for case in judged if case.is_lenient)
    return any(case.slips for case in judged) and not has_failed


def faulty_lines(answer: Cell, faults: Sequence[Fault]) -> list[FaultyLine]:
    """Return the faults' lines for the record. Of two edits in one line, the first is told."""
    lines: dict[int, FaultyLine] = {}
    for number, kind in faults:
        text = answer["source"].split("\n")[number - 1].rstrip()
        faulty = FaultyLine(grade_id(answer), number, text, kind.name, kind.title, kind.question)
        lines.setdefault(number, faulty)
    return list(lines.values())


class _PlainJudge:
    """A `Judge` for cells of plain tests."""

    def __init__(
        self, code: RemoteCode, tests: Sequence[str], earlier_tests: Sequence[str]
    ) -> None:
        self._code = code
        self._tests = tests
        self._earlier_tests = list(earlier_tests)
        self._deadline = time.monotonic() + _PLAIN_SECONDS

    def focus(self, source: str) -> Progress:
        return self.attempt(source)

    def attempt(self, source: str) -> Progress:
        if time.monotonic() > self._deadline:
            raise BudgetSpent
        while self._earlier_tests:
            self._code.run_test(Side.SEARCH, self._earlier_tests.pop(0))
        for passed, test in enumerate(self._tests):
            run = self._code.run_test(Side.SEARCH, test, (source, _PLAIN_STEPS))
            if run.error_name or run.stderr:
                return passed, run.line, run.error_name == "AssertionError"
        return PASSES

    def try_patiently(self) -> Collection[str]:
        return ()

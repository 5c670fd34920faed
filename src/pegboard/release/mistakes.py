"""Works out the table from which a released notebook names known wrong programs.

The programs stay hidden. A notebook gets only a hash of their results for its further examples.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..kit.more_examples import signature
from ..kit.session import Session, use
from ..kit.trials import Case
from ..kit.values import plain
from ..kit.workspace import Outcome, Problem, ProblemKind, Request
from ..marking.collecting import collect_tests
from ..marking.comparison import result_of
from ..marking.shared import SharedState
from ..marking.solution import Solution
from ..marking.stand_ins import StandIns


class _NoAnswers:
    """A workspace in which every call fails at once: the tests are run only to be looked at."""

    def __init__(self, source: str) -> None:
        self._source = source

    def source(self) -> str:
        return self._source

    def call(self, request: Request) -> list[Outcome]:
        return [Outcome(problem=Problem(ProblemKind.MISSING))] * len(request.arguments)

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return ()

    def cell_errors(self) -> list[Problem]:
        return []


def visible_cases(source: Assignment, stand_ins: StandIns) -> dict[str, Sequence[Case]]:
    """Run the test cells, and return the cases of each visible check.

    The hidden tests really run, which enters their wrong programs in `stand_ins.solution`.
    """
    workspace = _NoAnswers(stand_ins.all_code)
    use(Session(workspace, lambda _card: None, shared=SharedState(stand_ins)))
    test_cells = [cell for cell in source.cells if role(cell) is Role.TEST]
    try:
        checks = collect_tests(test_cells, stand_ins.solution, ["check"])
    finally:
        use(None)
    return {check.arguments[0]: check.arguments[1:] for check in checks if check.arguments}


def wrong_results(
    solution: Solution, inputs_of: Mapping[str, Sequence[tuple[Any, ...]]]
) -> dict[str, dict[str, list[str]]]:
    """Map each function to its known mistakes, and each of those to its programs' signatures."""
    table: dict[str, dict[str, list[str]]] = {}
    for name, inputs in inputs_of.items():
        right = [outcome.value for outcome in solution.calls(name, inputs)]
        for sentence, programs in solution.wrong_programs.get(name, {}).items():
            for program in programs:
                values = [plain(result_of(program, arguments)) for arguments in inputs]
                # Any function that crashes, or forgets to return, gives None for every input.
                if values != right and any(value is not None for value in values):
                    table.setdefault(name, {}).setdefault(sentence, []).append(signature(values))
    return table

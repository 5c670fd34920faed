"""Works out the table from which a released notebook names known wrong programs.

The programs stay hidden. A notebook gets only how they fail its visible examples.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..kit.examples import Example
from ..kit.mistakes import signature
from ..kit.session import Session, use
from ..kit.trials import Case
from ..kit.workspace import Outcome, Problem, ProblemKind, Request
from ..marking.collecting import collect_tests
from ..marking.comparison import result_of
from ..marking.shared import SharedState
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


def wrong_results(source: Assignment, stand_ins: StandIns) -> dict[str, dict[str, list[str]]]:
    """Map each function to its known mistakes, and each of those to how it fails the check."""
    table: dict[str, dict[str, list[str]]] = {}
    for name, cases in visible_cases(source, stand_ins).items():
        examples = [case for case in cases if isinstance(case, Example) and not case.shows]
        if len(examples) < len(cases):
            continue  # a wrong program only returns values, so it cannot stand in a conversation
        for sentence, programs in stand_ins.solution.wrong_programs.get(name, {}).items():
            for program in programs:
                if results := _signature_of(program, name, examples):
                    table.setdefault(name, {}).setdefault(sentence, []).append(results)
    return table


def _signature_of(program: Callable[..., Any], name: str, examples: list[Example]) -> str:
    """Return how a wrong program fails the examples, or '' if that would not identify it."""
    values = [result_of(program, example.arguments) for example in examples]
    failures = []
    for example, value in zip(examples, values, strict=True):
        failures.append(example.judge(name, Outcome(value)))
    if not any(failures) or all(value is None for value in values):
        return ""
    return signature(failures)

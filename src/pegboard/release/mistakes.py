"""Works out the table from which a released notebook names known wrong programs.

The programs stay hidden. A notebook gets only how they fail its visible examples.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..exports import kit_with
from ..kit.examples import Example
from ..kit.mistakes import signature
from ..kit.session import Session, use
from ..kit.trials import Case
from ..kit.workspace import Outcome, Problem, ProblemKind, Request
from ..marking.comparison import result_of
from ..marking.stand_ins import StandIns
from ..syntax.statements import as_python


class _NoAnswers:
    """A workspace in which every call fails at once: the tests are run only to be looked at."""

    def __init__(self, source: str) -> None:
        self.source = lambda: source

    def call(self, request: Request) -> list[Outcome]:
        return [Outcome(problem=Problem(ProblemKind.MISSING))] * len(request.arguments)

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return ()

    def cell_errors(self) -> list[Problem]:
        return []


def visible_cases(source: Assignment, stand_ins: StandIns) -> dict[str, Sequence[Case]]:
    """Run the test cells, and return the cases of each visible check."""
    cases: dict[str, Sequence[Case]] = {}
    kit = kit_with(check=lambda name, *each: cases.update({name: each}))
    workspace: Any = _NoAnswers(stand_ins.all_code)
    use(Session(workspace, lambda _card: None, shared={"stand_ins": stand_ins}))
    for cell in source.cells:
        if role(cell) is Role.TEST and "pegboard." in cell["source"]:
            with suppress(Exception), stand_ins.solution.at_home():  # `pegboard check` reports it
                exec(as_python(cell["source"]), {**stand_ins.solution.names, "pegboard": kit})
    use(None)
    return cases


def wrong_results(source: Assignment, stand_ins: StandIns) -> dict[str, dict[str, list[str]]]:
    """Return the argument `wrong_results` of `pegboard.start`."""
    table: dict[str, dict[str, list[str]]] = {}
    for name, cases in visible_cases(source, stand_ins).items():
        examples = [case for case in cases if isinstance(case, Example) and not case.shows]
        mistakes = stand_ins.solution.wrong_programs.get(name, {})
        for sentence, programs in mistakes.items() if len(examples) == len(cases) else ():
            for program in programs:
                outcomes = [Outcome(result_of(program, each.arguments)) for each in examples]
                failures = [*map(Example.judge, examples, [name] * len(examples), outcomes)]
                if any(failures) and any(each.value is not None for each in outcomes):
                    table.setdefault(name, {}).setdefault(sentence, []).append(signature(failures))
    return table

"""Measures how much of the checks' time is spent inside the students' own functions."""

import gc
import time
from collections.abc import Iterable
from typing import Any

from pegboard.course.cells import Notebook, Role, evaluated, grade_id, role
from pegboard.grading.graded_workspace import GradedWorkspace
from pegboard.grading.notebook_grader import tests_of
from pegboard.kit.clock import Clock
from pegboard.kit.workspace import Outcome, Request
from pegboard.marking.stand_ins import StandIns
from pegboard.repair.template import Template
from pegboard.sandbox.student.plain_tests import TestRun
from pegboard.sandbox.student.runner import Runner
from pegboard.sandbox.student.scratch import Side


class _TimedRunner(Runner):
    seconds = 0.0

    def guarded(self, function: Any, arguments: Any, guard: Clock) -> Any:
        began = time.perf_counter()
        result = super().guarded(function, arguments, guard)
        self.seconds += time.perf_counter() - began
        return result


class _InThisProcess:
    """Stands in for a submission's processes."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def call(self, side: Side, request: Request, stand_in_source: str = "") -> list[Outcome]:
        return self._runner.call_with(request, stand_in_source)

    def discard(self, side: Side) -> None:
        pass


def own_code_share(template: Template, notebooks: Iterable[Notebook]) -> float:
    """Only for the benchmark's own, model-written class: it runs in this process, unconfined."""
    stand_ins = StandIns(template.assignment.cells)
    tests = tests_of(template, stand_ins)
    seconds = inside = 0.0
    gc.freeze()  # as in a worker. One collection of all that is loaded could double the share
    for notebook in notebooks:
        cells = notebook["cells"]
        runner = _TimedRunner({"__name__": "__main__"})
        runner.begin()
        for cell in evaluated(cells):
            if role(cell) is not Role.TEST and grade_id(cell) != "set_up":
                runner.run_cell(f"import pegboard\n{cell['source']}", role(cell) is Role.GIVEN)
        runner.seconds = 0
        work, began = GradedWorkspace(cells, stand_ins, _InThisProcess(runner)), time.perf_counter()
        for test in tests.values():
            test.run(work, lambda _side, _source: TestRun())
        seconds += time.perf_counter() - began
        inside += runner.seconds
    return inside / seconds

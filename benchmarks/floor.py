"""The floor: the checks alone, in this one process, with no confinement and nothing stored."""

import time
from collections.abc import Iterable

from pegboard.cells import Notebook, Role, evaluated, grade_id, role
from pegboard.grading.checker import test_cells
from pegboard.grading.stand_ins import StandIns
from pegboard.grading.student.plain_tests import TestRun
from pegboard.grading.student.runner import Runner
from pegboard.grading.work import GradedWork
from pegboard.intake.template import Template


def floor_seconds(template: Template, notebooks: Iterable[Notebook]) -> float:
    """Only for the benchmark's own, model-written class: it runs unconfined."""
    tests, stand_ins = test_cells(template), StandIns(template.assignment.cells)
    seconds = 0.0
    for notebook in notebooks:
        cells = notebook["cells"]
        runner = Runner({"__name__": "__main__"})
        runner.begin()
        for cell in evaluated(cells):
            if role(cell) is not Role.TEST and grade_id(cell) != "set_up":
                runner.run_cell(f"import pegboard\n{cell['source']}", role(cell) is Role.GIVEN)
        work, began = GradedWork(cells, stand_ins, runner.call_with), time.perf_counter()
        for test in tests.values():
            test.run(work.begin, lambda _source: TestRun())
        seconds += time.perf_counter() - began
    return seconds

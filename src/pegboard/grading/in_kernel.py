"""What `nbgrader autograde` runs in the kernel in place of the student's cells."""

from __future__ import annotations

import sys
from typing import Any

from ..cells import Cell
from ..kit.display import show_in_notebook
from ..pycode import as_python
from .stand_ins import StandIns
from .student.notebook_stubs import imitate_notebook
from .student.runner import Runner
from .work import GradedWork, fresh_kit


class KernelDriver:
    def __init__(self, namespace: dict[str, Any], cells: list[Cell], source: list[Cell]) -> None:
        imitate_notebook(namespace)
        self._runner = Runner(namespace)
        self._work = GradedWork(cells, StandIns(source), self._runner.call_with)

    def run_cell(self, source: str, given: bool) -> None:
        self._runner.begin()
        result = self._runner.run_cell(as_python(source), given)
        sys.stdout.write(result.transcript)
        for card in self._work.note(source, result):
            show_in_notebook(card)

    def before_test(self) -> None:
        self._work.begin(show_in_notebook)
        self._runner.namespace["pegboard"] = fresh_kit()

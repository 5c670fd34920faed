"""What `nbgrader autograde` runs in the kernel, in place of cells that need guarding."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Any

from IPython.display import Pretty, display

from ..course.cells import Cell
from ..game_loader import advice_for, games
from ..kit.checks import CheckFailed
from ..kit.display import show_in_notebook
from ..marking.stand_ins import StandIns
from ..sandbox.student.notebook_stubs import imitate_notebook
from ..sandbox.student.plain_tests import run_test
from ..sandbox.student.runner import Runner
from ..syntax.statements import as_python
from .graded_workspace import GradedWorkspace
from .test_cells import TestCell


class KernelDriver:
    def __init__(
        self,
        namespace: dict[str, Any],
        cells: list[Cell],
        source: list[Cell],
        root: str,
        folder: str,
    ) -> None:
        """`source` is the notebook in `folder`, in the course at `root`."""
        imitate_notebook(namespace)
        self._games, self._runner = games(Path(root)), Runner(namespace)
        self._stand_ins = StandIns(source, Path(folder))
        call, advice = self._closed(self._runner.call_with), advice_for(Path(folder).name)
        self._workspace = GradedWorkspace(cells, self._stand_ins, call, advice)

    def _closed(self, function: Any) -> Any:
        """Wrap what runs student code, so that it cannot import a game's hidden files."""
        return self._games.closed()(function)

    def run_cell(self, source: str, given: bool) -> None:
        self._runner.begin()
        result = self._closed(self._runner.run_cell)(as_python(source), given)
        sys.stdout.write(result.transcript)
        for card in self._workspace.note(source, result):
            show_in_notebook(card)

    def run_test(self, source: str) -> Pretty | None:
        """Run a cell that uses the kit, and pass its outputs on. nbgrader reads the score."""

        def plain_part(python: str) -> Any:
            self._runner.begin()
            return self._closed(partial(run_test, self._runner))(python)

        for output in TestCell(source, self._stand_ins).run(self._workspace.begin, plain_part):
            match output:
                case {"output_type": "stream", "name": name, "text": text}:
                    getattr(sys, name).write(text)
                case {"output_type": "error", "ename": name, "evalue": text}:
                    raise type(name, (CheckFailed,), {})(text)
                case {"output_type": "execute_result", "data": data}:
                    return Pretty(data["text/plain"])
                case _:
                    display(output["data"], metadata=output["metadata"], raw=True)
        return None

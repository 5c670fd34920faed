"""Grades one notebook. It holds the tests, and runs no student code in its own process."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from ..course.cells import Cell, Notebook, Role, evaluated, grade_id, points, role
from ..course.folder import Course
from ..course.games import advice_for, games, is_released, modules_named_in
from ..marking.stand_ins import StandIns
from ..repair.template import Template
from ..sandbox.launchers import best_launcher
from ..sandbox.limits import SUBMISSION_SECONDS
from ..sandbox.remote import RemoteCode
from ..sandbox.watchdog import Watchdog
from ..syntax.statements import as_python
from .graded_workspace import GradedWorkspace
from .outputs import card_output, score_of, stream_output
from .test_cells import TestCell


def tests_of(template: Template, stand_ins: StandIns) -> dict[str, TestCell]:
    return {
        grade_id(cell): TestCell(cell["source"], stand_ins)
        for cell in template.cells
        if role(cell) is Role.TEST and cell["cell_type"] == "code" and points(cell) is not None
    }


class NotebookGrader:
    """Grades submissions of one assignment, one after another."""

    def __init__(
        self,
        course: Course,
        template: Template,
        secret: Sequence[Path] = (),
        *,
        name: str = "",
        seconds: float = SUBMISSION_SECONDS,
    ) -> None:
        """Student code cannot read the course, nor what is in `secret`.

        `name` is the assignment's, where its notebook has another. A submission gets `seconds`.
        """
        name, source = name or template.assignment.name, template.assignment.cells
        games(course.root)
        self.template, self._seconds = template, seconds
        self._data = course.data_files(name)
        self.stand_ins = StandIns(source, course.source_path(name).parent)
        self._tests = tests_of(template, self.stand_ins)
        self._advice = advice_for(name)
        named = modules_named_in("\n".join(cell["source"] for cell in source), course.root)
        modules = [each for each in named if each.startswith("games") and is_released(each)]
        steps = ("source", "submitted", "autograded", "feedback")
        secret = [*secret, course.root, *map(course.folder, steps)]
        self._launcher = best_launcher(
            secret, (str(course.root), modules), _to_run(_public(template))
        )
        self._watchdog = Watchdog()

    def warnings(self) -> list[str]:
        """Say what cannot be relied on, here and with these tests."""
        lines = []
        if self._launcher.missing:
            lines.append(
                f"Student code is not fully confined: only Python keeps it from"
                f" {', '.join(self._launcher.missing)}, which a determined student can get around."
            )
        if forgeable := [name for name, test in self._tests.items() if test.forgeable]:
            lines.append(
                f"These tests run inside the student's process, so their marks can be forged:"
                f" {', '.join(forgeable)}."
            )
        return lines

    def grade(
        self, notebook: Notebook, modules: Mapping[str, bytes] = {}, is_solution: bool = False
    ) -> dict[str, float]:
        """Fill in the notebook's outputs, and return the score of each test cell.

        `modules` are the student's own Python files, by name.
        """
        cells = [cell for cell in evaluated(notebook["cells"]) if cell["source"].strip()]
        if any("IPython" in cell["source"] for cell in cells):
            self._launcher.expect_ipython()
        put_files = partial(self._put_files, modules)
        code = RemoteCode(self._launcher, self._watchdog, put_files, self._seconds)
        texts = [content.decode(errors="replace") for content in modules.values()]
        work = GradedWorkspace(notebook["cells"], self.stand_ins, code, self._advice, texts)
        scores = {}
        try:
            for are_tests, group in groupby(cells, lambda cell: role(cell) is Role.TEST):
                if not are_tests:
                    _run_cells(list(group), code, work)
                    continue
                for cell in group:
                    if test := self._tests.get(grade_id(cell)):
                        cell["outputs"] = test.run(work, code.run_test, is_solution)
                        scores[grade_id(cell)] = score_of(cell["outputs"], points(cell) or 0)
        finally:
            code.close()
        for number, cell in enumerate(cells, start=1):
            cell["execution_count"] = number
        return scores

    def _put_files(self, modules: Mapping[str, bytes], folder: Path) -> None:
        """Fill a process's folder with the student's modules and the assignment's data files."""
        for name in modules.keys() - {path.name for path in self._data}:
            (folder / name).write_bytes(modules[name])
        for path in self._data:
            copy = shutil.copytree if path.is_dir() else shutil.copyfile
            copy(path, folder / path.name)

    def close(self) -> None:
        self._watchdog.close()
        self._launcher.close()
        self.stand_ins.close()


def _public(template: Template) -> list[Cell]:
    """Return the worked examples and the given code, as students have them."""
    return [cell for cell in evaluated(template.cells) if role(cell) in (Role.FREE, Role.GIVEN)]


def _to_run(cells: list[Cell]) -> list[tuple[str, bool]]:
    return [(as_python(cell["source"]), role(cell) is Role.GIVEN) for cell in cells]


def _run_cells(cells: list[Cell], code: RemoteCode, work: GradedWorkspace) -> None:
    results = code.run_cells(_to_run(cells))
    for cell, result in zip(cells, results, strict=True):
        cell["outputs"] = [stream_output(result.transcript)] if result.transcript else []
        cell["outputs"] += map(card_output, work.note(cell["source"], result))

"""Grades one notebook after another: runs its cells in the sandbox, and its tests from here.

    with closing(NotebookGrader(course, template)) as grader:
        cells = grader.grade(notebook)

This process holds the tests and the solution, so no student code ever runs in it.
"""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path

from ..course.cells import Cell, Notebook, Role, evaluated, grade_id, points, role
from ..course.folder import Course
from ..course.games import advice_for, games, is_released, modules_named_in
from ..gradebook.pictures import stored_display
from ..gradebook.record import CellRun, GradedCell
from ..marking.stand_ins import StandIns
from ..repair.template import Template
from ..sandbox.launchers import best_launcher
from ..sandbox.limits import SUBMISSION_SECONDS
from ..sandbox.remote import RemoteCode
from ..sandbox.student.plain_tests import TestRun
from ..sandbox.student.scratch import Side
from ..sandbox.watchdog import Watchdog
from ..syntax.statements import as_python
from .fair_marks import FairMarks, Tested
from .fault_finder import FaultFinder
from .graded_workspace import GradedWorkspace
from .recording import cells_to_record
from .sandbox_settings import sandbox_settings
from .test_cells import TestCell


def tests_of(template: Template, stand_ins: StandIns) -> dict[str, TestCell]:
    """Return the test cells that have points, by nbgrader's id."""
    tests = {}
    markers = template.assignment.markers
    has_secrets = any(markers.has_hidden_tests(cell["source"]) for cell in template.cells)
    for cell in template.cells:
        worth = points(cell)
        if role(cell) is Role.TEST and cell["cell_type"] == "code" and worth is not None:
            tests[grade_id(cell)] = TestCell(cell["source"], worth, markers, stand_ins, has_secrets)
    return tests


class NotebookGrader:
    """Grades submissions of one assignment, one after another."""

    searches = True  # for faulty lines. Without that it is quicker, and a small mistake costs more

    def __init__(
        self,
        course: Course,
        template: Template,
        secret: Sequence[Path] = (),
        *,
        seconds: float = SUBMISSION_SECONDS,
    ) -> None:
        """Student code cannot read the course, nor what is in `secret`.

        `template` is that of one notebook. A submission gets `seconds` for it.
        """
        name, source = template.assignment.name, template.assignment.cells
        games(course.root)
        self._course = course
        self.template, self._seconds = template, seconds
        self._data = course.data_files(name)
        self.stand_ins = StandIns(source, course.source_folder(name))
        self._tests = tests_of(template, self.stand_ins)
        self._advice = advice_for(name)
        named = modules_named_in("\n".join(cell["source"] for cell in source), course.root)
        modules = [module for module in named if module.startswith("games") and is_released(module)]
        steps = ("source", "submitted", "autograded", "feedback")
        secret = [*secret, course.root, *map(course.folder, steps)]
        public_code = _for_the_sandbox(_public(template))
        settings = sandbox_settings(course, template.assignment)
        self._launcher = best_launcher(secret, (str(course.root), modules), public_code, settings)
        self._watchdog = Watchdog()

    def warnings(self) -> list[str]:
        """Return what the instructor should know about this machine's sandbox, and these tests."""
        lines = []
        if self._launcher.missing:
            lines.append(
                f"Student code is not fully confined: only Python keeps it from"
                f" {', '.join(self._launcher.missing)}, which a determined student can get around."
            )
        forgeable = [name for name, test in self._tests.items() if test.forgeable]
        if forgeable and not self.template.assignment.uses_pegboard:
            lines.append(
                "The tests run inside the student's process, as in nbgrader, so their marks can be"
                " forged."
            )
        elif forgeable:
            lines.append(
                f"These tests run inside the student's process, so their marks can be forged:"
                f" {', '.join(forgeable)}."
            )
        return lines

    def grade(
        self, notebook: Notebook, modules: Mapping[str, bytes] = {}, is_solution: bool = False
    ) -> list[GradedCell]:
        """Run the notebook, and return one `GradedCell` for each of its cells.

        `modules` are the student's own Python files, by name.
        """
        cells = notebook["cells"]
        to_run = [cell for cell in evaluated(cells) if cell["source"].strip() or grade_id(cell)]
        if any("IPython" in cell["source"] for cell in to_run):
            self._launcher.expect_ipython()
        put_files = partial(self._put_files, modules)
        module_texts = [content.decode(errors="replace") for content in modules.values()]

        runs: list[CellRun | None] = []
        with closing(RemoteCode(self._launcher, self._watchdog, put_files, self._seconds)) as code:
            work = GradedWorkspace(cells, self.stand_ins, code, self._advice, module_texts)
            work.is_ordinary = not self.template.assignment.uses_pegboard
            finder = FaultFinder(self.template, self.stand_ins, cells, code)
            fair_marks = FairMarks(self.template, cells, finder)
            # The cells between two tests go to the sandbox together.
            for are_tests, group in groupby(to_run, lambda cell: role(cell) is Role.TEST):
                if not are_tests:
                    runs += self._run_cells(list(group), code, work)
                    continue
                for cell in group:
                    run = self._run_test(cell, code, work, is_solution)
                    runs.append(run)
                    if run and self.searches and not is_solution:
                        is_plain = self._tests[grade_id(cell)].forgeable
                        fair_marks.after_test(Tested(cell, run, *work.take_judged(), is_plain))
            fair_marks.after_all_tests()

        run_of = {id(cell): run for cell, run in zip(to_run, runs, strict=True)}
        graded_cells = cells_to_record(cells, self.template.assignment)
        for cell, graded in zip(cells, graded_cells, strict=True):
            graded.run = run_of.get(id(cell))
        return graded_cells

    def _run_cells(
        self, cells: list[Cell], code: RemoteCode, work: GradedWorkspace
    ) -> list[CellRun]:
        """Run cells that are not tests, and return what each showed and what went wrong in it."""
        runs = []
        for cell, result in zip(cells, code.run_cells(_for_the_sandbox(cells)), strict=True):
            run = CellRun(printed=result.transcript)
            run.displays = [stored_display(self._course, *shown) for shown in result.displays]
            for card in work.after_cell(cell["source"], result):
                run.add(card)
            runs.append(run)
        return runs

    def _run_test(
        self, cell: Cell, code: RemoteCode, work: GradedWorkspace, is_solution: bool
    ) -> CellRun | None:
        """Run a test cell. A visible check that has no points is left out."""
        test = self._tests.get(grade_id(cell))
        if test is None:
            return None
        displays: list[tuple[str, str]] = []

        def run_in_the_sandbox(side: Side, python: str) -> TestRun:
            plain_run = code.run_test(side, python)
            if side is Side.PUBLIC:
                displays.extend(plain_run.displays)
            work.after_plain_test(plain_run)
            return plain_run

        run = test.run(work, run_in_the_sandbox, is_solution)
        run.displays = [stored_display(self._course, *shown) for shown in displays]
        return run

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


def _for_the_sandbox(cells: list[Cell]) -> list[tuple[str, bool]]:
    """Return each cell's plain Python, and whether it is given code."""
    return [(as_python(cell["source"]), role(cell) is Role.GIVEN) for cell in cells]

"""Pegboard's steps in `nbgrader autograde`, and so behind the formgrader's Autograde button.

A Pegboard notebook goes to the same confined grader as in `pegboard grade`. Any other notebook is
left to nbgrader.
"""

from __future__ import annotations

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import NbGraderException
from nbgrader.preprocessors import Execute
from traitlets import Callable

from ..course.folder import Course
from ..course.nbgrader_runner import Resources, source_of
from ..repair.preprocessors import template_for
from ..reports.graded_notebook import fill_in_outputs
from ..support.errors import PegboardError
from ..support.text import decode
from ..uploads.file_names import TIMESTAMP
from ..uploads.timestamps import UnclearTime, utc_time
from .notebook_grader import NotebookGrader
from .solution_first import proven_grader


class SolutionFirst(NotebookExporter):
    """Grades the solution before nbgrader changes anything. No hook of its own runs so early."""

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)  # type: ignore[no-untyped-call]
        convert = type(parent).convert_notebooks

        def convert_after_the_solution() -> None:
            try:
                _grade_solutions(parent)
            except PegboardError as error:
                parent.log.error(str(error))
                raise NbGraderException(str(error)) from None
            convert(parent)

        parent.convert_notebooks = convert_after_the_solution


def _grade_solutions(autograde: Any) -> None:
    """Grade the solution of each notebook that nbgrader is about to grade, once."""
    wanted = {}
    for notebooks in autograde.assignments.values():
        for resources in map(autograde.init_single_notebook_resources, notebooks):
            names = resources["nbgrader"]
            wanted[names["assignment"], names["notebook"]] = resources
    for resources in wanted.values():
        # nbgrader has its own words for a notebook that the assignment does not have.
        with suppress(FileNotFoundError, MissingEntry):
            source, root, _ = source_of(autograde, resources)
            if source.uses_pegboard:
                course = Course(root, autograde.config)
                template = template_for(autograde, resources)
                with proven_grader(course, template) as grader:
                    for line in grader.warnings():
                        autograde.log.warning(line)


class ExecuteConfined(Execute):  # type: ignore[misc]
    """Fills in the outputs of a Pegboard notebook, from which nbgrader then takes the scores."""

    on_graded = Callable(
        default_value=lambda _filename, _cells: None,
        help="Is given each notebook's graded cells. `pegboard grade` makes its record of them.",
    ).tag(config=True)

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: Resources, km: Any = None
    ) -> tuple[nbformat.NotebookNode, Resources]:
        source, root, _ = source_of(self, resources)
        if not source.uses_pegboard:
            return super().preprocess(nb, resources, km)  # type: ignore[no-any-return]

        course, folder = Course(root, self.config), Path(resources["metadata"]["path"])
        modules = {path.name: path.read_bytes() for path in folder.glob("*.py")}
        notebook = json.loads(json.dumps(nb))
        with closing(NotebookGrader(course, template_for(self, resources))) as grader:
            graded_cells = grader.grade(notebook, modules)
        self.on_graded(source.filename, graded_cells)
        fill_in_outputs(course, notebook["cells"], [cell.run for cell in graded_cells])
        self._correct_the_time(course, folder / TIMESTAMP, resources["nbgrader"])
        return nbformat.from_dict(json.loads(json.dumps(notebook))), resources

    def _correct_the_time(self, course: Course, stamp: Path, names: dict[str, str]) -> None:
        """Read the time of handing in as we do. nbgrader takes -0500 for 500 seconds."""
        if not stamp.is_file():
            return
        try:
            handed_in = utc_time(decode(stamp.read_bytes()), course.timezone)
        except UnclearTime as fault:
            self.log.warning("%s %s, so no late penalty was applied.", stamp, fault)
            handed_in = None
        with Gradebook(names["db_url"]) as gradebook:
            gradebook.find_submission(names["assignment"], names["student"]).timestamp = handed_in
            gradebook.db.commit()

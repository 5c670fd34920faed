"""Draws the notebook in `autograded/` from a record, for the formgrader and nbgrader's feedback.

Nothing is read back from it, so it can be deleted: the next command draws it again.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from ..course.cells import Cell, Notebook, grade_id, new_cell, new_notebook
from ..course.folder import Course
from ..gradebook.pictures import content_of
from ..gradebook.record import CellError, CellKind, CellRun, GradedCell, Record
from ..kit.display import Card
from ..kit.failures import Status
from ..repair.template import Template
from ..support.files import write_whole
from ..uploads.store import copy_receipts

Output = dict[str, Any]

# A warning quotes the line that caused it, which may be a hidden test. So this stands in for it.
HIDDEN_STDERR = "(a message on standard error)\n"


def write_graded_notebooks(
    course: Course, template: Template, student: str, record: Record, only_if_missing: bool = False
) -> None:
    """Write each notebook of a submission. An unreadable one has none."""
    name = template.assignment.name
    for notebook in template.notebooks:
        source = notebook.assignment
        path = course.graded_notebook(student, name, source.filename)
        if only_if_missing and path.exists():
            continue
        if cells := [cell for cell in record.cells if cell.prefix == source.prefix]:
            write_whole(path, json.dumps(_notebook(course, notebook, cells)).encode())
            copy_receipts(course.student_folder("submitted", student, name), path.parent)


def _notebook(course: Course, template: Template, graded_cells: Sequence[GradedCell]) -> Notebook:
    """Put the student's cells among the assignment's own, and give each its outputs."""
    our_cells = {grade_id(cell) or cell["id"]: cell for cell in template.cells}
    cells, runs = [], []
    for graded in graded_cells:
        ours = our_cells.get(graded.name.removeprefix(graded.prefix) or graded.id)
        if graded.kind not in (CellKind.OURS, CellKind.ANSWER):
            cell_type = "code" if graded.is_code else "markdown"
            metadata = {"tags": graded.tags} if graded.tags else {}
            cells.append(new_cell(cell_type, graded.text, graded.id, metadata))
        elif ours is None:
            continue  # it has since been taken out of the assignment
        elif graded.kind is CellKind.ANSWER:
            cells.append({**ours, "source": graded.text})
        else:
            cells.append({**ours})
        runs.append(graded.run)
    fill_in_outputs(course, cells, runs)
    return new_notebook(cells)


def fill_in_outputs(course: Course, cells: Sequence[Cell], runs: Sequence[CellRun | None]) -> None:
    """Give each cell that ran its outputs and its number, as a kernel would."""
    count = 0
    for cell, run in zip(cells, runs, strict=True):
        if run is not None:
            count += 1
            cell["execution_count"] = count
            cell["outputs"] = _outputs(course, run)


def _outputs(course: Course, run: CellRun) -> list[Output]:
    """Return outputs from which nbgrader reads the same score as the run has."""
    outputs: list[Output] = []
    if run.printed:
        outputs.append({"output_type": "stream", "name": "stdout", "text": run.printed})
    for display in run.displays:
        media_type, content = content_of(course, display)
        outputs.append(
            {"output_type": "display_data", "data": {media_type: content}, "metadata": {}}
        )
    for message in run.messages:
        outputs.append({"output_type": "display_data", **message.as_card().as_output()})
    if run.advice:
        headline, _, body = run.advice.partition("\n")
        outputs.append(
            {"output_type": "display_data", **Card(Status.HINT, headline, body).as_output()}
        )
    if run.has_stderr:
        outputs.append({"output_type": "stream", "name": "stderr", "text": HIDDEN_STDERR})
    if run.error:
        outputs.append(error_output(run.error))
    elif run.value is not None:
        result = {"data": {"text/plain": run.value}, "metadata": {}, "execution_count": None}
        outputs.append({"output_type": "execute_result", **result})
    return outputs


def error_output(error: CellError) -> Output:
    return {
        "output_type": "error",
        "ename": error.name,
        "evalue": error.details,
        "traceback": [str(error)],
    }

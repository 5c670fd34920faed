"""Pegboard's step in `nbgrader autograde`: how the cells are run."""

from __future__ import annotations

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from ..course.cells import Role, evaluated, points, role
from ..course.nbgrader_runner import Resources, source_of


class ExecuteGuarded(Execute):  # type: ignore[misc]
    """Runs the student's cells a statement at a time, with no keyboard and a time limit.

    Plain test cells run as they are. Scratch Work does not run.
    """

    def preprocess(
        self, nb: NotebookNode, resources: Resources, km: Any = None
    ) -> tuple[NotebookNode, Resources]:
        written = [cell.source for cell in nb.cells]
        assignment, root, folder = source_of(self, resources)
        arguments = (
            f"{_literal(nb.cells)}, {_literal(assignment.cells)}, {str(root)!r}, {str(folder)!r}"
        )
        opening = (
            "from pegboard.grading.in_kernel import KernelDriver as _KernelDriver\n"
            f"_pegboard_driver = _KernelDriver(globals(), {arguments})\n"
        )
        running = {id(cell) for cell in evaluated(nb.cells)}
        for cell in nb.cells:
            if cell.cell_type == "code":
                cell.source = _instructions(cell) if id(cell) in running else ""
                if cell.source:
                    cell.source, opening = opening + cell.source, ""
        nb, resources = super().preprocess(nb, resources, km)
        for cell, text in zip(nb.cells, written, strict=True):
            cell.source = text
        return nb, resources


def _instructions(cell: NotebookNode) -> str:
    if role(cell) is not Role.TEST:
        return f"_pegboard_driver.run_cell({cell.source!r}, {role(cell) is Role.GIVEN})"
    if points(cell) is None:
        return ""
    return (
        f"_pegboard_driver.run_test({cell.source!r})"
        if "pegboard" in cell.source
        else str(cell.source)
    )


def _literal(cells: list[Any]) -> str:
    bare = [{key: cell[key] for key in ("cell_type", "metadata", "source")} for cell in cells]
    return repr(json.loads(json.dumps(bare)))

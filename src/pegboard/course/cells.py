"""Notebook cells as plain dictionaries, and the part that each plays in an assignment."""

from __future__ import annotations

import re
from enum import Enum
from typing import Any

from .tags import SCRATCH_WORK

Cell = dict[str, Any]
Notebook = dict[str, Any]

_HIDDEN_TESTS = re.compile(
    r"\n?^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*", re.DOTALL | re.MULTILINE
)


class Role(Enum):
    ANSWER = "the student writes here"
    TEST = "checks an answer"
    TASK = "marked by a person"
    GIVEN = "locked, and always as the instructor wrote it"
    FREE = "text, worked examples and the student's own cells"


def nbgrader_metadata(cell: Cell) -> dict[str, Any]:
    """Return the cell's nbgrader metadata."""
    found = cell["metadata"].get("nbgrader")
    return found if isinstance(found, dict) else {}


def grade_id(cell: Cell) -> str:
    return str(nbgrader_metadata(cell).get("grade_id") or "")


def role(cell: Cell) -> Role:
    marks = nbgrader_metadata(cell)
    if marks.get("solution"):
        return Role.ANSWER
    if marks.get("task"):
        return Role.TASK
    if marks.get("grade") or grade_id(cell).endswith("_examples"):
        return Role.TEST
    return Role.GIVEN if marks.get("locked") else Role.FREE


def points(cell: Cell) -> float | None:
    """Return what the cell is worth, or None if nbgrader gives it no grade."""
    marks = nbgrader_metadata(cell)
    return float(marks.get("points", 0)) if marks.get("grade") or marks.get("task") else None


def new_cell(kind: str, source: str, cell_id: str, metadata: dict[str, Any] | None = None) -> Cell:
    cell: Cell = {"cell_type": kind, "id": cell_id, "metadata": metadata or {}, "source": source}
    return {**cell, "execution_count": None, "outputs": []} if kind == "code" else cell


def new_notebook(cells: list[Cell]) -> Notebook:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def without_hidden_tests(source: str) -> str:
    return _HIDDEN_TESTS.sub("", source) if "HIDDEN TESTS" in source else source


def is_set_up(cell: Cell) -> bool:
    """Tell whether this is the cell that starts the kit."""
    without_spaces = "".join(cell["source"].split())
    return cell["cell_type"] == "code" and "pegboard.start(globals()" in without_spaces


def scratch_start(cells: list[Cell]) -> int:
    """Return the index of the cell that opens Scratch Work, or else the number of cells."""
    for index, cell in enumerate(cells):
        if SCRATCH_WORK.is_on(cell):
            return index
    for index, cell in enumerate(cells):
        if SCRATCH_WORK.fits(cell) and role(cell) is not Role.ANSWER:
            return index
    return len(cells)


def evaluated(cells: list[Cell]) -> list[Cell]:
    """Return the code cells that grading runs: all but those under Scratch Work."""
    scratch = scratch_start(cells)
    return [
        cell
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and (index < scratch or role(cell) is not Role.FREE)
    ]

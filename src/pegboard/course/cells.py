"""Reads and makes notebook cells, which are plain dictionaries as in the .ipynb file.

`role` tells which part a cell plays in an assignment, from nbgrader's metadata.
"""

from __future__ import annotations

from enum import Enum
from typing import Any

from .conventions import VISIBLE_SUFFIX
from .tags import SCRATCH_WORK

Cell = dict[str, Any]
Notebook = dict[str, Any]


class Role(Enum):
    """The part that a cell plays in an assignment."""

    ANSWER = "the student writes here"
    TEST = "checks an answer"
    TASK = "marked by a person"
    GIVEN = "locked, and always as the instructor wrote it"
    FREE = "text, worked examples and the student's own cells"


def nbgrader_metadata(cell: Cell) -> dict[str, Any]:
    """Return the cell's nbgrader metadata, or {} if it has none that is valid."""
    metadata = cell["metadata"].get("nbgrader")
    return metadata if isinstance(metadata, dict) else {}


def grade_id(cell: Cell) -> str:
    """Return the id that nbgrader knows the cell by, or "" if it has none."""
    return str(nbgrader_metadata(cell).get("grade_id") or "")


def role(cell: Cell) -> Role:
    """Return the cell's role. A visible check is a test even if it carries no points."""
    metadata = nbgrader_metadata(cell)
    if metadata.get("solution"):
        return Role.ANSWER
    if metadata.get("task"):
        return Role.TASK
    is_a_check = grade_id(cell).endswith(VISIBLE_SUFFIX) and "pegboard" in cell["source"]
    if metadata.get("grade") or is_a_check:
        return Role.TEST
    return Role.GIVEN if metadata.get("locked") else Role.FREE


def points(cell: Cell) -> float | None:
    """Return what the cell is worth, or None if nbgrader gives it no grade."""
    metadata = nbgrader_metadata(cell)
    if metadata.get("grade") or metadata.get("task"):
        return float(metadata.get("points", 0))
    return None


def new_cell(kind: str, source: str, cell_id: str, metadata: dict[str, Any] | None = None) -> Cell:
    """Make a cell without outputs. `kind` is "code", "markdown" or "raw"."""
    cell: Cell = {"cell_type": kind, "id": cell_id, "metadata": metadata or {}, "source": source}
    return {**cell, "execution_count": None, "outputs": []} if kind == "code" else cell


def new_notebook(cells: list[Cell]) -> Notebook:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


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
    run = []
    for index, cell in enumerate(cells):
        is_scratch_work = index >= scratch and role(cell) is Role.FREE
        if cell["cell_type"] == "code" and not is_scratch_work:
            run.append(cell)
    return run

"""Finds where Scratch Work begins in an upload, and sets aside what stands under it."""

from __future__ import annotations

import re

from ..course.cells import Cell, Role, grade_id, new_cell, role
from ..course.tags import SCRATCH_WORK
from ..syntax.statements import squeezed
from .template import Template

_COMMENTED_HEADING = re.compile(r"^# (#+ .*)$", re.MULTILINE)  # as Jupyter exports a heading


def with_heading_as_a_cell(script: list[Cell], template: Template) -> list[Cell]:
    """Give the heading of Scratch Work a cell of its own, where a script has it as a comment."""
    for index, cell in enumerate(script):
        if cell["cell_type"] != "code":
            continue
        for comment in _COMMENTED_HEADING.finditer(cell["source"]):
            heading = new_cell("markdown", comment[1], "")
            if _has_the_heading(heading, template):
                above = new_cell("code", cell["source"][: comment.start()], "")
                below = new_cell("code", cell["source"][comment.end() :], "")
                return [*script[:index], above, heading, below, *script[index + 1 :]]
    return script


def set_scratch_aside(
    upload: list[Cell], template: Template
) -> tuple[list[Cell], list[Cell], bool]:
    """Return the cells that count, the scratch work, and whether the two were mixed up."""
    start = _start_in(upload, template)
    cells = upload[: start + 1]
    scratch: list[Cell] = []
    is_mixed_up = False
    grade_ids_above = {grade_id(cell) for cell in cells} - {""}
    for cell in upload[start + 1 :]:
        known = template.index_of(cell)
        if known is not None and _was_dragged_down(cell, template.roles[known], grade_ids_above):
            cells.append(cell)
            is_exercise = template.roles[known] in (Role.ANSWER, Role.TEST)
            if scratch and is_exercise and known < template.scratch_start:
                is_mixed_up = True
        elif cell["source"].strip():
            scratch.append(cell)
    return cells, scratch, is_mixed_up


def _was_dragged_down(cell: Cell, cell_role: Role, grade_ids_above: set[str]) -> bool:
    """Tell whether this is the assignment's own cell, rather than a copy to experiment with."""
    if grade_id(cell):
        return grade_id(cell) not in grade_ids_above
    return cell_role is not Role.ANSWER


def _start_in(upload: list[Cell], template: Template) -> int:
    """Return the index of the cell that opens Scratch Work, or else the number of cells."""
    for index, cell in enumerate(upload):
        if SCRATCH_WORK.is_on(cell) or template.index_of(cell) == template.scratch_start:
            return index
    for index, cell in enumerate(upload):
        if _has_the_heading(cell, template):
            return index
    return len(upload)


def _has_the_heading(cell: Cell, template: Template) -> bool:
    """Tell whether a text cell has the heading of Scratch Work, of this or an older release."""
    if cell["cell_type"] == "code" or role(cell) is Role.ANSWER:
        return False
    if SCRATCH_WORK.fits(cell):
        return True
    heading = squeezed(template.scratch_heading)
    return bool(heading) and heading in map(squeezed, cell["source"].split("\n"))

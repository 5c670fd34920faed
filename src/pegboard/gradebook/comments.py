"""Reads and writes markers' comments. nbgrader has a place for one only at some cells."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..course.assignment import Assignment
from ..course.cells import Role, role


def comment_cells(assignment: Assignment) -> list[str]:
    cells = assignment.tracked_cells.items()
    return [name for name, cell in cells if role(cell) in (Role.ANSWER, Role.TASK)]


def by_row(assignment: Assignment, comments: Mapping[str, str]) -> dict[str, str]:
    """Return the comments by what they are about: a function, or a row of the rubric."""
    found: dict[str, str] = {}
    if comments:
        rows = assignment.max_scores.keys() - comment_cells(assignment)
        heading = re.compile(rf"(?m)^\*\*({'|'.join(map(re.escape, rows)) or '$^'}):\*\* ")
        for cell, comment in comments.items():
            parts = [cell, *heading.split(comment)]
            found |= zip(parts[::2], map(str.strip, parts[1::2]), strict=True)
    return {row: text for row, text in found.items() if text}


def by_cell(assignment: Assignment, comments: Mapping[str, str]) -> dict[str, str]:
    """The reverse. A row with no place of its own gets a headed paragraph at the last cell."""
    cells = comment_cells(assignment)
    found = {cell: comments.get(cell, "") for cell in cells}
    for row, text in comments.items():
        if row not in found:
            found[cells[-1]] = f"{found[cells[-1]]}\n\n**{row}:** {text}".strip()
    return found

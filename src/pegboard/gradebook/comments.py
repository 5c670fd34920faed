"""Converts markers' comments between rows of a marking sheet and the cells that hold them.

nbgrader has a place for a comment only at an answer or a task. A comment on any other row is kept
at the last such cell, in a paragraph that begins with the row's name in bold.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..course.assignment import Assignment
from ..course.cells import Role, role


def comment_cells(assignment: Assignment) -> list[str]:
    """Return the cells that can hold a comment."""
    cells = assignment.tracked_cells.items()
    return [name for name, cell in cells if role(cell) in (Role.ANSWER, Role.TASK)]


def by_row(assignment: Assignment, comments_by_cell: Mapping[str, str]) -> dict[str, str]:
    """Split stored comments by what they are about: a function, or a row of the rubric."""
    if not comments_by_cell:
        return {}
    rows_without_a_cell = assignment.max_scores.keys() - comment_cells(assignment)
    any_such_row = "|".join(map(re.escape, rows_without_a_cell)) or "$^"
    comments = {}
    for cell, comment in comments_by_cell.items():
        own_text, *headed = re.split(rf"(?m)^\*\*({any_such_row}):\*\* ", comment)
        rows, texts = [cell, *headed[::2]], [own_text, *headed[1::2]]
        for row, text in zip(rows, texts, strict=True):
            if text.strip():
                comments[row] = text.strip()
    return comments


def by_cell(assignment: Assignment, comments_by_row: Mapping[str, str]) -> dict[str, str]:
    """Join comments on rows into the text to store at each cell that can hold one."""
    cells = comment_cells(assignment)
    comments = {cell: comments_by_row.get(cell, "") for cell in cells}
    for row, text in comments_by_row.items():
        if row not in cells:
            comments[cells[-1]] = f"{comments[cells[-1]]}\n\n**{row}:** {text}".strip()
    return comments

"""Copies above each answer the imports and helpers that it needs from further down.

A student runs cells in any order, and may delete a worked example after running it.
Grading runs them once, from the top.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..course.cells import Cell, grade_id, new_cell
from ..syntax.statements import Statement, bare, reached_from
from .extract import COPIED
from .pieces import code_of
from .template import Template


def supply_missing_names(cells: list[Cell], answers: list[Cell], template: Template) -> list[str]:
    """Insert a cell above each answer that needs one, and return a note for each.

    `answers` are those of `cells` that are answer cells.
    """
    notes = []
    our_imports = [
        statement for statement in _definitions(template.free_cells) if statement.is_import
    ]
    for answer in answers:
        index = next(index for index, cell in enumerate(cells) if cell is answer)
        # The student's cells directly below the answer run before its test does.
        end = index + 1
        while end < len(cells) and not grade_id(cells[end]):
            end += 1
        above = _definitions(cells[:end])
        below = _definitions(cells[end:]) + our_imports
        needed = _needed(_definitions([answer]), above, below)
        copies = [statement for statement in needed if bare(statement) not in template.provided]
        if copies:
            texts = dict.fromkeys(statement.text.strip("\n") for statement in copies)
            cells.insert(index, new_cell("code", "\n".join([COPIED, *texts]), ""))
            names = sorted(_names_set_by(copies))
            notes.append(f"{grade_id(answer)} needs {', '.join(names)}, which was copied above it.")
    return notes


def _definitions(cells: Iterable[Cell]) -> list[Statement]:
    """Return the statements in the cells that set a name, or change its object."""
    return [statement for statement in code_of(cells) if statement.binds or statement.changes]


def _names_set_by(code: Iterable[Statement]) -> set[str]:
    names: set[str] = set()
    for statement in code:
        names |= statement.binds
    return names


def _needed(
    answer: list[Statement], above: list[Statement], below: list[Statement]
) -> list[Statement]:
    """Return the statements from `below` that the answer needs, and that `above` lacks."""
    known = _names_set_by(above)
    used: set[str] = set()
    for statement in answer:
        used |= statement.uses
    new = [statement for statement in below if not statement.binds <= known]
    # `from random import *` may set any name, so it always counts as needed.
    missing = (reached_from(used, above + new) | {"*"}) - known
    # `table.append(1)` is copied along with `table`, but `random.seed(1)` not along with `random`.
    variables = missing & _names_set_by(statement for statement in new if not statement.is_import)
    return [
        statement
        for statement in below
        if statement.binds & missing or statement.changes & variables
    ]

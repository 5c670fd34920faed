"""Copies above each answer the imports and helpers that it needs from further down.

A student runs cells in any order, and may delete a worked example after running it.
Grading runs them once, from the top.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..course.cells import Cell, Role, grade_id, new_cell
from ..syntax.statements import Statement, bare, reached_from, statements
from .extract import COPIED
from .template import Template


def supply_missing_names(cells: list[Cell], answers: list[Cell], template: Template) -> list[str]:
    """Insert the copies into `cells`, and return a note for each."""
    notes = []
    examples = (
        c for c, part in zip(template.cells, template.roles, strict=True) if part is Role.FREE
    )
    our_imports = [each for each in _code(examples) if each.is_import]
    for answer in answers:
        index = next(i for i, cell in enumerate(cells) if cell is answer)
        end = next((i for i in range(index + 1, len(cells)) if grade_id(cells[i])), len(cells))
        above, below = _code(cells[:end]), _code(cells[end:]) + our_imports
        copies = _needed(_code([answer]), above, below)
        copies = [each for each in copies if bare(each) not in template.provided]
        if copies:
            texts = dict.fromkeys(each.text.strip("\n") for each in copies)
            cells.insert(index, new_cell("code", "\n".join([COPIED, *texts]), ""))
            names = sorted({name for each in copies for name in each.binds})
            notes.append(f"{grade_id(answer)} needs {', '.join(names)}, which was copied above it.")
    return notes


def _code(cells: Iterable[Cell]) -> list[Statement]:
    sources = (cell["source"] for cell in cells if cell["cell_type"] == "code")
    return [each for source in sources for each in statements(source) if each.binds or each.changes]


def _needed(
    answer: list[Statement], above: list[Statement], below: list[Statement]
) -> list[Statement]:
    known = {name for each in above for name in each.binds}
    used = {name for each in answer for name in each.uses}
    new = [each for each in below if not each.binds <= known]
    missing = (reached_from(used, above + new) | {"*"}) - known
    # What fills a table comes with it. What only uses a module does not.
    built = {name for each in new if not each.is_import for name in each.binds & missing}
    return [each for each in below if each.binds & missing or each.changes & built]

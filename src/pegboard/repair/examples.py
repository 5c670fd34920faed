"""Takes our own worked examples out of a notebook that was exported as a script.

A script has no cells, so the examples would pass for the student's code, and be run out of order.
"""

from __future__ import annotations

from ..course.cells import Cell
from ..syntax.statements import Statement, bare, reached_from, statements
from .pieces import code_of
from .template import Template


def example_code(template: Template) -> set[str]:
    """Return the statements of the worked examples, each in the form that `bare` gives."""
    return {bare(statement) for statement in code_of(template.free_cells)} - {""}


def without_examples(upload: list[Cell], template: Template) -> list[Cell]:
    """Return a script's cells without the examples that the student's own code does not need."""
    examples = example_code(template)
    code = code_of(upload)
    used: set[str] = set()
    imported: set[str] = set()
    for statement in code:
        if bare(statement) not in examples:
            used |= statement.uses
        if statement.is_import:
            imported |= statement.binds
    needed = reached_from(used, code)
    needed_variables = needed - imported

    def stays(statement: Statement) -> bool:
        if bare(statement) not in examples:
            return True
        return bool(statement.binds & needed or statement.changes & needed_variables)

    cells = []
    for cell in upload:
        if cell["cell_type"] == "code":
            kept = [statement.text for statement in statements(cell["source"]) if stays(statement)]
            cell = {**cell, "source": "\n".join(kept)}
        cells.append(cell)
    return cells

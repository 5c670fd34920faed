"""Takes our own worked examples out of a notebook that was exported as a script.

A script has no cells, so the examples would pass for the student's code, and be run out of order.
"""

from __future__ import annotations

from ..course.cells import Cell, Role
from ..syntax.statements import Statement, bare, reached_from, statements
from .template import Template


def example_code(template: Template) -> set[str]:
    """Return the statements of the worked examples, made bare."""
    return {
        bare(statement)
        for cell, part in zip(template.cells, template.roles, strict=True)
        if part is Role.FREE and cell["cell_type"] == "code"
        for statement in statements(cell["source"])
    } - {""}


def without_examples(upload: list[Cell], template: Template) -> list[Cell]:
    """Return a script's cells without the examples that the student's own code does not need."""
    examples = example_code(template)
    code = [e for cell in upload if cell["cell_type"] == "code" for e in statements(cell["source"])]
    own = [each for each in code if bare(each) not in examples]
    needed = reached_from((name for each in own for name in each.uses), code)
    built = needed - {name for each in code if each.is_import for name in each.binds}

    def stays(each: Statement) -> bool:
        return bare(each) not in examples or bool(each.binds & needed or each.changes & built)

    def stripped(source: str) -> str:
        return "\n".join(each.text for each in statements(source) if stays(each))

    return [
        {**cell, "source": stripped(cell["source"])} if cell["cell_type"] == "code" else cell
        for cell in upload
    ]

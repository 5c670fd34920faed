"""Finds the exercises whose answer is a variable, and not a function."""

from __future__ import annotations

from collections.abc import Sequence

from ..syntax.statements import statements
from ..syntax.variables import names_tested
from .cells import Cell, Role, role


def variable_exercises(cells: Sequence[Cell]) -> dict[str, Cell]:
    """Map each variable that a source notebook tests to the answer cell that sets it, in order."""
    set_in: dict[str, Cell] = {}
    exercises: dict[str, Cell] = {}
    for cell in cells:
        if cell["cell_type"] == "code" and role(cell) is Role.ANSWER:
            for statement in statements(cell["source"]):
                set_in |= dict.fromkeys(statement.binds - statement.functions, cell)
        elif role(cell) is Role.TEST:
            for name in names_tested(cell["source"]):
                if name in set_in:
                    exercises.setdefault(name, set_in[name])
    return exercises

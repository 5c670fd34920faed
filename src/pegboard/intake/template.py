"""Today's notebook, as the empty form into which a student's work is put."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..course.assignment import Assignment
from ..course.cells import (
    Cell,
    Role,
    grade_id,
    nbgrader_metadata,
    new_cell,
    role,
    without_hidden_tests,
)
from ..syntax.statements import bare, squeezed, statements

# What nbgrader saved at release, by cell id: (source, checksum). Answers there are stubs.
SavedCells = Mapping[str, tuple[str, str]]


@dataclass(frozen=True)
class Template:
    assignment: Assignment
    saved: SavedCells

    @cached_property
    def cells(self) -> list[Cell]:
        """Return the cells, with stubs for answers and with the hidden tests."""
        cells = []
        for index, cell in enumerate(self.assignment.cells):
            source, metadata = cell["source"], {}
            if role(cell) is not Role.FREE:
                if grade_id(cell) not in self.saved:
                    continue  # added since the last release, so nbgrader has no place for it
                source, checksum = self.saved[grade_id(cell)]
                fields = {
                    **nbgrader_metadata(cell),
                    "checksum": checksum,
                    "cell_type": cell["cell_type"],
                }
                metadata = {"nbgrader": fields}
            cell_id = cell.get("id", f"cell-{index}")
            cells.append(new_cell(cell["cell_type"], source, cell_id, metadata))
        return cells

    @cached_property
    def roles(self) -> list[Role]:
        return [role(cell) for cell in self.cells]

    @cached_property
    def answer_for(self) -> dict[str, int]:
        """Map each function that a student must write to the index of its answer cell."""
        return {
            function: index
            for index, cell in enumerate(self.cells)
            if self.roles[index] is Role.ANSWER and cell["cell_type"] == "code"
            for statement in statements(cell["source"])
            for function in statement.functions
        }

    @cached_property
    def by_grade_id(self) -> dict[str, int]:
        return {grade_id(cell): i for i, cell in enumerate(self.cells) if grade_id(cell)}

    @cached_property
    def by_cell_id(self) -> dict[str, int]:
        return {cell["id"]: index for index, cell in enumerate(self.cells)}

    @cached_property
    def by_text(self) -> dict[str, int]:
        """Map the text of each cell, as students get it, to its index."""
        released = (without_hidden_tests(cell["source"]) for cell in self.cells)
        return {squeezed(text): index for index, text in enumerate(released) if text.strip()}

    @cached_property
    def provided(self) -> frozenset[str]:
        """Return the statements of the stubs and the locked cells, made bare."""
        return frozenset(
            bare(statement)
            for cell, part in zip(self.cells, self.roles, strict=True)
            if part is not Role.FREE and cell["cell_type"] == "code"
            for statement in statements(cell["source"])
            if statement.functions or part is not Role.ANSWER
            if not statement.is_import
        )

    @cached_property
    def first_answer(self) -> int:
        return self.roles.index(Role.ANSWER) if Role.ANSWER in self.roles else len(self.cells)

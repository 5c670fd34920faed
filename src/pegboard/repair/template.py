"""Today's notebook, as the empty form into which a student's work is put.

A `Template` joins the source notebook with the stubs that nbgrader saved at release. A cell's index
in `Template.cells` is called its place.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import (
    Cell,
    Role,
    grade_id,
    nbgrader_metadata,
    new_cell,
    points,
    role,
    scratch_start,
)
from ..course.tags import SCRATCH_WORK
from ..course.variables import variable_exercises
from ..gradebook.database import SavedCells
from ..syntax.statements import bare, squeezed, statements


@dataclass(frozen=True)
class Template:
    """An assignment's blank notebook, with tables for looking its cells up."""

    assignment: Assignment
    saved: SavedCells

    @cached_property
    def notebooks(self) -> list[Template]:
        """A template for each of the assignment's graded notebooks. Repairs work on those."""
        if not self.assignment.parts:
            return [self]
        templates = []
        for part in self.assignment.parts:
            own = [name for name in self.saved if name.startswith(part.prefix)]
            saved = {name.removeprefix(part.prefix): self.saved[name] for name in own}
            templates.append(Template(part, saved))
        return templates

    @cached_property
    def cells(self) -> list[Cell]:
        """Return the cells, with stubs for answers and with the hidden tests."""
        cells = []
        opens_scratch_work = scratch_start(self.assignment.cells)
        for index, cell in enumerate(self.assignment.cells):
            source = cell["source"]
            metadata: dict[str, Any] = {}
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
            if index == opens_scratch_work:
                metadata["tags"] = [SCRATCH_WORK.name]
            cell_id = cell.get("id", f"cell-{index}")
            cells.append(new_cell(cell["cell_type"], source, cell_id, metadata))
        return cells

    @cached_property
    def roles(self) -> list[Role]:
        return [role(cell) for cell in self.cells]

    @cached_property
    def free_cells(self) -> list[Cell]:
        """Return the cells that nbgrader does not track: the text and the worked examples."""
        return [cell for cell in self.cells if role(cell) is Role.FREE]

    @cached_property
    def answer_for(self) -> dict[str, int]:
        """Map each function that a student must write to the index of its answer cell."""
        places = {}
        for index, cell in enumerate(self.cells):
            if self.roles[index] is Role.ANSWER and cell["cell_type"] == "code":
                for statement in statements(cell["source"]):
                    for function in statement.functions:
                        places[function] = index
        return places

    @cached_property
    def variable_for(self) -> dict[str, int]:
        """Map each variable that a student must set to the index of its answer cell."""
        places = {}
        for name, cell in variable_exercises(self.assignment.cells).items():
            if grade_id(cell) in self.by_grade_id:
                places[name] = self.by_grade_id[grade_id(cell)]
        return places

    def functions_of(self, place: int) -> set[str]:
        """Return the functions that the answer cell with this index asks for."""
        return {name for name, index in self.answer_for.items() if index == place}

    @cached_property
    def marked_by_hand(self) -> list[int]:
        """Return the indexes of the answer cells that hold text, or that a person marks."""
        places = []
        for index, cell in enumerate(self.cells):
            needs_a_marker = cell["cell_type"] != "code" or points(cell) is not None
            if self.roles[index] is Role.ANSWER and needs_a_marker:
                places.append(index)
        return places

    @cached_property
    def scratch_start(self) -> int:
        """Return the index of the cell that opens Scratch Work, or else the number of cells."""
        return scratch_start(self.cells)

    @cached_property
    def scratch_heading(self) -> str:
        """Return the line that opens Scratch Work, as the source has it, or "" if it has none."""
        if self.scratch_start == len(self.cells):
            return ""
        lines: list[str] = self.cells[self.scratch_start]["source"].strip().split("\n")
        headings = [line for line in lines if line.startswith("#")]
        return headings[-1] if headings else lines[0]

    @property
    def scratch_title(self) -> str:
        """Return what a note calls Scratch Work."""
        return self.scratch_heading.strip("#* ") or "Scratch Work"

    def index_of(self, cell: Cell, after: int = -1) -> int | None:
        """Return an uploaded cell's index in the template, or None if the student added it.

        The cell is recognized by its nbgrader id, its cell id, or else its text. Of several cells
        with one text, it is taken for the first below the index `after`.
        """
        if grade_id(cell) in self.by_grade_id:
            return self.by_grade_id[grade_id(cell)]
        if (index := self.by_cell_id.get(cell["id"])) is not None:
            is_for_the_student = not self.cells[index]["source"].strip()
            return None if is_for_the_student else index
        places = self.by_text.get(squeezed(cell["source"]), [])
        below = [place for place in places if place > after]
        return min(below or places, default=None)

    @cached_property
    def by_grade_id(self) -> dict[str, int]:
        return {grade_id(cell): i for i, cell in enumerate(self.cells) if grade_id(cell)}

    @cached_property
    def by_cell_id(self) -> dict[str, int]:
        return {cell["id"]: index for index, cell in enumerate(self.cells)}

    @cached_property
    def by_text(self) -> dict[str, list[int]]:
        """Map the text of each cell, as students get it, to the indexes of the cells with it."""
        places: dict[str, list[int]] = {}
        for index, cell in enumerate(self.cells):
            released = self.assignment.markers.without_hidden_tests(cell["source"])
            if released.strip():
                places.setdefault(squeezed(released), []).append(index)
        return places

    @cached_property
    def provided(self) -> frozenset[str]:
        """Return the statements of the stubs and the locked cells, as `bare` gives them."""
        provided: set[str] = set()
        if not self.assignment.uses_pegboard:
            return frozenset()  # there, a student's line that equals one of ours may still matter
        for cell, cell_role in zip(self.cells, self.roles, strict=True):
            if cell_role is Role.FREE or cell["cell_type"] != "code":
                continue
            for statement in statements(cell["source"]):
                if cell_role is Role.ANSWER and not statement.functions:
                    continue  # the answer may need it, so it stays with the student's code
                if bare(statement) and not statement.is_import:
                    provided.add(bare(statement))
        return frozenset(provided)

    @cached_property
    def first_answer(self) -> int:
        """Return the index of the first answer cell, or else the number of cells."""
        return self.roles.index(Role.ANSWER) if Role.ANSWER in self.roles else len(self.cells)

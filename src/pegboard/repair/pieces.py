"""The pieces into which an upload is taken apart. `extract.py` makes them for `rebuild.py`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..course.cells import Cell
from ..syntax.statements import Statement, statements


@dataclass(frozen=True)
class Piece:
    """A cell of the student's, or a part of one."""

    kind: str  # "code" or "markdown"
    source: str
    place: int  # the index of the template's cell that it fills, or follows
    fills: bool = False  # it belongs in the answer cell at `place`, rather than below it
    was_moved: bool = False  # it fills an answer cell, but stood in another cell


@dataclass
class StudentWork:
    """Everything that the student wrote in one upload."""

    pieces: list[Piece] = field(default_factory=list)
    scratch: list[Cell] = field(default_factory=list)
    is_scratch_mixed_up: bool = False  # cells of the assignment stand below scratch work
    fragments: list[str] = field(default_factory=list)  # cells that look like half a function
    in_our_text: set[str] = field(default_factory=set)  # what was typed into our text cells
    present: set[int] = field(default_factory=set)  # the template's cells that were found
    answered: set[int] = field(default_factory=set)  # the answer cells that were written in
    notes: list[str] = field(default_factory=list)

    def has_answer(self, place: int) -> bool:
        """Tell whether anything fills the answer cell with this index."""
        return any(piece.fills and piece.place == place for piece in self.pieces)


def code_of(cells: Iterable[Cell]) -> list[Statement]:
    """Return the statements of all the code cells, in order."""
    code: list[Statement] = []
    for cell in cells:
        if cell["cell_type"] == "code":
            code.extend(statements(cell["source"]))
    return code

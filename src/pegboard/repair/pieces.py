"""Defines the pieces into which an upload is taken apart."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..course.cells import Cell


@dataclass(frozen=True)
class Piece:
    """A cell of the student's, or a part of one."""

    kind: str
    source: str
    place: int  # the index of the template's cell that it fills, or follows
    fills: bool = False
    was_moved: bool = False  # it fills an answer cell, but stood in another cell


@dataclass
class Work:
    """All that is the student's in one upload."""

    pieces: list[Piece] = field(default_factory=list)
    scratch: list[Cell] = field(default_factory=list)
    is_scratch_mixed_up: bool = False  # cells of the assignment stand below scratch work
    fragments: list[str] = field(default_factory=list)  # parts of no one knows which function
    in_our_text: set[str] = field(default_factory=set)  # what was typed into our text cells
    present: set[int] = field(default_factory=set)  # the template's cells that were found
    notes: list[str] = field(default_factory=list)

    def has_answer(self, place: int) -> bool:
        """Tell whether anything fills the answer cell with this index."""
        return any(piece.fills and piece.place == place for piece in self.pieces)

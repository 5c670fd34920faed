"""Moves a written answer into its answer cell, if the student typed it in a cell beside it."""

from __future__ import annotations

from dataclasses import replace

from ..course.cells import Role, grade_id
from .pieces import Piece, StudentWork
from .template import Template


def gather_written_answers(work: StudentWork, template: Template) -> None:
    """Change `work` so that each answer that a person marks is whole, and in its cell."""
    for place in template.marked_by_hand:
        cell = template.cells[place]
        if cell["cell_type"] == "code":
            has_moved = _gather_code(work, place)
        else:
            has_moved = _gather_text(work, place, template)
        if has_moved:
            work.notes.append(f"What stood beside the answer cell {grade_id(cell)} was put in it.")


def _gather_code(work: StudentWork, place: int) -> bool:
    """Let the code below an untouched answer cell fill it. Tell whether there was any."""
    if work.has_answer(place):
        return False
    for index, piece in enumerate(work.pieces):
        if piece.place == place and piece.kind == "code":
            work.pieces[index] = replace(piece, fills=True)
    return work.has_answer(place)


def _gather_text(work: StudentWork, place: int, template: Template) -> bool:
    """Join all parts of a written answer. Tell whether any stood outside its cell."""
    # Code too, since a new cell is a code cell unless the student changes it.
    parts = [piece for piece in work.pieces if piece.place == place]
    if not parts and place > 0 and template.roles[place - 1] not in (Role.ANSWER, Role.TASK):
        # Between the question and the answer cell, or in place of an answer cell that is gone.
        above = [piece for piece in work.pieces if piece.place == place - 1]
        parts = [piece for piece in above if piece.kind != "code"]
        if parts and place not in work.present:
            parts = above
    if not parts:
        return False
    # Code stays as well, since other answers may need it.
    work.pieces = [piece for piece in work.pieces if piece not in parts or piece.kind == "code"]
    text = "\n\n".join(piece.source for piece in parts)
    work.pieces.append(Piece("markdown", text, place, fills=True))
    return not all(piece.fills for piece in parts)

"""Recognizes an answer cell that has lost its metadata, by the cells between which it stands."""

from __future__ import annotations

from itertools import pairwise

from ..course.cells import Cell, Role
from .template import Template


def with_answers_recognized(upload: list[Cell], template: Template) -> list[Cell]:
    """Return the upload, in which such cells have the metadata of their answer cells again.

    This is for answers that hold no function. One that does is found by the function's name.
    """
    known = [(-1, -1)]  # for each of our cells: its position in the upload, and in the template
    for position, cell in enumerate(upload):
        if (place := template.index_of(cell, after=known[-1][1])) is not None:
            known.append((position, place))
    present = {place for _, place in known}
    if len(known) == 1:  # none of our cells is there, so there is nothing to go by
        return upload
    known.append((len(upload), len(template.cells)))

    cells = list(upload)
    for (start, place_above), (end, place_below) in pairwise(known):
        places = range(place_above + 1, place_below)
        lost = [p for p in places if p not in present and _is_code_answer(template, p)]
        own = [p for p in range(start + 1, end) if _has_code(upload[p])]
        if len(lost) == 1 and own:
            own = own[-1:]  # any others run before it, as they did for the student
        if len(lost) == len(own):
            for place, position in zip(lost, own, strict=True):
                if not template.functions_of(place):
                    cells[position] = {
                        **cells[position],
                        "metadata": template.cells[place]["metadata"],
                    }
    return cells


def _is_code_answer(template: Template, place: int) -> bool:
    return template.roles[place] is Role.ANSWER and template.cells[place]["cell_type"] == "code"


def _has_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and bool(cell["source"].strip())

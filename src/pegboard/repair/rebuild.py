"""Repairs every upload by one rule: put the student's work into today's notebook."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..course.cells import Cell, Notebook, Role, grade_id, new_cell, new_notebook
from ..course.tags import SCRATCH_WORK
from ..gradebook.notes import Note
from ..syntax.statements import bare, statements
from .doubts import doubts_about
from .examples import without_examples
from .extract import take_apart
from .missing_names import supply_missing_names
from .pieces import Piece, Work
from .scratch import with_heading_as_a_cell
from .scripts import is_from_a_script
from .template import Template
from .written_answers import gather_written_answers

_SOLUTION_MARKER = re.compile(r"#\s*(BEGIN|END) SOLUTION")
_FROM_THE_SOURCE = Note(
    advice="The upload has the solution's markers (BEGIN SOLUTION), which no released notebook has."
    " Ask the student where they come from.",
    needs_person=True,
)


@dataclass(frozen=True)
class Repaired:
    notebook: Notebook
    notes: list[Note]
    answers: dict[str, str]  # the student's code for each function, or text for each written answer

    @property
    def attempted(self) -> bool:
        return bool(self.answers) or any(note.needs_person for note in self.notes)


def repair(upload: list[Cell], template: Template) -> Repaired:
    """Return a clean notebook with no outputs, and a note for each repair that it took."""
    if is_from_a_script(upload):
        upload = without_examples(with_heading_as_a_cell(upload, template), template)
    work = take_apart(upload, template)
    gather_written_answers(work, template)
    cells: list[Cell] = []
    answers = []
    for index, cell in enumerate(template.cells):
        pieces = [piece for piece in work.pieces if piece.place == index]
        if template.roles[index] is Role.ANSWER:
            before, answer, pieces = _around_the_answer(pieces)
            cells += [_own_cell(piece.kind, piece.source) for piece in before]
            cells.append(_copy(cell, answer.source if answer else cell["source"]))
            answers.append(cells[-1])
        elif index in work.present or not _is_worked_example(cell, template.roles[index]):
            cells.append(_copy(cell, cell["source"]))
        cells += [_own_cell(piece.kind, piece.source) for piece in pieces]
    written = _answers(work, template)
    copied = supply_missing_names(cells, answers, template)
    notes = [Note(text) for text in work.notes + _missing_cells(work, template)]
    notes += doubts_about(work, written, cells, template)
    if any(_SOLUTION_MARKER.search(cell["source"]) for cell in upload):
        notes.append(_FROM_THE_SOURCE)
    notes += map(Note, copied)
    if work.scratch and not any(map(SCRATCH_WORK.is_on, cells)):
        heading = f"## {template.scratch_title}"
        cells.append(new_cell("markdown", heading, "", {"tags": [SCRATCH_WORK.name]}))
    cells += [_own_cell(cell["cell_type"], cell["source"]) for cell in work.scratch]
    for number, cell in enumerate(cells):
        cell["id"] = cell["id"] or f"student-{number}"
    return Repaired(new_notebook(cells), list(dict.fromkeys(notes)), written)


def _copy(cell: Cell, source: str) -> Cell:
    metadata = {key: value.copy() for key, value in cell["metadata"].items()}
    return new_cell(cell["cell_type"], source, cell["id"], metadata)


def _own_cell(kind: str, source: str) -> Cell:
    return new_cell(kind if kind == "code" else "markdown", source, "")


def _is_worked_example(cell: Cell, part: Role) -> bool:
    """Tell whether a cell stays deleted, since its variables could overwrite the student's."""
    return (
        part is Role.FREE
        and cell["cell_type"] == "code"
        and any(each.binds or each.uses for each in statements(cell["source"]))
    )


def _around_the_answer(pieces: list[Piece]) -> tuple[list[Piece], Piece | None, list[Piece]]:
    """Pick what stands in the answer cell: the last definition that runs."""

    def rank(index: int) -> tuple[bool, bool, int]:
        code = statements(pieces[index].source)
        return any(each.functions for each in code), not code[0].broken, index

    filling = [index for index, piece in enumerate(pieces) if piece.fills]
    if not filling:
        return [], None, pieces
    chosen = max(filling, key=rank)
    return pieces[:chosen], pieces[chosen], pieces[chosen + 1 :]


def _missing_cells(work: Work, template: Template) -> list[str]:
    locked = [
        index
        for index, part in enumerate(template.roles)
        if part in (Role.TEST, Role.GIVEN, Role.TASK)
    ]
    missing = [grade_id(template.cells[index]) for index in locked if index not in work.present]
    if not missing or len(missing) > len(locked) / 2:
        return ["The checks and the given cells were missing, and were put in."] if missing else []
    return [f"These cells were missing and were put back: {', '.join(missing)}."]


def _answers(work: Work, template: Template) -> dict[str, str]:
    answers = {}
    for piece in (each for each in work.pieces if each.fills):
        if piece.kind != "code" or not (asked := template.functions_of(piece.place)):
            answers[grade_id(template.cells[piece.place])] = piece.source
            continue
        for each in statements(piece.source):
            answers |= dict.fromkeys(asked if each.broken else each.functions & asked, bare(each))
    return answers

"""Repairs an upload by putting the student's work into a fresh copy of today's notebook.

That one rule covers deleted, moved and edited cells, scripts, and copies of an older release.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..course.cells import Cell, Notebook, Role, grade_id, new_cell, new_notebook
from ..course.conventions import STUDENT_CELL_PREFIX
from ..course.tags import SCRATCH_WORK
from ..gradebook.notes import Note
from ..syntax.statements import bare, statements
from .doubts import doubts_about
from .examples import without_examples
from .extract import take_apart
from .lost_answers import with_answers_recognized
from .missing_names import supply_missing_names
from .pieces import Piece, StudentWork
from .scratch import with_heading_as_a_cell
from .scripts import is_from_a_script
from .template import Template
from .written_answers import gather_written_answers


@dataclass(frozen=True)
class Repaired:
    """A clean notebook with a student's work in it, and what had to be done to get it."""

    notebook: Notebook
    notes: list[Note]
    answers: dict[str, str]  # the student's code for each function, or text for each written answer

    @property
    def attempted(self) -> bool:
        """Tell whether the student answered anything, or may have."""
        return bool(self.answers) or any(note.needs_person for note in self.notes)


def repair(upload: list[Cell], template: Template) -> Repaired:
    """Return a clean notebook with no outputs, and a note for each repair that it took."""
    if is_from_a_script(upload):
        upload = without_examples(with_heading_as_a_cell(upload, template), template)
    work = take_apart(with_answers_recognized(upload, template), template)
    gather_written_answers(work, template)
    cells, answers = _fill_template(work, template)
    written = _answers(work, template)
    # An ordinary notebook may give one name many values on its way, so its order must stay.
    is_ordinary = not template.assignment.uses_pegboard
    copied = [] if is_ordinary else supply_missing_names(cells, answers, template)
    notes = [Note(text) for text in work.notes + _missing_cells(work, template)]
    notes += doubts_about(work, written, cells, template)
    markers = template.assignment.markers
    if any(markers.has_solution_comment(cell["source"]) for cell in upload):
        advice = (
            f"The upload has the solution's markers ({markers.begin_solution}), which no released"
            " notebook has. Ask the student where they come from."
        )
        notes.append(Note(advice=advice, needs_person=True))
    notes += [Note(text) for text in copied]
    if work.scratch and not any(map(SCRATCH_WORK.is_on, cells)):
        heading = f"## {template.scratch_title}"
        cells.append(new_cell("markdown", heading, "", {"tags": [SCRATCH_WORK.name]}))
    cells += [_own_cell(cell["cell_type"], cell["source"]) for cell in work.scratch]
    for number, cell in enumerate(cells):
        cell["id"] = cell["id"] or f"{STUDENT_CELL_PREFIX}{number}"
    return Repaired(new_notebook(cells), list(dict.fromkeys(notes)), written)


def _fill_template(work: StudentWork, template: Template) -> tuple[list[Cell], list[Cell]]:
    """Put each piece in its place. Return all the cells, and those that are answer cells."""
    cells: list[Cell] = []
    answers = []
    for index, cell in enumerate(template.cells):
        pieces = [piece for piece in work.pieces if piece.place == index]
        if template.roles[index] is Role.ANSWER:
            before, answer, pieces = _around_the_answer(pieces)
            cells += [_own_cell(piece.kind, piece.source) for piece in before]
            cells.append(_copy(cell, answer.source if answer else cell["source"]))
            answers.append(cells[-1])
        # A deleted example stays deleted, since its variables could overwrite the student's.
        elif index in work.present or not _is_worked_example(cell, template.roles[index]):
            cells.append(_copy(cell, cell["source"]))
        cells += [_own_cell(piece.kind, piece.source) for piece in pieces]
    return cells, answers


def _copy(cell: Cell, source: str) -> Cell:
    """Copy a cell of the template, with `source` as its text."""
    metadata = {key: value.copy() for key, value in cell["metadata"].items()}
    return new_cell(cell["cell_type"], source, cell["id"], metadata)


def _own_cell(kind: str, source: str) -> Cell:
    """Make a cell for something that the student added. It gets its id later."""
    return new_cell(kind if kind == "code" else "markdown", source, "")


def _is_worked_example(cell: Cell, role: Role) -> bool:
    """Tell whether this is an unlocked code cell that sets or uses a name."""
    return (
        role is Role.FREE
        and cell["cell_type"] == "code"
        and any(statement.binds or statement.uses for statement in statements(cell["source"]))
    )


def _around_the_answer(pieces: list[Piece]) -> tuple[list[Piece], Piece | None, list[Piece]]:
    """Split pieces into those above the answer cell, the one in it, and those below.

    The answer cell gets the last definition that parses.
    """

    def rank(index: int) -> tuple[bool, bool, int]:
        code = statements(pieces[index].source)
        return any(statement.functions for statement in code), not code[0].broken, index

    filling = [index for index, piece in enumerate(pieces) if piece.fills]
    if not filling:
        return [], None, pieces
    chosen = max(filling, key=rank)
    return pieces[:chosen], pieces[chosen], pieces[chosen + 1 :]


def _missing_cells(work: StudentWork, template: Template) -> list[str]:
    """Return a note on the locked cells that the upload lacked, if it lacked any."""
    locked_count = 0
    missing = []
    for index, role in enumerate(template.roles):
        if role in (Role.TEST, Role.GIVEN, Role.TASK):
            locked_count += 1
            if index not in work.present:
                missing.append(grade_id(template.cells[index]))
    if not missing:
        return []
    if len(missing) > locked_count / 2:
        return ["The checks and the given cells were missing, and were put in."]
    return [f"These cells were missing and were put back: {', '.join(missing)}."]


def _answers(work: StudentWork, template: Template) -> dict[str, str]:
    """Map each function or written answer that the student attempted to its code or text."""
    answers = {}
    for piece in work.pieces:
        if not piece.fills or not piece.source.strip():
            continue
        asked = template.functions_of(piece.place)
        if piece.kind != "code" or not asked:
            answers[grade_id(template.cells[piece.place])] = piece.source
            continue
        for statement in statements(piece.source):
            # Code that does not parse counts as an attempt at every function of its cell.
            attempted = asked if statement.broken else statement.functions & asked
            for name in attempted:
                answers[name] = bare(statement)
    return answers

"""Repairs every upload by one rule: put the student's work into today's notebook."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..course.cells import (
    Cell,
    Notebook,
    Role,
    grade_id,
    new_cell,
    new_notebook,
    opens_scratch_work,
)
from ..syntax.statements import Statement, bare, statements
from .examples import example_code, without_examples
from .extract import Piece, Work, take_apart
from .missing_names import supply_missing_names
from .notes import Note
from .template import Template

IN_FUNCTIONS = "To be graded, code must stand in the functions that the notebook asks for."
_SHORTEST_PROGRAM = 4  # lines. Fewer are an experiment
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
    work = take_apart(without_examples(upload, template), template)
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
    misplaced = _attempts_in_scratch(work, template)
    misplaced = misplaced or _programs_without_functions(work, written, template)
    notes = [Note(text) for text in work.notes + _missing_cells(work, template)]
    notes += [Note(text, needs_person=True) for text in misplaced]
    if any(_SOLUTION_MARKER.search(cell["source"]) for cell in upload):
        notes.append(_FROM_THE_SOURCE)
    notes += map(Note, supply_missing_names(cells, answers, template))
    if work.scratch and not any(map(opens_scratch_work, cells)):
        cells.append(_own_cell("markdown", "## Scratch Work"))
    cells += [_own_cell(cell["cell_type"], cell["source"]) for cell in work.scratch]
    for number, cell in enumerate(cells):
        cell["id"] = cell["id"] or f"student-{number}"
    return Repaired(new_notebook(cells), list(dict.fromkeys(notes)), written)


def _copy(cell: Cell, source: str) -> Cell:
    metadata = {key: dict(value) for key, value in cell["metadata"].items()}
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


def _attempts_in_scratch(work: Work, template: Template) -> list[str]:
    return [
        f"The only attempt at {name} stands under Scratch Work, which is not evaluated."
        for cell in work.scratch
        if cell["cell_type"] == "code"
        for each in statements(cell["source"])
        for name in sorted(each.functions & template.answer_for.keys())
        if not work.has_answer(template.answer_for[name]) and bare(each) not in template.provided
    ]


def _answers(work: Work, template: Template) -> dict[str, str]:
    answers = {}
    for piece in (each for each in work.pieces if each.fills):
        if piece.kind != "code" or not (asked := _functions_of(piece.place, template)):
            answers[grade_id(template.cells[piece.place])] = piece.source
            continue
        for each in statements(piece.source):
            answers |= dict.fromkeys(asked if each.broken else each.functions & asked, bare(each))
    return answers


def _functions_of(place: int, template: Template) -> set[str]:
    return {name for name, index in template.answer_for.items() if index == place}


def _programs_without_functions(
    work: Work, answers: dict[str, str], template: Template
) -> list[str]:
    """Find a program that stands in place of a function, or of all of them: it would get 0."""

    def is_program(sources: list[str]) -> bool:
        code = (each for source in sources for each in statements(source))
        own = (each.text for each in code if _is_own_top_level_code(each, template))
        lines = (line.strip() for text in own for line in text.split("\n"))
        return sum(bool(line) and line[0] != "#" for line in lines) >= _SHORTEST_PROGRAM

    pieces = [piece for piece in work.pieces if piece.kind == "code"]
    for name, place in template.answer_for.items():
        in_its_cell = [piece.source for piece in pieces if piece.fills and piece.place == place]
        if answers.keys().isdisjoint(_functions_of(place, template)) and is_program(in_its_cell):
            return [f"The code in the cell for {name} stands outside that function. {IN_FUNCTIONS}"]
    scratch = [cell["source"] for cell in work.scratch if cell["cell_type"] == "code"]
    anywhere = [piece.source for piece in pieces] + scratch
    if template.answer_for and not answers and is_program(anywhere):
        return [f"There is code, but none of it stands in an exercise's function. {IN_FUNCTIONS}"]
    return []


def _is_own_top_level_code(statement: Statement, template: Template) -> bool:
    is_trial = not statement.uses.isdisjoint(template.answer_for)
    is_ours = statement.calls_kit or bare(statement) in example_code(template) | template.provided
    is_code = bool(statement.uses or statement.binds) and not statement.is_import
    return is_code and not (statement.functions or is_trial or is_ours)

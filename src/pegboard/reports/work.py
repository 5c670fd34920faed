"""Prepares a student's cells to be shown on a page, with what they printed and displayed."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..course.folder import Course
from ..gradebook.pictures import content_of
from ..gradebook.record import CellKind, GradedCell, Record


@dataclass
class ShownCell:
    """One cell on a page. templates/cell.html draws it."""

    text: str
    is_code: bool = True
    row: str = ""  # the exercise or the task that it answers, or ''
    marked: tuple[int, ...] = ()  # the numbers of its faulty lines
    is_ours: bool = False  # a given cell, which is only there for the plot that it drew
    outputs: list[tuple[str, str]] = field(default_factory=list)  # media type and content


def work_in(
    course: Course, assignment: Assignment, record: Record, for_markers: bool = False
) -> list[ShownCell]:
    """Return the student's cells in the notebook's order, and then their own modules."""
    our_texts = {cell["source"] for cell in assignment.cells}
    shown, task = [], ""
    for cell in record.cells:
        outputs = _outputs(course, assignment, cell, for_markers)
        row = assignment.exercise_of.get(cell.name, cell.name)
        if cell.kind is CellKind.ANSWER:
            marked = _faulty_lines_in(cell, record)
            shown.append(ShownCell(cell.text, cell.is_code, row, marked, outputs=outputs))
            task = ""
        elif cell.kind is CellKind.OURS:
            # What a student adds below a task answers it, as far as the next graded cell.
            if source := assignment.tracked_cells.get(cell.name):
                task = row if role(source) is Role.TASK else ""
            if pictures := [output for output in outputs if output[0] != "text/plain"]:
                shown.append(ShownCell("", is_ours=True, outputs=pictures))
        elif cell.kind is CellKind.OWN and cell.text not in our_texts and cell.text.strip():
            shown.append(ShownCell(cell.text, cell.is_code, task, outputs=outputs))
    for filename, text in record.modules.items():
        shown.append(ShownCell(f"# {filename}\n{text}"))
    return shown


def _faulty_lines_in(answer: GradedCell, record: Record) -> tuple[int, ...]:
    numbers = set()
    for test in record.cells:
        for faulty in test.run.faulty_lines if test.run else ():
            if test.prefix + faulty.answer == answer.name:
                numbers.add(faulty.number)
    return tuple(sorted(numbers))


def _outputs(
    course: Course, assignment: Assignment, cell: GradedCell, for_markers: bool
) -> list[tuple[str, str]]:
    if cell.run is None:
        return []
    outputs = []
    # In a Pegboard notebook the checks say what the code does, and trial calls would be noise.
    if cell.run.printed.strip() and not assignment.uses_pegboard:
        outputs.append(("text/plain", cell.run.printed.rstrip()))
    for display in cell.run.displays:
        if for_markers or not display.is_for_markers:
            outputs.append(content_of(course, display))
    return outputs

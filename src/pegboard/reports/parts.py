"""Takes a graded notebook apart by exercise, for the feedback and for the marking sheets."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, evaluated, grade_id, points, role
from ..gradebook.comments import by_row
from ..gradebook.database import Grade
from ..gradebook.results import ExerciseResult, Result
from ..grading.outputs import message_in
from ..repair.extract import COPIED


@dataclass
class Part:
    """An exercise, a row of a rubric, or an answer that has no points of its own."""

    name: str
    result: ExerciseResult | None = None
    code: str = ""
    comment: str = ""
    comment_heading: str = "Your marker wrote:"
    grades: list[Grade] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # what the tests found

    @property
    def points(self) -> str:
        if self.result is None or self.result.to_mark:
            return "to be marked" if self.result else ""
        return f"{self.result.score:g} of {self.result.max_score:g}"

    @property
    def percent(self) -> int:
        if not (self.result and self.result.max_score):
            return 100
        return min(100, int(100 * self.result.score / self.result.max_score))

    @property
    def mistakes(self) -> list[str]:
        return self.result.mistakes if self.result else []

    @property
    def is_by_hand(self) -> bool:
        """Tell whether no test judges it."""
        return any(grade.auto is None for grade in self.grades)

    @property
    def by_a_person(self) -> str:
        """Say what a person did to the points, if anything."""
        said, automatic = [], sum(grade.auto or 0 for grade in self.grades)
        extra = sum(grade.counted_extra for grade in self.grades)
        if any(grade.manual is not None for grade in self.grades) and self.result:
            given = f"{self.result.score - extra:g} of {self.result.max_score:g}"
            said.append(f"Your marker gave {given}.")
            if not self.is_by_hand:
                said.append(f"The tests alone gave {automatic:g}.")
        return " ".join([*said, f"Extra credit: {extra:g}."] if extra else said)


def parts_of(
    assignment: Assignment, result: Result, cells: list[Cell]
) -> tuple[list[Part], list[str]]:
    """Return the parts, and the rest of the student's code."""
    parts = {name: Part(name, each) for name, each in result.exercises.items()}
    other_code, running = [], set(map(id, evaluated(cells)))
    examples = {cell["source"] for cell in assignment.cells}
    task = None  # the task cell, for as long as the student's own cells follow it
    for cell in cells if parts else ():
        name, source = grade_id(cell), cell["source"]
        if not cell.get("id", "").startswith("student-"):
            task = (
                parts.get(assignment.exercise_of.get(name, "")) if role(cell) is Role.TASK else None
            )
        elif task and cell["cell_type"] != "code":
            task.code = f"{task.code}\n\n{source}".strip()
        if role(cell) is Role.ANSWER:
            row = assignment.exercise_of.get(name, name)
            parts.setdefault(row, Part(row)).code = source
        elif id(cell) in running and role(cell) is Role.FREE and source not in examples:
            other_code += [] if source.startswith(COPIED) else [source]
        if (worth := points(cell)) is not None and (grade := result.marks.grades.get(name)):
            part = parts[assignment.exercise_of[name]]
            part.grades.append(grade)
            if max(grade.score, grade.auto or 0) < worth:
                lines = message_in(cell).split("\n")
                reason = "\n".join(line for line in lines if line.strip() not in part.mistakes)
                part.reasons += filter(None, [reason])
    other_code += [f"# {name}\n{text}" for name, text in result.modules.items()]
    old = by_row(assignment, result.old_comments)
    for row, comment in by_row(assignment, result.marks.comments).items():
        if about := parts.get(assignment.exercise_of.get(row, row)):
            about.comment = f"{about.comment}\n\n{comment}".strip()
            if old.get(row) == comment:
                about.comment_heading = "Your marker wrote, about an earlier upload:"
    return list(parts.values()), other_code

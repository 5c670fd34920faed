"""Sorts a result by exercise, for the feedback and for the marking sheets.

for part in parts_of(assignment, result, work_in(course, assignment, result.record)):
    print(part.name, part.points)
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import points
from ..course.conventions import checked_in
from ..gradebook.comments import by_row
from ..gradebook.marks import Grade
from ..gradebook.record import CellRun, FaultyLine
from ..gradebook.results import ExerciseResult, Result
from ..kit.display import Card
from ..release.points import labels_of
from .work import ShownCell


class Reason(NamedTuple):
    """What one test cell found."""

    cards: list[Card]
    errors: list[str]  # of a test that shows no card, such as a plain `assert`

    @property
    def text(self) -> str:
        return "\n".join([*(card.as_text() for card in self.cards), *self.errors])


@dataclass
class Part:
    """An exercise, a row of a rubric, or an answer that has no points of its own."""

    name: str
    result: ExerciseResult | None = None
    cells: list[ShownCell] = field(default_factory=list)  # the student's answer
    comment: str = ""
    comment_heading: str = "Your marker wrote:"
    grades: list[Grade] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    faulty_lines: list[FaultyLine] = field(default_factory=list)
    remark: str = ""  # on those lines, and on any points that were given because the fault is small
    label: str = ""  # what the rubric calls it, if that is in words
    check: str = ""  # what the visible check has given or cost

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def points(self) -> str:
        """The points in words, such as "3 of 5"."""
        if self.result is None:
            return ""
        if self.result.to_mark:
            return "to be marked"
        return f"{self.result.score:g} of {self.result.max_score:g}"

    @property
    def percent(self) -> int:
        if not (self.result and self.result.max_score):
            return 100
        return min(100, int(100 * self.result.score / self.result.max_score))

    @property
    def mistakes(self) -> list[str]:
        """The sentence of advice for each known mistake."""
        return [mistake.sentence for mistake in self.result.mistakes] if self.result else []

    @property
    def is_by_hand(self) -> bool:
        """Tell whether a person marks it, and no test."""
        return any(grade.auto is None for grade in self.grades)

    @property
    def by_a_person(self) -> str:
        """The sentences that say what a person did to the points, or ''."""
        sentences = []
        extra = sum(grade.counted_extra for grade in self.grades)
        if self.result and any(grade.manual is not None for grade in self.grades):
            given = self.result.score - extra
            sentences.append(f"Your marker gave {given:g} of {self.result.max_score:g}.")
            if not self.is_by_hand:
                automatic = sum(grade.auto or 0 for grade in self.grades)
                sentences.append(f"The tests alone gave {automatic:g}.")
        if extra:
            sentences.append(f"Extra credit: {extra:g}.")
        return " ".join(sentences)


def parts_of(assignment: Assignment, result: Result, work: list[ShownCell]) -> list[Part]:
    """Return the parts that have points, and then the answers that have none."""
    if not result.is_readable:
        return []
    parts = {}
    labels = labels_of(assignment)
    for name, exercise in result.exercises.items():
        parts[name] = Part(name, exercise, label=labels.get(name, ""))
    for cell in work:
        if cell.row:
            parts.setdefault(cell.row, Part(cell.row)).cells.append(cell)
    _add_grades(parts, assignment, result)
    _add_comments(parts, assignment, result)
    return list(parts.values())


def _add_grades(parts: dict[str, Part], assignment: Assignment, result: Result) -> None:
    """Give each part the grades of its cells, and the reasons of those that lost points."""
    for name, row in assignment.exercise_of.items():
        if name not in result.marks.grades:
            continue
        part, grade = parts[row], result.marks.grades[name]
        part.grades.append(grade)
        worth = points(assignment.tracked_cells[name]) or 0
        run = result.record.run_of(name)
        part.faulty_lines += run.faulty_lines
        part.remark = run.remark or part.remark
        if _is_a_visible_check(assignment, name) and worth and part.percent < 100:
            given = grade.auto or 0
            part.check = f"The check in your notebook gave {given:g} of its {worth:g} points."
        if grade.auto is not None and grade.auto < worth:
            reason = _reason(run, part.mistakes)
            if reason.text:
                part.reasons.append(reason)


def _is_a_visible_check(assignment: Assignment, name: str) -> bool:
    source = assignment.tracked_cells[name]["source"]
    return bool(checked_in(source)) and not assignment.markers.has_hidden_tests(source)


def _reason(run: CellRun, mistakes: list[str]) -> Reason:
    """Return what a test found, less the advice that the page shows above it."""
    cards = []
    for message in run.messages:
        lines = [line for line in message.body.split("\n") if line.strip() not in mistakes]
        cards.append(message.as_card()._replace(body="\n".join(lines)))
    return Reason(cards, run.reasons_without_a_card)


def _add_comments(parts: dict[str, Part], assignment: Assignment, result: Result) -> None:
    on_earlier_work = by_row(assignment, result.record.comments_on_earlier_work)
    for row, comment in by_row(assignment, result.marks.comments).items():
        if part := parts.get(assignment.exercise_of.get(row, row)):
            part.comment = f"{part.comment}\n\n{comment}".strip()
            if on_earlier_work.get(row) == comment:
                part.comment_heading = "Your marker wrote, about an earlier upload:"

"""Reads a student's result into one record, from which every table, page and export is drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, points, role
from ..course.folder import Course
from ..grading.outputs import facts_in, message_in
from ..grading.stored import Stored, stored_results
from ..support.errors import PegboardError
from .database import Grade, Marks
from .groups import Group
from .history import changes_of
from .lateness import late_note
from .notes import Note

GRADED, UNREADABLE = "graded", "unreadable"
_UNGRADED = Grade(None, None, None)


@dataclass
class ExerciseResult:
    max_score: float
    score: float = 0.0
    message: str = ""  # why points were lost
    mistakes: list[str] = field(default_factory=list)  # the known ones among the reasons
    to_mark: bool = False  # a person has yet to mark it


@dataclass
class Result:
    student: str
    max_score: float
    status: str = GRADED
    name: str = ""
    lms: str = ""  # where the upload came from
    lms_name: str = ""  # the student's or the team's name there
    filename: str = ""  # what the LMS called it
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    all_notes: list[Note] = field(default_factory=list)
    repairs: list[Note] = field(default_factory=list)  # the notes that intake made
    holds: list[Note] = field(default_factory=list)  # the notes that an export waits for
    figures: dict[str, float] = field(default_factory=dict)  # for the leaderboard
    highest_wins: list[str] = field(default_factory=list)  # the figures in which more is better
    marks: Marks = field(default_factory=Marks)
    group: Group | None = None
    modules: dict[str, str] = field(default_factory=dict)  # the student's own .py files
    old_comments: dict[str, str] = field(default_factory=dict)  # written on an earlier upload

    @property
    def label(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student

    @property
    def is_uploader(self) -> bool:
        """Tell whether the mark is for this student's own upload, and not for a partner's."""
        return not self.group or self.group.counts == self.student

    @property
    def score(self) -> float | None:
        """The score that every page and export shows. An unreadable file has none, and not 0."""
        return None if self.status == UNREADABLE else self.marks.score

    @property
    def lateness(self) -> str:
        """The few words that explain a late penalty wherever the score is shown, or ''."""
        if not self.marks.penalty:
            return ""
        return f"{self.marks.penalty:g} of {self.marks.total:g} points taken off as late"

    @property
    def to_mark(self) -> list[str]:
        return [name for name, exercise in self.exercises.items() if exercise.to_mark]

    @property
    def notes(self) -> list[str]:
        """Return every note, as the instructor reads it."""
        return [str(note) for note in self.all_notes]

    @property
    def attention(self) -> list[str]:
        """Return the notes that need a person."""
        return [str(note) for note in self.all_notes if note.needs_person]

    @property
    def student_cause(self) -> str:
        """Tell the student why the upload is unreadable."""
        return self.all_notes[0].text if self.score is None else ""

    def flag(self, *notes: Note) -> None:
        """Add notes that need a person, each once."""
        for note in map(Note.flagged, notes):
            if note not in self.all_notes:
                self.all_notes.append(note)

    def as_json(self) -> dict[str, Any]:
        return {
            "student": self.student,
            "name": self.name,
            "score": self.score,
            "max_score": self.max_score,
            "status": self.status,
            "exercises": {
                name: {"score": each.score, "max_score": each.max_score, "message": each.message}
                for name, each in self.exercises.items()
            },
            "notes": self.notes,
            "to_mark": self.to_mark,
            "attention": self.attention,
            "figures": self.figures,
        }


def read_result(
    course: Course, assignment: Assignment, stored: Stored
) -> tuple[Result, list[Cell]]:
    """Return the result, and the cells of the graded notebook."""
    try:
        cells = Assignment.read(course.graded_notebook(stored.uploader, assignment.name)).cells
    except (OSError, PegboardError):
        cells = []
    return result_of(assignment, stored, cells), cells


def load_results(
    course: Course, assignment: Assignment, students: Iterable[str] | None = None
) -> Iterator[tuple[Result, list[Cell]]]:
    """Yield each student's result as the gradebook has it now, with the graded cells."""
    for stored in stored_results(course, assignment.name, students):
        yield read_result(course, assignment, stored)


def result_of(assignment: Assignment, stored: Stored, cells: list[Cell]) -> Result:
    """Without the graded `cells`, it has the scores and no reasons."""
    result = _of_the_upload(assignment, stored, cells)
    if group := stored.group:
        who = f"{group.name} ({', '.join(group.members)})"
        note = f"In the group {who}, the upload of {group.counts} counts for all."
        result.group = group
        # First, since the other notes are about that upload. Only why it is unreadable goes before.
        result.all_notes.insert(result.status == UNREADABLE, Note(note))
        result.flag(*group.doubts)
    result.all_notes += (Note(f"{c.time}: the mark {c}.") for c in changes_of(stored))
    return result


def _of_the_upload(assignment: Assignment, stored: Stored, cells: list[Cell]) -> Result:
    marks, record = stored.marks, stored.record
    result = Result(stored.student, assignment.max_score, lms_name=record.get("name", ""))
    result.name = stored.roster_name or result.lms_name
    result.lms, result.filename = record.get("lms", ""), record.get("filename", "")
    attention = record.get("attention", ())  # release 0.1.0 kept these in a list of their own
    result.all_notes = [Note.from_stored(n, n in attention) for n in record.get("notes", ())]
    if marks is None:
        cause = Note.from_stored(record["unreadable"], needs_person=True)
        result.status = UNREADABLE
        result.all_notes.insert(0, cause)
        if record.get("is_gone"):
            result.holds.append(cause)
        return result
    result.marks, result.repairs = marks, list(result.all_notes)
    result.modules = record.get("modules", {})
    result.old_comments = record.get("old_comments", {})
    graded = {grade_id(cell): cell for cell in cells}
    result.exercises = {
        name: ExerciseResult(worth) for name, worth in assignment.max_scores.items()
    }
    for source in assignment.cells:
        if (worth := points(source)) is not None:
            name = grade_id(source)
            exercise = result.exercises[assignment.exercise_of[name]]
            _add(exercise, marks.grades.get(name, _UNGRADED), worth, graded.get(name))
    errors = [error for cell in cells for error in facts_in(cell, "errors")]
    result.all_notes += map(Note, dict.fromkeys(errors))
    result.figures = dict(figure for cell in cells for figure in facts_in(cell, "figures"))
    result.highest_wins = [name for cell in cells for name in facts_in(cell, "highest_wins")]
    for name, cell in graded.items():
        if marks.grades.get(name, _UNGRADED).manual is None:
            result.flag(*(Note(advice=review) for review in facts_in(cell, "review")))
            result.flag(*map(Note.from_stored, facts_in(cell, "doubts")))
    _question_manual_marks(result, assignment, record)
    if marks.penalty:
        result.all_notes.append(Note(late_note(marks, record.get("written_time", ""))))
    if stored.time_doubt:
        result.flag(stored.time_doubt)
    return result


def _question_manual_marks(result: Result, assignment: Assignment, record: dict[str, Any]) -> None:
    cells = assignment.tracked_cells
    answers = {name for name, cell in cells.items() if role(cell) is Role.ANSWER}
    for name, cell in cells.items():
        grade, worth = result.marks.grades.get(name, _UNGRADED), points(cell) or 0
        if grade.manual is None:
            continue
        # A rubric row is given for all the code, of which an update can change the given part.
        work = "the answer" if assignment.exercise_of.get(name) in answers else "the notebook"
        changes = {"outdated_marks": work, "rescaled_marks": "the cell's points"}
        changed = [what for key, what in changes.items() if name in record.get(key, ())]
        if grade.manual > worth:
            result.holds.append(
                Note(
                    advice=f"The manual mark for {name} is {grade.manual:g}, but the cell is now"
                    f" worth only {worth:g}. Mark it again."
                )
            )
            result.flag(result.holds[-1])
        elif grade.flagged and changed:
            result.flag(
                Note(
                    advice=f"The manual mark for {name} was given before {' and '.join(changed)}"
                    " changed. It still counts: mark it again, to confirm or change it."
                )
            )


def _add(exercise: ExerciseResult, grade: Grade, worth: float, cell: Cell | None) -> None:
    exercise.score = round(exercise.score + grade.score, 4)
    if grade.to_mark:
        exercise.to_mark, exercise.message = True, "Still to be marked by a person."
    elif grade.manual is not None and grade.score < worth <= (grade.auto or 0):
        exercise.message = exercise.message or "The tests passed, but a person gave fewer points."
    elif grade.score < worth and cell:
        # The hidden cell comes last and says most, so its words replace the visible check's.
        exercise.message = message_in(cell) or exercise.message
        exercise.mistakes = list(dict.fromkeys(exercise.mistakes + facts_in(cell, "mistakes")))


def figure_label(name: str) -> str:
    return name.replace("_", " ").capitalize()

"""Joins each student's record, marks, group and history into their `Result`.

The table, the JSON, the pages and the exports all show this one result, and work nothing out again.

    for result in read_results(course, assignment):
        print(result.student, result.score, result.attention)
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Role, points, role
from ..course.folder import Course
from ..kit.display import Figure
from .adjustments import Adjustment, final_score, total_of
from .groups import Group
from .lateness import doubt_about_the_time, late_note
from .marks import Grade, Marks
from .notes import Note
from .record import CellRun, FaultyLine, KnownMistake, Origin, Record
from .snapshot import Snapshot, read_snapshot


@dataclass
class ExerciseResult:
    """The points of one exercise, or of one row of a rubric."""

    max_score: float
    score: float = 0.0
    message: str = ""  # why points were lost
    mistakes: list[KnownMistake] = field(default_factory=list)
    faulty_lines: list[FaultyLine] = field(default_factory=list)
    to_mark: bool = False  # a person has yet to mark it


@dataclass
class Result:
    """One student's result for one assignment. In a group, `record` and `marks` are shared."""

    student: str
    max_score: float
    name: str = ""
    lms: str = ""  # where the student's own upload came from
    lms_name: str = ""  # the student's or the team's name there
    filename: str = ""  # what the LMS called that upload
    record: Record = field(default_factory=Record)
    marks: Marks = field(default_factory=Marks)
    group: Group | None = None
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)  # those that count
    all_notes: list[Note] = field(default_factory=list)
    holds: list[Note] = field(default_factory=list)  # the notes that an export waits for

    @property
    def label(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student

    @property
    def status(self) -> str:
        return "unreadable" if self.score is None else "graded"

    @property
    def is_readable(self) -> bool:
        """Tell whether the tests have graded an upload. If not, only a person can give a score."""
        return not self.record.unreadable

    @property
    def is_uploader(self) -> bool:
        """Tell whether the mark is for this student's own upload, and not for a partner's."""
        return self.uploader == self.student

    @property
    def uploader(self) -> str:
        """The student whose upload counts for this one."""
        return self.group.uploader if self.group else self.student

    @property
    def score(self) -> float | None:
        """The score that every page and export shows. An unreadable file has none, and not 0."""
        return final_score(self.marks if self.is_readable else None, self.adjustments)

    @property
    def adjusted_by(self) -> float:
        return total_of(self.adjustments)

    @property
    def adjustment(self) -> str:
        """The few words that explain the adjustments wherever the score is shown, or ''."""
        return f"adjusted by {self.adjusted_by:+g}" if self.adjusted_by else ""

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
    def figures(self) -> dict[str, Figure]:
        """The figures for the leaderboard, by name."""
        figures = {}
        for run in self.record.runs if self.is_readable else ():
            figures.update({figure.name: figure for figure in run.figures})
        return figures

    @property
    def notes(self) -> list[str]:
        """Every note, as the instructor reads it."""
        return [str(note) for note in self.all_notes]

    @property
    def attention(self) -> list[str]:
        """The notes that need a person."""
        return [str(note) for note in self.all_notes if note.needs_person]

    def flag(self, note: Note) -> None:
        """List the student with this note, unless they have it already."""
        if note.flagged() not in self.all_notes:
            self.all_notes.append(note.flagged())

    def as_json(self) -> dict[str, Any]:
        """Return what `pegboard grade --json` prints. docs/commands.md describes the keys."""
        exercises = {}
        for name, exercise in self.exercises.items():
            exercises[name] = {
                "score": exercise.score,
                "max_score": exercise.max_score,
                "message": exercise.message,
                "lines": [faulty.text for faulty in exercise.faulty_lines],
            }
        return {
            "student": self.student,
            "name": self.name,
            "score": self.score,
            "max_score": self.max_score,
            "status": self.status,
            "exercises": exercises,
            "adjustment": self.adjusted_by,
            "notes": self.notes,
            "to_mark": self.to_mark,
            "attention": self.attention,
            "figures": {name: figure.value for name, figure in self.figures.items()},
        }


def figure_label(name: str) -> str:
    """Return the heading for a figure: "Mean turns" for `mean_turns`."""
    return name.replace("_", " ").capitalize()


def read_results(course: Course, assignment: Assignment) -> list[Result]:
    """Return everyone's result as the gradebook has it now, in the order of their ids."""
    return results_in(course, assignment, read_snapshot(course, assignment.name))


def results_in(course: Course, assignment: Assignment, snapshot: Snapshot) -> list[Result]:
    return [_result(course, assignment, snapshot, student) for student in snapshot.students]


def _result(course: Course, assignment: Assignment, snapshot: Snapshot, student: str) -> Result:
    record, marks, is_gone = snapshot.uploads[snapshot.uploader_for(student)]
    origin = snapshot.uploads[student].record.origin if student in snapshot.uploads else Origin()
    result = Result(
        student,
        assignment.max_score,
        name=snapshot.roster_names.get(student) or origin.name,
        lms=origin.lms,
        lms_name=origin.name,
        filename=origin.filename,
        record=record,
        marks=marks or Marks(),
        group=snapshot.groups.get(student),
        adjustments=snapshot.adjustments_for(student),
    )

    # The notes, in the order in which they are read.
    if record.unreadable and result.adjustments:
        result.all_notes.append(Note(record.unreadable.text))  # a person has seen to it
    elif record.unreadable:
        result.flag(record.unreadable)
        if is_gone:
            result.holds.append(record.unreadable)
    if group := result.group:
        who = f"{group.name} ({', '.join(group.members)})"
        text = f"In the group {who}, the upload of {group.uploader} counts for all."
        result.all_notes.append(Note(text))
    result.all_notes += record.notes
    if marks:
        result.exercises = _exercises(assignment, record, marks)
        _note_what_the_tests_found(result)
        _question_manual_marks(result, assignment)
        if marks.penalty:
            result.all_notes.append(Note(late_note(marks, record.time)))
        if doubt := doubt_about_the_time(course, marks, record):
            result.flag(doubt)
    _note_adjustments(result, snapshot)
    for doubt in group.doubts if group else ():
        result.flag(doubt)
    if history := snapshot.histories.get(student):
        for change in history.changes:
            result.all_notes.append(Note(f"{change.time}: the mark {change}."))
    return result


def _note_adjustments(result: Result, snapshot: Snapshot) -> None:
    """Add a note for each adjustment, and list the student for a whole mark that has lapsed."""
    # For the instructor. The feedback shows them beside the score, and not among its notes.
    result.all_notes += [Note(advice=str(adjustment)) for adjustment in result.adjustments]
    for row, adjustment in snapshot.adjustments.get(result.student, {}).items():
        if adjustment.is_whole_mark and result.is_readable:
            advice = (
                f"The {row} of {adjustment.points:g} was given while there was no readable upload."
                " Now there is one, which counts instead. Load that row again: with 0, or with"
                " the points to add."
            )
            result.flag(Note(advice=advice))


def _exercises(assignment: Assignment, record: Record, marks: Marks) -> dict[str, ExerciseResult]:
    """Add up the cells of each exercise."""
    exercises = {name: ExerciseResult(worth) for name, worth in assignment.max_scores.items()}
    for name, exercise in assignment.exercise_of.items():
        worth = points(assignment.tracked_cells[name]) or 0
        _add_cell(exercises[exercise], marks.grade_of(name), worth, record.run_of(name))
    return exercises


def _add_cell(exercise: ExerciseResult, grade: Grade, worth: float, run: CellRun) -> None:
    exercise.score = round(exercise.score + grade.score, 4)
    if grade.to_mark:
        exercise.to_mark = True
        exercise.message = "Still to be marked by a person."
    elif grade.manual is not None and grade.score < worth <= (grade.auto or 0):
        exercise.message = exercise.message or "The tests passed, but a person gave fewer points."
    elif min(grade.score, grade.auto or 0) < worth:  # also if a person has raised the mark
        # The hidden cell comes last and says most, so its words replace the visible check's.
        exercise.message = f"{run.reason}\n{run.advice}".strip() or exercise.message
        exercise.faulty_lines += run.faulty_lines
        for message in run.messages:
            exercise.mistakes += [new for new in message.mistakes if new not in exercise.mistakes]


def _note_what_the_tests_found(result: Result) -> None:
    """Add a note for each crash, and list the student for each doubt that no person has settled."""
    errors = []
    for run in result.record.runs:
        for message in run.messages:
            errors += message.errors
    result.all_notes += [Note(error) for error in dict.fromkeys(errors)]

    for cell in result.record.cells:
        if cell.run and result.marks.grade_of(cell.name).manual is None:
            for review in cell.run.reviews:
                result.flag(Note(advice=review))
            for doubt in cell.run.doubts:
                result.flag(doubt)


def _question_manual_marks(result: Result, assignment: Assignment) -> None:
    """List the student for a manual mark that is too high now, or was given for something else."""
    for name, cell in assignment.tracked_cells.items():
        grade, worth = result.marks.grade_of(name), points(cell) or 0
        if grade.manual is None:
            continue
        if grade.manual > worth:
            advice = (
                f"The manual mark for {name} is {grade.manual:g}, but the cell is now worth only"
                f" {worth:g}. Mark it again."
            )
            result.holds.append(Note(advice=advice))
            result.flag(Note(advice=advice))
        elif grade.flagged and (changed := _what_has_changed(assignment, result.record, name)):
            advice = (
                f"The manual mark for {name} was given before {changed} changed. It still counts:"
                " mark it again, to confirm or change it."
            )
            result.flag(Note(advice=advice))


def _what_has_changed(assignment: Assignment, record: Record, name: str) -> str:
    """Name what has changed since a cell was marked by hand, or return ''."""
    changed = []
    if name in record.marked_before_new_answer:
        # A rubric row has no answer cell of its own: its mark is for the whole notebook.
        answer = assignment.tracked_cells.get(assignment.exercise_of.get(name, ""))
        changed.append("the answer" if answer and role(answer) is Role.ANSWER else "the notebook")
    if name in record.marked_before_new_points:
        changed.append("the cell's points")
    return " and ".join(changed)

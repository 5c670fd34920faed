"""Reads filled-in marking sheets, and stores all of them or nothing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.comments import by_row, comment_cells
from ..gradebook.database import Table, opened
from ..gradebook.manual_marks import store_by_hand
from ..gradebook.results import Result
from ..support.errors import PegboardError
from ..support.tables import number, plain, read_columns
from ..uploads.student_ids import id_reader
from .sheets import COLUMNS, sheet_number, shown_today

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A|Err:\d+")


class FaultySheets(PegboardError):
    """Holds one message for each faulty line or file."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("Nothing was loaded. Correct what is named above, and load all again.")
        self.faults = faults


class _FaultyLine(Exception):
    """Says what is wrong with one line, and what to do."""


@dataclass
class Entered:
    """What the markers gave to one upload, by row."""

    points: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    given_in: dict[str, Path] = field(default_factory=dict)  # the file with the points
    replaced: dict[str, str] = field(default_factory=dict)  # the comments that were there before


class _Reader:
    """Checks the lines of all sheets, and gathers them in `entered`."""

    def __init__(self, course: Course, assignment: Assignment, results: Sequence[Result]) -> None:
        self._assignment = assignment
        self.results = {result.student: result for result in results}
        self._find_student = id_reader(self.results)
        with opened(course.gradebook, assignment.name) as gradebook:
            self._issued = gradebook.entries(Table.SHEET)
        self._rows = list(dict.fromkeys([*assignment.max_scores, *comment_cells(assignment)]))
        self.entered = defaultdict[str, Entered](Entered)  # by uploader

    def read_line(self, path: Path, student: str, row: str, points: str, comment: str) -> None:
        """Add one line's points and comment, or raise `_FaultyLine`."""
        result, row = self._result_of(student), self._row_named(row)
        self._refuse_if_changed(path, result, row)
        _refuse_if_mangled(comment)

        entered = self.entered[result.uploader]
        if points:
            value = self._points(points, row)
            first_value = entered.points.setdefault(row, value)
            first_path = entered.given_in.setdefault(row, path)
            if value != first_value:
                raise _FaultyLine(
                    f"it gives {value:g}, but {first_path} gives {first_value:g}. Keep one."
                )
        earlier = entered.comments.get(row, "")
        is_repeated = f"\n\n{comment}\n\n" in f"\n\n{earlier}\n\n"
        if comment and not is_repeated:
            entered.comments[row] = f"{earlier}\n\n{comment}".strip()

    def _result_of(self, text: str) -> Result:
        student = self._find_student(text)
        if not student:
            raise _FaultyLine("no graded student has this id. Give the one on the sheet's page.")
        if self.results[student].score is None:
            raise _FaultyLine("the upload cannot be read now. Delete this line.")
        return self.results[student]

    def _row_named(self, text: str) -> str:
        """Return the row that has this name, exactly or but for capitals and punctuation."""
        if text in self._rows:
            return text
        for row in self._rows:
            if plain(row) == plain(text):
                return row
        raise _FaultyLine(f"there is no such row. Use one of: {', '.join(self._rows)}.")

    def _points(self, text: str, row: str) -> float:
        worth = self._assignment.max_scores.get(row)
        if worth is None:
            raise _FaultyLine("this answer has no points of its own. Give it only a comment.")
        unsigned = text.removeprefix("-")
        value = number(f"0{unsigned}" if re.match(r"[.,]\d", unsigned) else unsigned)
        if value is None or re.search(r"\d\s+\d", text):
            raise _FaultyLine(f"the points {text!r} are no plain number. Give 0 to {worth:g}.")
        if value > worth or (value and text.startswith("-")):
            raise _FaultyLine(f"{text} points are out of range. Give 0 to {worth:g}.")
        return value

    def _refuse_if_changed(self, path: Path, result: Result, row: str) -> None:
        """Refuse a line if the answer, or the row's points, are no longer what its sheet showed.

        A file whose name has lost its number may be any of the sheets that had this student.
        """
        sheets = self._issued.get(result.student) or self._issued.get(result.uploader, {})
        own_number = sheet_number(path)
        if own_number in sheets:
            sheets = {own_number: sheets[own_number]}

        today, outdated = shown_today(self._assignment, result), []
        for sheet, shown in sheets.items():
            if shown["work"] != today["work"]:
                outdated.append(f"the answer has changed since sheet {sheet} was made.")
            elif shown["worth"].get(row) != today["worth"].get(row):
                outdated.append(f"the row's points have changed since sheet {sheet} was made.")
        if not outdated:
            return

        advice = "Delete this line, and mark it on a new sheet."
        if len(outdated) < len(sheets):
            latest = max(sheets, key=int)
            advice = f"If this is a later sheet, name the file for it: sheet-{latest}.csv."
        elif not result.is_uploader:
            advice = f"The upload of {result.uploader} counts for the group. {advice}"
        raise _FaultyLine(f"{outdated[0]} {advice}")


def _refuse_if_mangled(comment: str) -> None:
    """Refuse a comment that is a spreadsheet's error, or the decimals of points such as 3,5."""
    if _SPREADSHEET_ERROR.fullmatch(comment):
        raise _FaultyLine(f"a spreadsheet has made {comment} of the comment. Begin it with '.")
    if comment.isdigit():
        raise _FaultyLine(
            f"the comment is only the number {comment}. Put points in their own column, and"
            " write a decimal as 3.5."
        )


def load_sheets(
    course: Course, assignment: Assignment, results: Sequence[Result], paths: Sequence[Path]
) -> dict[str, Entered]:
    """Store the points and comments as nbgrader's manual marks, and return them by student."""
    reader, faults = _Reader(course, assignment, results), []
    other_assignments = set(course.assignment_names()) - {assignment.name}
    for path in paths:
        sheet_of = path.name.partition("-sheet-")[0]
        if sheet_of in other_assignments:
            faults.append(f"{path} is a sheet of {sheet_of}. Leave it out.")
        else:
            faults += _read_sheet(reader, path)
    if faults:
        raise FaultySheets(faults)
    if not reader.entered:
        raise PegboardError(
            f"{paths[0]} has no points and no comment. Save the filled-in sheet, and load that."
        )

    with opened(course.gradebook, assignment.name) as gradebook:
        for student, entered in reader.entered.items():
            marks = reader.results[student].marks
            for row, earlier in by_row(assignment, marks.comments).items():
                if row in entered.comments and earlier not in entered.comments[row]:
                    entered.replaced[row] = earlier
            store_by_hand(gradebook, assignment, marks, entered.points, entered.comments)
    return reader.entered


def _read_sheet(reader: _Reader, path: Path) -> list[str]:
    """Give a file's lines to the reader, and return what is wrong with them."""
    try:
        lines = read_columns(path, *COLUMNS)
    except PegboardError as error:
        return [str(error)]
    faults = []
    for student, row, points, comment in lines:
        try:
            if points or comment:
                reader.read_line(path, student, row, points, comment)
        except _FaultyLine as fault:
            faults.append(f"{path}, student {student[:70]!r}, row {row[:70]!r}: {fault}")
    return faults

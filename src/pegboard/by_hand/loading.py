"""Reads filled-in marking sheets, and stores all of them or nothing."""

from __future__ import annotations

import re
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.adjustments import ADJUSTMENT, EVERYONE
from ..gradebook.comments import comment_cells
from ..gradebook.database import Table, opened
from ..gradebook.results import Result
from ..gradebook.snapshot import read_snapshot
from ..gradebook.students import all_students, left_out_students
from ..support.errors import PegboardError
from ..support.tables import number, plain, read_columns
from ..uploads.student_ids import id_reader
from .sheets import COLUMNS, QUIZ_COMMENT, sheet_number, shown_today
from .storing import Entered, store_adjustments, store_rows

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A|Err:\d+")
_MINUS_SIGNS = ("-", "\N{MINUS SIGN}", "\N{EN DASH}")
_BELOW_A_TABLE = ("total", "sum", "mean", "average")
_CLEAR = "clear"  # in place of points, it takes a mark back


class FaultySheets(PegboardError):
    """Holds one message for each faulty line or file."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("Nothing was loaded. Correct what is named above, and load all again.")
        self.faults = faults


class _FaultyLine(Exception):
    """Says what is wrong with one line, and what to do."""


@dataclass
class Loaded:
    """What one load has stored."""

    students: set[str]
    marks: int
    comments: int
    remarks: list[str]  # for the instructor, such as what was replaced


class _Reader:
    """Checks the lines of all sheets, and gathers them in `entered` and `adjusted`."""

    def __init__(self, course: Course, assignment: Assignment, results: Sequence[Result]) -> None:
        self._assignment = assignment
        self.results = {result.student: result for result in results}
        self._find_graded = id_reader(self.results)
        with opened(course.gradebook, assignment.name) as gradebook:
            self._issued = gradebook.entries(Table.SHEET)
            in_the_course = set(all_students(gradebook))
        self._find_student = id_reader({*self.results, *in_the_course})
        self._left_out = left_out_students(course)
        self._rows = list(dict.fromkeys([*assignment.max_scores, *comment_cells(assignment)]))
        self.entered = defaultdict[str, Entered](Entered)  # by uploader, or for `EVERYONE`
        self.adjusted = defaultdict[str, Entered](Entered)  # by student, or for `EVERYONE`

    def read_line(self, path: Path, student: str, row: str, points: str, comment: str) -> None:
        """Add one line's points and comment, or raise `_FaultyLine`."""
        student, row = self._student_named(student), self._row_named(row)
        _refuse_if_mangled(comment)
        if row in self._rows:
            entered = self.entered[self._uploader_to_mark(path, student, row)]
        else:
            entered = self.adjusted[student]

        if points:
            value = self._points(points, row)
            first_value = entered.points.setdefault(row, value)
            first_path = entered.given_in.setdefault(row, path)
            if value != first_value:
                first = _CLEAR if first_value is None else f"{first_value:g}"
                advice = "Keep one."
                if row not in self._rows:
                    advice = f"Keep one, or name the other's row, such as `{ADJUSTMENT} bonus`."
                raise _FaultyLine(f"it gives {points}, but {first_path} gives {first}. {advice}")
        earlier = entered.comments.get(row, "")
        is_repeated = f"\n\n{comment}\n\n" in f"\n\n{earlier}\n\n"
        if comment and not is_repeated:
            entered.comments[row] = f"{earlier}\n\n{comment}".strip()

    def _student_named(self, text: str) -> str:
        if text == EVERYONE:
            return EVERYONE
        student = self._find_student(text) or self._find_graded(text)
        if not student:
            raise _FaultyLine(
                "no graded student has this id. Give the one on the sheet's page. Enter a student"
                " who has handed nothing in with `pegboard roster` first."
            )
        if student in self._left_out:
            raise _FaultyLine(f"{student} is {self._left_out[student]}. Delete this line.")
        return student

    def _uploader_to_mark(self, path: Path, student: str, row: str) -> str:
        """Return the student whose upload a line marks, if it can be marked."""
        if student == EVERYONE:
            return EVERYONE
        result = self.results.get(student)
        if not (result and result.is_readable):
            cause = "the upload cannot be read now" if result else "this student has no upload"
            raise _FaultyLine(
                f"{cause}. Delete this line, or give the whole mark in the row {ADJUSTMENT}."
            )
        self._refuse_if_changed(path, result, row)
        return result.uploader

    def _row_named(self, text: str) -> str:
        """Return the row that has this name, exactly or but for capitals and punctuation."""
        if text in self._rows:
            return text
        text = unicodedata.normalize("NFKC", text)
        for row in self._rows:
            if plain(row) == plain(text):
                return row
        if plain(text).partition(" ")[0] == ADJUSTMENT:
            return plain(text)
        rows = ", ".join([*self._rows, ADJUSTMENT])
        raise _FaultyLine(f"there is no such row. Use one of: {rows}.")

    def _points(self, text: str, row: str) -> float | None:
        """Return the points that a line gives to a row, or None if it takes them back."""
        if row not in self._rows:
            lowest, highest = -self._assignment.max_score, self._assignment.max_score
        elif row in self._assignment.max_scores:
            lowest, highest = 0.0, self._assignment.max_scores[row]
        else:
            raise _FaultyLine("this answer has no points of its own. Give it only a comment.")
        if text.casefold() == _CLEAR:
            return None
        value, advice = _signed_number(text), f"Give {lowest:g} to {highest:g}."
        if value is None:
            raise _FaultyLine(f"the points {text!r} are no plain number. {advice}")
        if not lowest <= value <= highest:
            raise _FaultyLine(f"{text} points are out of range. {advice}")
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


def _signed_number(text: str) -> float | None:
    """Parse `2`, `+2`, `-1,5` or `-.5`. Return None for anything else."""
    is_negative = text.startswith(_MINUS_SIGNS)
    unsigned = text[1:].strip() if is_negative or text.startswith("+") else text
    if unsigned.startswith("+") or re.search(r"\d\s+\d", unsigned):
        return None
    value = number(f"0{unsigned}" if re.match(r"[.,]\d", unsigned) else unsigned)
    return -value if value and is_negative else value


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
) -> Loaded:
    """Store the points and comments: as nbgrader's manual marks, or as adjustments."""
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
    if not (reader.entered or reader.adjusted):
        raise PegboardError(
            f"{paths[0]} has no points and no comment. Save the filled-in sheet, and load that."
        )

    with opened(course.gradebook, assignment.name) as gradebook:
        remarks = store_rows(gradebook, assignment, reader.entered)
        remarks += store_adjustments(gradebook, reader.results, reader.adjusted)

    # A student with no upload has a result only while an adjustment gives them one.
    for student in sorted(reader.results.keys() - read_snapshot(course, assignment.name).students):
        shutil.rmtree(course.student_folder("feedback", student, assignment.name), True)
        remarks.append(f"{student} has no mark any more.")

    everything = [*reader.entered.values(), *reader.adjusted.values()]
    return Loaded(
        students={*reader.entered, *reader.adjusted},
        marks=sum(len(entered.points) for entered in everything),
        comments=sum(len(entered.comments) for entered in everything),
        remarks=remarks,
    )


def _read_sheet(reader: _Reader, path: Path) -> list[str]:
    """Give a file's lines to the reader, and return what is wrong with them."""
    try:
        lines = read_columns(path, *COLUMNS)
    except PegboardError as error:
        return [str(error)]
    faults = []
    for student, row, points, comment in lines:
        try:
            is_a_total = not row and plain(student) in _BELOW_A_TABLE
            if not is_a_total and (points or comment not in ("", QUIZ_COMMENT)):
                reader.read_line(path, student, row, points, comment)
        except _FaultyLine as fault:
            faults.append(f"{path}, student {student[:70]!r}, row {row[:70]!r}: {fault}")
    return faults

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
from ..gradebook.database import opened
from ..gradebook.manual_marks import store_by_hand
from ..grading.stored import Stored, stored_results
from ..support.errors import PegboardError
from ..support.tables import number, plain, read_columns
from ..uploads.student_ids import id_reader
from .sheets import COLUMNS, sheet_number, shown_of

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A|Err:\d+")


class FaultySheets(PegboardError):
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
    given_in: dict[str, Path] = field(default_factory=dict)
    replaced: dict[str, str] = field(default_factory=dict)  # the comments that were there before


class _Reader:
    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._assignment = assignment
        self.stored = {each.student: each for each in stored_results(course, assignment.name)}
        self._find = id_reader(self.stored)
        with opened(course.gradebook, assignment.name) as gradebook:
            self._issued = gradebook.records("sheet")
        names = dict.fromkeys([*assignment.max_scores, *comment_cells(assignment)])
        self._rows = {plain(name): name for name in names} | {name: name for name in names}
        self.entered = defaultdict[str, Entered](Entered)

    def take(self, path: Path, student: str, row: str, points: str, comment: str) -> None:
        named, stored = self._upload_of(student)
        if not (name := self._rows.get(row) or self._rows.get(plain(row))):
            choice = ", ".join(dict.fromkeys(self._rows.values()))
            raise _FaultyLine(f"there is no such row. Use one of: {choice}.")
        self._refuse_if_changed(path, named, stored, name)
        if _SPREADSHEET_ERROR.fullmatch(comment):
            raise _FaultyLine(f"a spreadsheet has made {comment} of the comment. Begin it with '.")
        if comment.isdigit():
            raise _FaultyLine(
                f"the comment is only the number {comment}. Put points in their own column, and"
                " write a decimal as 3.5."
            )
        entered = self.entered[stored.student]
        if points:
            value, first = self._points(points, name), entered.given_in.setdefault(name, path)
            if entered.points.setdefault(name, value) != value:
                raise _FaultyLine(
                    f"it gives {value:g}, but {first} gives {entered.points[name]:g}. Keep one."
                )
        earlier = entered.comments.get(name, "")
        if comment and f"\n\n{comment}\n\n" not in f"\n\n{earlier}\n\n":
            entered.comments[name] = f"{earlier}\n\n{comment}".strip()

    def _upload_of(self, student: str) -> tuple[str, Stored]:
        """Return the student's id, and the upload that counts for them."""
        if not (found := self._find(student)):
            raise _FaultyLine("no graded student has this id. Give the one on the sheet's page.")
        stored = self.stored[self.stored[found].uploader]
        if stored.marks is None:
            raise _FaultyLine("the upload cannot be read now. Delete this line.")
        return found, stored

    def _points(self, text: str, name: str) -> float:
        worth = self._assignment.max_scores.get(name)
        value = number(re.sub(r"^(?=[.,]\d)", "0", text.removeprefix("-")))
        if worth is None:
            raise _FaultyLine("this answer has no points of its own. Give it only a comment.")
        if value is None or re.search(r"\d\s+\d", text):
            raise _FaultyLine(f"the points {text!r} are no plain number. Give 0 to {worth:g}.")
        if value > worth or (value and text.startswith("-")):
            raise _FaultyLine(f"{text} points are out of range. Give 0 to {worth:g}.")
        return value

    def _refuse_if_changed(self, path: Path, named: str, stored: Stored, name: str) -> None:
        """A file that has lost its sheet's number may be any sheet that had this student."""
        sheets = self._issued.get(named) or self._issued.get(stored.student, {})
        if (own := sheet_number(path)) in sheets:
            sheets = {own: sheets[own]}
        today = shown_of(self._assignment, stored)
        changed = {
            key: "the answer has" if then["work"] != today["work"] else "the row's points have"
            for key, then in sheets.items()
            if (then["work"], then["worth"].get(name)) != (today["work"], today["worth"].get(name))
        }
        for key, what in changed.items():
            advice = "Delete this line, and mark it on a new sheet."
            if named != stored.student:
                advice = f"The upload of {stored.student} counts for the group. {advice}"
            if len(changed) < len(sheets):
                latest = max(sheets, key=int)
                advice = f"If this is a later sheet, name the file for it: sheet-{latest}.csv."
            raise _FaultyLine(f"{what} changed since sheet {key} was made. {advice}")


def load_sheets(
    course: Course, assignment: Assignment, paths: Sequence[Path]
) -> dict[str, Entered]:
    """Store the points and comments as nbgrader's manual marks, and return them by student."""
    reader, faults = _Reader(course, assignment), []
    others = set(course.assignment_names()) - {assignment.name}
    for path in paths:
        if (other := path.name.partition("-sheet-")[0]) in others:
            faults.append(f"{path} is a sheet of {other}. Leave it out.")
            continue
        try:
            lines = read_columns(path, *COLUMNS)
        except PegboardError as error:
            faults.append(str(error))
            continue
        for student, row, points, comment in lines:
            try:
                if points or comment:
                    reader.take(path, student, row, points, comment)
            except _FaultyLine as fault:
                faults.append(f"{path}, student {student[:70]!r}, row {row[:70]!r}: {fault}")
    if faults:
        raise FaultySheets(faults)
    if not reader.entered:
        raise PegboardError(
            f"{paths[0]} has no points and no comment. Save the filled-in sheet, and load that."
        )
    with opened(course.gradebook, assignment.name) as gradebook:
        for student, entered in reader.entered.items():
            marks = reader.stored[student].marks
            assert marks
            entered.replaced = {
                row: text
                for row, text in by_row(assignment, marks.comments).items()
                if text not in entered.comments.get(row, text)
            }
            store_by_hand(gradebook, assignment, marks, entered.points, entered.comments)
    return reader.entered

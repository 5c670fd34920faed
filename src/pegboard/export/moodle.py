"""Reads the layout of Moodle's grading worksheet, whose headings follow the site's language."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from ..support.tables import Row, Sheet, number, plain, read_sheet
from ..uploads.lms_names import MOODLE
from .fill import Gradesheet

_KIND = "a Moodle grading worksheet (Download grading worksheet)"
_IDENTIFIER = re.compile(r"\s*[^\W\d_][^\d@]*?(\d+)\s*")  # "Participant 12", in any language
_TIME_OR_DASH = re.compile(r"-|.*(\d:\d\d|20\d\d).*")


def _is_header(row: Row, below: Row) -> bool:
    """Tell whether a row is the header. In any language, a participant follows it."""
    if "identifier" in map(plain, row):
        return True
    named = all(cell.strip() for cell in row[:5]) and not _IDENTIFIER.fullmatch(row[0])
    return named and len(row) > 4 and bool(below and _IDENTIFIER.fullmatch(below[0]))


def read_template(path: Path, column: str | None) -> Gradesheet:
    """Read a grading worksheet. `column` is the heading given with --column, if any."""
    sheet = read_sheet(path, _KIND, _is_header)
    id_column = sheet.column("Identifier") or 0
    students = []
    for row in sheet.rows:
        if match := _IDENTIFIER.fullmatch(row[id_column]):
            students.append((match[1], row))
    if not students:
        raise sheet.fault(
            "lists no participant. Clear the filters in Moodle, and download it again."
        )
    rows = [row for _, row in students]
    mark_column = sheet.column(column or "Grade")
    if mark_column is None:
        mark_column = _before_the_maximum(sheet, rows, column)
    max_column = sheet.column("Maximum Grade") or min(mark_column + 1, len(sheet.header) - 1)
    maximum = _constant(rows, max_column) and sheet.maximum(rows[0][max_column])
    if not maximum or max_column == mark_column:
        raise sheet.fault(
            "does not give the same number as Maximum Grade in every row. Download the worksheet"
            " again, with the assignment's grade type set to Point in Moodle."
        )
    emails = [index for index, cell in enumerate(rows[0][:mark_column]) if "@" in cell]
    name_column = sheet.column("Full name") or id_column + 1
    # In another language, any column before the grade may be the one that names the groups.
    unknown = [] if sheet.column("Grade") else range(name_column + 1, mark_column)
    locked, cautions = _locks(sheet, students, max_column)
    # A spreadsheet that writes semicolons has also turned an English site's points into commas.
    is_resaved = sheet.delimiter == ";" and sheet.column("Grade")
    return Gradesheet(
        lms=MOODLE,
        sheet=sheet,
        students=students,
        name_columns=[name_column],
        other_id_columns=[*sheet.columns("ID number", "Username"), *emails],
        mark_column=mark_column,
        maximum=maximum,
        decimal_comma="," in rows[0][max_column] and not is_resaved,
        delimiter=",",  # older versions of Moodle read no other
        kept_columns=_without_feedback(sheet, rows, max_column),
        group_columns=sheet.columns("Group") or list(unknown),
        has_teams=sheet.column("Group") is not None,
        is_capped=True,
        locked=locked,
        cautions=cautions,
    )


def _locks(
    sheet: Sheet, students: list[tuple[str, Row]], max_column: int
) -> tuple[set[str], dict[str, str]]:
    """Return the ids whose grade cannot be changed, and a remark on each doubtful one."""
    column = sheet.column("Grade can be changed")
    if column is None and not sheet.column("Grade"):  # translated: it stands before the times
        times = _time_columns(sheet, [row for _, row in students], max_column)
        if times and times[0] - 1 > max_column:
            column = times[0] - 1
    if column is None:
        return set(), {}
    answers = {key: row[column].strip() for key, row in students}
    # "No" begins with an N in most languages that have Latin letters, and "yes" does not.
    locked = {key for key, answer in answers.items() if answer.lower().startswith("n")}
    counts = Counter(answers.values()).most_common()
    if locked or len(counts) == 1:
        return locked, {}
    usual = counts[0][0]
    remark = (
        f"Moodle skips a grade that cannot be changed. Under {sheet.header[column]!r}, most"
        f" students have {usual!r}, but not these"
    )
    return set(), {key: remark for key, answer in answers.items() if answer != usual}


def _time_columns(sheet: Sheet, rows: list[Row], max_column: int) -> list[int]:
    """Return the columns after the maximum that hold a time, or a dash, in every row."""
    columns = []
    for index in range(max_column + 1, len(sheet.header)):
        if all(_TIME_OR_DASH.fullmatch(row[index].strip()) for row in rows):
            columns.append(index)
    return columns


def _without_feedback(sheet: Sheet, rows: list[Row], max_column: int) -> list[int]:
    """Return all columns but the feedback comments, which would overwrite any made since.

    In a translated worksheet, those are the columns after the last that holds a time.
    """
    everything = range(len(sheet.header))
    if comments := sheet.columns("Feedback comments"):
        return [index for index in everything if index not in comments]
    times = _time_columns(sheet, rows, max_column)
    is_translated = not sheet.column("Grade")
    if is_translated and len(times) > 1:
        return list(range(times[-1] + 1))
    return list(everything)


def _constant(rows: list[Row], column: int) -> float | None:
    """Return the number that a column has in every row, or None if it has no such number."""
    values = {number(row[column]) for row in rows}
    return values.pop() if len(values) == 1 else None


def _before_the_maximum(sheet: Sheet, rows: list[Row], wanted: str | None) -> int:
    """Find the grade column by its place: just before the maximum, which every row shares."""
    fits = []
    for index in range(2, len(sheet.header)):
        cells_before = [row[index - 1].strip() for row in rows]
        are_grades = all(cell in ("", "-") or number(cell) is not None for cell in cells_before)
        if are_grades and _constant(rows, index):
            fits.append(index - 1)
    if wanted or not fits:
        choices = ", ".join(map(repr, sheet.header))
        raise sheet.fault(
            f"has no column {wanted or 'Grade'!r}. Give --column with one of: {choices}."
        )
    return fits[-1]

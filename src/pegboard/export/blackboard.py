"""Reads the layout of Blackboard Learn's Grade Center download."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..support.tables import Row, plain, read_sheet
from ..uploads.lms_names import BLACKBOARD
from .columns import assignment_column
from .fill import Gradesheet

_KIND = "a Blackboard gradebook with its column ids (Work Offline > Download)"
# `Title [Total Pts: 100 Score] |123`. A calculated column has `up to` before its number.
_ASSIGNMENT = re.compile(
    r"(.*)\[[^\[:]*:\s*(?P<points>\d(?:[\d.,\s]*\d)?)\s*(?P<shown_as>[^\]]*)\]\s*\|\s*\d+\s*",
    re.DOTALL,
)
_NOT_POINTS = ("percentage", "letter", "text", "complete incomplete")
_USUAL_PLACES = {"Last Name": 0, "First Name": 1, "Username": 2}  # in any language


def _is_header(row: Row, _below: Row) -> bool:
    return any(map(_ASSIGNMENT.fullmatch, row))


def read_template(
    path: Path, name: str, titles: Mapping[str, str], column: str | None
) -> Gradesheet:
    """Read a Grade Center download, and find the column for the assignment `name`.

    `titles` maps each assignment of the course to its title. `column` is the heading that the
    instructor chose with --column, if any.
    """
    sheet = read_sheet(path, _KIND, _is_header)
    mark_column = assignment_column(sheet, _ASSIGNMENT, name, titles, column)
    heading = _ASSIGNMENT.fullmatch(sheet.header[mark_column])
    assert heading
    maximum = sheet.maximum(heading["points"])
    if not maximum or plain(heading["shown_as"]) in _NOT_POINTS:
        raise sheet.fault(
            f"does not take points in {heading[0]!r}. In Blackboard, give that column its points"
            " and the primary display Score, and download it again."
        )
    if sheet.column("Username") is None and sheet.columns(*_USUAL_PLACES):
        raise sheet.fault("has no column Username. Use Blackboard's download as it came.")
    *names, id_column = sheet.columns(*_USUAL_PLACES) or _USUAL_PLACES.values()
    logins = [id_column, *sheet.columns("Student ID")]
    students = [(row[id_column].strip(), row) for row in sheet.rows if row[id_column].strip()]
    has_commas = any(re.fullmatch(r"\d+,\d\d", row[mark_column]) for row in sheet.rows)
    return Gradesheet(
        lms=BLACKBOARD,
        sheet=sheet,
        students=students,
        name_columns=names,
        other_id_columns=logins,
        mark_column=mark_column,
        maximum=maximum,
        # With semicolons, a spreadsheet has saved the file, and the commas are its doing.
        decimal_comma=has_commas and sheet.delimiter != ";",
        delimiter=",",
        kept_columns=sorted({*names, *logins, mark_column}),
    )

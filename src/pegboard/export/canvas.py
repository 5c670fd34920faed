"""Reads the layout of Canvas's gradebook export."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..support.tables import Row, Sheet, number, plain, read_sheet
from ..uploads.lms_names import CANVAS
from .columns import assignment_column
from .fill import Gradesheet

_KIND = "a Canvas gradebook export (Grades > Export)"
_ASSIGNMENT = re.compile(r"(.*)[(\uff08]\s*\d+\s*[)\uff09]\s*", re.DOTALL)
_IDENTITY = ("Student", "LastName", "FirstName", "ID", "Root Account", "Section")
_OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")


def _is_header(row: Row, _below: Row) -> bool:
    names = set(map(plain, row))
    return "id" in names and bool(names & {"student", "lastname"})


def read_template(
    path: Path, name: str, titles: Mapping[str, str], column: str | None
) -> Gradesheet:
    """Read a gradebook export, and find the column for the assignment `name`.

    `titles` maps each assignment of the course to its title. `column` is the heading that the
    instructor chose with --column, if any.
    """
    sheet = read_sheet(path, _KIND, _is_header)
    id_column = sheet.column("ID")
    mark_column = assignment_column(sheet, _ASSIGNMENT, name, titles, column)
    assert id_column is not None
    possible = next((row for row in sheet.rows if "points possible" in map(plain, row)), None)
    if possible is None:
        raise sheet.fault("has no row named Points Possible. Use Canvas's export as it came.")
    if not (maximum := sheet.maximum(possible[mark_column])):
        raise sheet.fault(
            f"gives no Points Possible for {sheet.header[mark_column]!r}. Set the assignment's"
            " points in Canvas, and export the gradebook again."
        )
    students = []
    for row in sheet.rows:
        if re.search(r"\d", row[id_column]):
            students.append((_id(sheet, row[id_column]), row))
    numbers = "".join(cell for cell in possible if number(cell) is not None)
    return Gradesheet(
        lms=CANVAS,
        sheet=sheet,
        students=students,
        name_columns=sheet.columns("Student", "FirstName", "LastName"),
        other_id_columns=sheet.columns(*_OTHER_IDS),
        mark_column=mark_column,
        maximum=maximum,
        decimal_comma=sheet.delimiter == ";" and "." not in numbers,
        delimiter=";" if sheet.delimiter == ";" else ",",
        kept_columns=sorted([*sheet.columns(*_IDENTITY, *_OTHER_IDS), mark_column]),
        kept_rows=[possible],
    )


def _id(sheet: Sheet, text: str) -> str:
    """Return a Canvas user id without a spreadsheet's formatting: `1,234.00` becomes `1234`."""
    if re.search(r"\dE\+?\d", text, re.IGNORECASE):
        raise sheet.fault(
            f"has the id {text}, which a spreadsheet has rounded. Use Canvas's export as it came."
        )
    return re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", text.strip())).lstrip("0")

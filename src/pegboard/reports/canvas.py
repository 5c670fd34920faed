"""The layout of Canvas's gradebook export."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..intake.owners import CANVAS
from .lms import Gradesheet
from .sheets import Row, Sheet, number, plain, read_sheet

_KIND = "a Canvas gradebook export (Grades > Export)"
_ASSIGNMENT = re.compile(r"(.*)[(\uff08]\s*\d+\s*[)\uff09]\s*", re.DOTALL)
_OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")


def _is_header(row: Row, _below: Row) -> bool:
    names = set(map(plain, row))
    return "id" in names and bool(names & {"student", "lastname"})


def read_template(
    path: Path, name: str, titles: Mapping[str, str], column: str | None
) -> Gradesheet:
    """`titles` holds the title of each assignment of the course, to tell their columns apart."""
    sheet = read_sheet(path, _KIND, _is_header)
    id_column, mark_column = sheet.column("ID"), _mark_column(sheet, name, titles, column)
    assert id_column is not None
    possible = next((row for row in sheet.rows if "points possible" in map(plain, row)), None)
    if possible is None:
        raise sheet.fault("has no row named Points Possible. Use Canvas's export as it came.")
    if not (maximum := number(possible[mark_column])):
        raise sheet.fault(
            f"gives no Points Possible for {sheet.header[mark_column]!r}. Set the assignment's"
            " points in Canvas, and export the gradebook again."
        )
    students = [
        (_id(sheet, row[id_column]), row) for row in sheet.rows if re.search(r"\d", row[id_column])
    ]
    numbers = "".join(cell for cell in possible if number(cell) is not None)
    return Gradesheet(
        CANVAS,
        sheet,
        students,
        _columns(sheet, ("Student", "FirstName", "LastName")),
        _columns(sheet, _OTHER_IDS),
        mark_column,
        maximum,
        decimal_comma=sheet.delimiter == ";" and "." not in numbers,
        delimiter=";" if sheet.delimiter == ";" else ",",
        applies_lateness=True,
    )


def _columns(sheet: Sheet, names: tuple[str, ...]) -> list[int]:
    return [index for index in map(sheet.column, names) if index is not None]


def _id(sheet: Sheet, text: str) -> str:
    if re.search(r"\dE\+?\d", text, re.IGNORECASE):
        raise sheet.fault(
            f"has the id {text}, which a spreadsheet has rounded. Use Canvas's export as it came."
        )
    return re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", text.strip())).lstrip("0")


def _mark_column(sheet: Sheet, name: str, titles: Mapping[str, str], wanted: str | None) -> int:
    found = (_ASSIGNMENT.fullmatch(heading) for heading in sheet.header)
    columns = {index: plain(match[1]) for index, match in enumerate(found) if match}
    if wanted:
        fits = [i for i in columns if plain(wanted) in (columns[i], plain(sheet.header[i]))]
    else:
        meant = {index: _assignment_in(heading, titles) for index, heading in columns.items()}
        fits = [index for index in columns if columns[index] in (plain(name), plain(titles[name]))]
        fits = fits or [index for index in columns if meant[index] == name]
        fits = fits or [index for index in columns if len(columns) == 1 and not meant[index]]
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(repr(sheet.header[index]) for index in fits or columns)
    if not choices:
        raise sheet.fault("has no assignment column. Publish the assignment, and export again.")
    problem = "several columns" if fits else "no column"
    raise sheet.fault(f"has {problem} for {wanted or name}. Give --column with one of: {choices}.")


def _assignment_in(heading: str, titles: Mapping[str, str]) -> str | None:
    """Return the assignment that a heading names most fully: `Mastermind Arena` names two."""
    words = set(heading.split())
    fits = [
        (len(label), name)
        for name, title in titles.items()
        for label in (set(plain(name).split()), set(plain(title).split()))
        if label <= words
    ]
    return max(fits)[1] if fits else None

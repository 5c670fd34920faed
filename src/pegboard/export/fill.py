"""Fills one column of the instructor's own LMS export."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..gradebook.results import Result
from ..support.tables import Row, number
from .matching import NO_STUDENT, Roster, match

_LATE = "Marks with your late penalty in them. Keep the LMS from taking off its own as well"
_LOCKED = (
    "Not exported, since Moodle says that the grade cannot be changed. Unlock it or clear its"
    " override in Moodle's gradebook, and download the worksheet again"
)


@dataclass
class Gradesheet(Roster):
    """The LMS's export, with where the marks go and how they must be written."""

    mark_column: int
    maximum: float
    decimal_comma: bool
    delimiter: str
    # An LMS imports every cell, so any cell that is not ours could undo a later change there.
    kept_columns: list[int]
    kept_rows: list[Row] = field(default_factory=list)  # those that stand above the students
    is_capped: bool = False  # the LMS skips a mark above the maximum
    locked: set[str] = field(default_factory=set)  # the ids whose mark the LMS will not change
    cautions: dict[str, str] = field(default_factory=dict)  # by id: a remark on a written mark


@dataclass
class Filled:
    """The file to upload to the LMS, and what the instructor should know about it."""

    content: bytes = b""
    written: dict[str, Result] = field(default_factory=dict)  # by the LMS's id
    teams: set[str] = field(default_factory=set)  # the submissions that are a team's
    # Each remark, with the students whom it concerns.
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    has_a_match: bool = False  # at least one submission fits a student in the file


def fill(template: Gradesheet, results: Sequence[Result]) -> Filled:
    """Return the file for the LMS, with only the rows that get a mark."""
    filled = Filled()
    rows = list(template.kept_rows)
    claims, filled.teams = match(template, results, filled.remarks)
    filled.has_a_match = len(filled.remarks.get(NO_STUDENT, ())) < len(results)
    for key, row in template.students:
        who = f"{template.name_in(row)} ({key})".strip()
        if row[template.mark_column].strip().upper() in ("EX", "N/A"):
            filled.remarks["Excused or not assigned, and left alone"].append(who)
        elif key not in claims:
            filled.remarks["Students without a submission, left as they were"].append(who)
        elif key in template.locked:
            filled.remarks[_LOCKED].append(who)
        elif len(claims[key]) > 1:
            uploads = ", ".join(result.student for result in claims[key])
            filled.remarks["Several submissions fit one student, so none was written"].append(
                f"{who}: {uploads}"
            )
        else:
            (result,) = claims[key]
            filled.written[key] = result
            if result.score is None:
                filled.remarks["Unreadable uploads, left as they were"].append(who)
                continue
            if result.lateness:
                filled.remarks[_LATE].append(f"{who}: {result.lateness}")
            mark = round(result.score * template.maximum / (result.max_score or 1), 2)
            _write_mark(template, row, mark, who, filled.remarks)
            rows.append(row)
            if key in template.cautions:
                filled.remarks[template.cautions[key]].append(who)
    filled.content = template.sheet.to_bytes(rows, template.kept_columns, template.delimiter)
    return filled


def _write_mark(
    template: Gradesheet, row: Row, mark: float, who: str, remarks: dict[str, list[str]]
) -> None:
    """Put a mark into a student's row. Add a remark if it is lowered, or replaces another."""
    if template.is_capped and mark > template.maximum:
        remarks["Marks above the maximum, lowered to it"].append(f"{who}: {mark:g}")
        mark = template.maximum
    text = f"{mark:.2f}"
    old = number(row[template.mark_column])
    if old not in (None, mark):
        remarks["Marks that replace others"].append(f"{who}: {old:g} becomes {text}")
    row[template.mark_column] = text.replace(".", ",") if template.decimal_comma else text

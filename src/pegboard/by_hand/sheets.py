"""Writes a page to read and a CSV file to fill in, for each marker.

The gradebook keeps what each sheet showed, so that loading.py can refuse a mark for older work.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TypedDict

from markupsafe import Markup

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..course.folder import Course
from ..gradebook.database import Table, opened
from ..gradebook.results import Result
from ..release.points import rubric_of
from ..reports.pages import render
from ..reports.parts import parts_of
from ..reports.work import work_in
from ..support.errors import nothing_graded
from ..support.files import write_whole
from ..support.tables import as_csv
from ..support.workers import in_order

COLUMNS = ("student", "row", "points", "comment")
QUIZ_COMMENT = "Paper quiz."  # the quiz's sheet comes with this in every line


class Shown(TypedDict):
    """What a sheet showed of one upload. A mark from that sheet holds while this is the same."""

    work: str | None  # the hash of all that the student wrote
    worth: dict[str, float]  # the points of each row


def shown_today(assignment: Assignment, result: Result) -> Shown:
    return Shown(work=result.record.work_hash, worth=assignment.max_scores)


def sheet_number(path: Path) -> str | None:
    """Return the number in a file name such as `loops-sheet-3.csv`."""
    match = re.search(r"sheet[-_ ](\d+)", path.name, re.IGNORECASE)
    return match[1] if match else None


def write_sheets(
    course: Course,
    assignment: Assignment,
    results: list[Result],
    quizzes: Mapping[str, Markup],
    folder: Path,
    markers: int,
    jobs: int,
) -> list[tuple[Path, int]]:
    """Return each page, with its number of uploads to mark. No earlier sheet is overwritten.

    `quizzes` has the questions to show beside each upload, by uploader.
    """
    uploads = [result for result in results if result.is_uploader and result.is_readable]
    if not uploads:
        raise nothing_graded(assignment.name)
    uploads.sort(key=_is_marked)  # so that what is left to do is shared out evenly
    section_of = partial(_section, course, assignment, rubric_of(assignment), quizzes)
    sections = in_order(section_of, uploads, jobs)

    pages = []
    with opened(course.gradebook, assignment.name) as gradebook:
        issued = defaultdict(dict, gradebook.entries(Table.SHEET))  # by student, then by sheet
        first_number = _last_number(folder, assignment.name, issued) + 1
        for marker in range(min(markers, len(uploads))):
            number, share = str(first_number + marker), slice(marker, None, markers)
            page = folder / f"{assignment.name}-sheet-{number}.html"
            to_mark = _write_sheet(assignment, page, number, uploads[share], sections[share])
            pages.append((page, to_mark))
            for result in uploads[share]:
                issued[result.student][number] = shown_today(assignment, result)
                gradebook.put(Table.SHEET, result.student, issued[result.student])
    return pages


def _last_number(folder: Path, name: str, issued: Mapping[str, Mapping[str, object]]) -> int:
    """Return the highest number that a sheet has had, in this folder or in the gradebook."""
    numbers = [sheet_number(path) for path in folder.glob(f"{name}-sheet-*")]
    for sheets in issued.values():
        numbers += sheets.keys()
    return max((int(number) for number in numbers if number), default=0)


def _write_sheet(
    assignment: Assignment, page: Path, number: str, uploads: list[Result], sections: list[Markup]
) -> int:
    """Write one marker's two files, and return how many uploads they have to mark."""
    if rows := _manual_rows(assignment):
        to_mark = sum(not _is_marked(result) for result in uploads)
    else:  # the tests mark every row, so a marker can only be asked to review them all
        rows, to_mark = list(assignment.max_scores), len(uploads)

    lines = []
    for result in uploads:
        lines += [{"student": result.student, "row": row} for row in rows]
    write_whole(page.with_suffix(".csv"), as_csv(COLUMNS, lines))
    content = render(
        "sheet.html",
        unmarked=to_mark,
        assignment=assignment,
        page=page,
        number=number,
        rubric=rubric_of(assignment),
        sections=sections,
    )
    write_whole(page, content)
    return to_mark


def _is_marked(result: Result) -> bool:
    return not any(grade.to_mark or grade.flagged for grade in result.marks.grades.values())


def _manual_rows(assignment: Assignment) -> list[str]:
    """Return the rows that only a person can mark."""
    rows = []
    for name, row in assignment.exercise_of.items():
        if role(assignment.tracked_cells[name]) is not Role.TEST and row not in rows:
            rows.append(row)
    return rows


def _section(
    course: Course,
    assignment: Assignment,
    rubric: dict[str, list[str]],
    quizzes: Mapping[str, Markup],
    result: Result,
) -> Markup:
    """Return one upload's part of a page."""
    work = work_in(course, assignment, result.record, for_markers=True)
    content = render(
        "sheet_section.html",
        result=result,
        parts=parts_of(assignment, result, work),
        rubric=rubric,
        work=work,
        quiz=quizzes.get(result.student),
    )
    return Markup(content.decode())

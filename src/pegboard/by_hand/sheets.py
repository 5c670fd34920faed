"""Writes a page and a CSV file for each marker, and notes what each was shown."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, points, role
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.results import read_result
from ..grading.outputs import facts_in
from ..grading.stored import Stored, stored_results
from ..release.points import rubric_of
from ..reports.pages import render
from ..reports.parts import parts_of
from ..support.errors import nothing_graded
from ..support.files import digest, write_whole
from ..support.tables import as_csv
from ..support.workers import in_order

COLUMNS = ("student", "row", "points", "comment")
_QUESTIONS = 2


def sheet_number(path: Path) -> str | None:
    found = re.search(r"sheet[-_ ](\d+)", path.name, re.IGNORECASE)
    return found[1] if found else None


def shown_of(assignment: Assignment, stored: Stored) -> dict[str, Any]:
    """Return what a mark from a sheet rests on."""
    return {"work": stored.record.get("own_cells"), "worth": assignment.max_scores}


def write_sheets(
    course: Course, assignment: Assignment, folder: Path, split: int, jobs: int
) -> list[tuple[Path, int]]:
    """Return each page, with its number of uploads to mark. No earlier sheet is overwritten."""
    name, everyone = assignment.name, stored_results(course, assignment.name)
    uploads = [each for each in everyone if each.marks and each.uploader == each.student]
    if not uploads:
        raise nothing_graded(name)
    uploads.sort(key=_is_marked)  # so that what is left to do is shared out evenly
    rubric, manual_rows = rubric_of(assignment), _manual_rows(assignment)
    rows = manual_rows or list(assignment.max_scores)
    sections = in_order(partial(_section, course, assignment, rubric), uploads, jobs)
    with opened(course.gradebook, name) as gradebook:
        issued = defaultdict(dict, gradebook.records("sheet"))
        numbers = [*map(sheet_number, folder.glob(f"{name}-sheet-*"))]
        numbers += (number for sheets in issued.values() for number in sheets)
        first, written = 1 + max(map(int, filter(None, numbers)), default=0), []
        for marker in range(min(split, len(uploads))):
            own, number = uploads[marker::split], str(first + marker)
            page = folder / f"{name}-sheet-{number}.html"
            lines = ({"student": each.student, "row": row} for each in own for row in rows)
            write_whole(page.with_suffix(".csv"), as_csv(COLUMNS, lines))
            # Where the tests mark every row, a marker reads every upload.
            unmarked = sum(not _is_marked(each) for each in own) if manual_rows else len(own)
            content = render(
                "sheet.html",
                unmarked=unmarked,
                assignment=assignment,
                page=page,
                number=number,
                rubric=rubric,
                sections=sections[marker::split],
            )
            write_whole(page, content)
            for each in own:
                issued[each.student][number] = shown_of(assignment, each)
                gradebook.put_record(each.student, issued[each.student], "sheet")
            written.append((page, unmarked))
    return written


def _is_marked(stored: Stored) -> bool:
    grades = stored.marks.grades.values() if stored.marks else ()
    return not any(grade.to_mark or grade.flagged for grade in grades)


def _manual_rows(assignment: Assignment) -> list[str]:
    """Return the rows that only a person can mark."""
    by_hand = (c for c in assignment.cells if points(c) is not None and role(c) is not Role.TEST)
    rows = dict.fromkeys(assignment.exercise_of[grade_id(cell)] for cell in by_hand)
    return list(rows)


def _section(
    course: Course, assignment: Assignment, rubric: dict[str, list[str]], stored: Stored
) -> Markup:
    result, cells = read_result(course, assignment, stored)
    parts, other_code = parts_of(assignment, result, cells)
    order = [grade_id(cell) for cell in cells]
    answers = [part for part in parts if part.code]
    content = render(
        "sheet_section.html",
        result=result,
        parts=parts,
        rubric=rubric,
        answers=sorted(
            answers, key=lambda part: order.index(part.name) if part.name in order else 0
        ),
        other_code=other_code,
        questions=_questions(cells, stored.student),
    )
    return Markup(content.decode())


def _questions(cells: list[Cell], student: str) -> list[dict[str, Any]]:
    """Pick calls of the answers that have most to trace, from different functions if possible."""
    size = {grade_id(cell): len(cell["source"]) for cell in cells if role(cell) is Role.ANSWER}
    ranks = {}
    for cell in cells:
        for call in facts_in(cell, "calls"):
            is_known = grade_id(cell).endswith("_examples")
            ranks[str(call)] = (is_known, not call["typed"][1:], digest(student, str(call))), call
    calls = defaultdict[str, list[dict[str, Any]]](list)
    for _, call in sorted(ranks.values(), key=lambda each: each[0]):
        calls[call["function"]].append(call)
    longest = sorted(calls, key=lambda name: -size.get(name, 0))
    in_turn = chain(*zip_longest(*(calls[name] for name in longest)))
    return list(filter(None, in_turn))[:_QUESTIONS]

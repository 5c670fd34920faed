"""Fills one column of the instructor's own LMS export. Marks go by id, never by name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..grading.results import Result
from .sheets import Row, Sheet, number

_NO_STUDENT = "Submissions without a student"


@dataclass
class Gradesheet:
    """A template, once its layout has been found."""

    lms: str
    sheet: Sheet
    students: list[tuple[str, Row]]  # each with the LMS's id
    name_columns: list[int]
    other_id_columns: list[int]  # logins and the like, for uploads that are named by those
    mark_column: int
    maximum: float
    decimal_comma: bool
    delimiter: str
    applies_lateness: bool = False  # the LMS takes late points off by itself


@dataclass
class Filled:
    content: bytes = b""
    written: dict[str, Result] = field(default_factory=dict)  # by the LMS's id
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def unmatched(self) -> int:
        return len(self.remarks.get(_NO_STUDENT, ()))


def fill(template: Gradesheet, results: Sequence[Result]) -> Filled:
    filled = Filled()
    claims = _match(template, results, filled)
    for key, row in template.students:
        who = f"{' '.join(row[i].strip() for i in template.name_columns)} ({key})".strip()
        if row[template.mark_column].strip().upper() == "EX":
            filled.remarks["Excused, and left alone"].append(who)
        elif key not in claims:
            filled.remarks["Students without a submission, left as they were"].append(who)
        elif len(claims[key]) > 1:
            uploads = ", ".join(result.student for result in claims[key])
            filled.remarks["Several submissions fit one student, so none was written"].append(
                f"{who}: {uploads}"
            )
        else:
            (result,) = claims[key]
            filled.written[key] = result
            score = result.raw_score if template.applies_lateness else result.score
            if score is None:
                filled.remarks["Unreadable uploads, left as they were"].append(who)
                continue
            mark = f"{score * template.maximum / (result.max_score or 1):.2f}"
            if (old := number(row[template.mark_column])) not in (None, float(mark)):
                filled.remarks["Marks that replace others"].append(f"{who}: {old:g} becomes {mark}")
            row[template.mark_column] = mark.replace(".", ",") if template.decimal_comma else mark
    filled.content = template.sheet.to_bytes(template.delimiter)
    return filled


def _match(
    template: Gradesheet, results: Sequence[Result], filled: Filled
) -> dict[str, list[Result]]:
    by_id = {key for key, _ in template.students}
    by_other_id = defaultdict(set)
    for key, row in template.students:
        for text in (row[column].strip().casefold() for column in template.other_id_columns):
            for form in {text, re.sub("@.*", "", text)} - {""}:
                by_other_id[form].add(key)
    claims = defaultdict(list)
    for result in results:
        keys = {result.student} & by_id if result.lms in ("", template.lms) else set()
        if not result.lms:
            keys |= by_other_id.get(result.student.casefold(), set())
        if len(keys) == 1:
            claims[keys.pop()].append(result)
        else:
            heading = "Submissions that fit several students" if keys else _NO_STUDENT
            filled.remarks[heading].append(f"{result.student} {result.name}".strip())
    return claims

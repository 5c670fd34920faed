"""Copies points from the cells' metadata, where they stand once, into the text that shows them.

That text is a hidden test's `out_of=` and `exercise_total=`, and the rubric's table.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, points, role
from ..course.tags import RUBRIC

_TABLE = re.compile(r"^ *\|.*(?:\n *\|.*)*", re.MULTILINE)
_ROW = re.compile(r"\|(?P<label>[^|]*)\|(?P<middle>.*\|)? *\**(?P<points>[\d.]+)\** *\|")
_TOTAL = "total"
_LEVEL = re.compile(r"(?<=[|.] )\d+(?:\.\d+)?(?=[:,] )")


def with_points(assignment: Assignment, cell: Cell) -> str:
    """Return the source of `cell`, with the points that the metadata gives today."""
    source = str(cell["source"])
    if not assignment.uses_pegboard:
        return source
    if role(cell) is Role.TEST and (worth := points(cell)) is not None:
        total = assignment.max_scores[assignment.exercise_of[grade_id(cell)]]
        source = re.sub(r"\bout_of=[\d.]+", f"out_of={worth:g}", source)
        return re.sub(r"\bexercise_total=[\d.]+", f"exercise_total={total:g}", source)
    if RUBRIC.fits(cell):
        return _TABLE.sub(lambda table: _rubric(table[0], assignment.max_scores), source)
    return source


def exercise_in(label: str) -> str:
    """Return the exercise that a rubric row names: "`main(seed)`" or "Code style"."""
    name = re.search(r"`(\w+)", label)
    return name[1] if name else "_".join(re.findall(r"\w+", label.lower()))


class _Row(NamedTuple):
    """A row of the rubric that has points."""

    exercise: str  # or `_TOTAL`
    label: str  # its first column
    middle: str  # the columns between the label and the points, each with its closing bar
    points: str


def _rows_of(lines: list[str], max_scores: dict[str, float]) -> dict[int, _Row]:
    """Return the rows of a table that have points, by the index of their line."""
    rows = {}
    for index, line in enumerate(lines):
        if match := _ROW.fullmatch(line.strip()):
            label = match["label"]
            rows[index] = _Row(exercise_in(label), label, match["middle"] or "", match["points"])
    named = {row.exercise for row in rows.values()}
    if named.isdisjoint(max_scores):
        return {}  # another table, such as one of late penalties

    # A label in words that is no exercise's name is the total, or has been translated.
    unknown = []
    for index, row in rows.items():
        if row.exercise not in max_scores and "`" not in row.label:
            unknown.append(index)
    without_a_row = [exercise for exercise in max_scores if exercise not in named]
    last = max(rows)
    if last in unknown and ("**" in lines[last] or len(unknown) > len(without_a_row)):
        rows[last] = rows[last]._replace(exercise=_TOTAL)
        unknown.remove(last)
    if len(unknown) == len(without_a_row):  # translated labels keep their order
        for index, exercise in zip(unknown, without_a_row, strict=True):
            rows[index] = rows[index]._replace(exercise=exercise)
    return rows


def _rubric(table: str, max_scores: dict[str, float]) -> str:
    """Return a table with today's points, and with a row for each exercise that had none."""
    lines = table.split("\n")
    rows = _rows_of(lines, max_scores)
    stated: dict[str, float] = {}  # the points that the table gives each exercise so far
    for row in rows.values():
        stated[row.exercise] = stated.get(row.exercise, 0) + float(row.points)
    for index, row in rows.items():
        if row.exercise == _TOTAL:
            blanks = " |" * row.middle.count("|")
            added = []
            for exercise, worth in max_scores.items():
                if exercise not in stated:
                    added.append(f"| `{exercise}` |{blanks} {worth:g} |")
            total = f"|{row.label}|{row.middle} **{sum(max_scores.values()):g}** |"
            lines[index] = "\n".join([*added, total])
        else:
            # Several rows for one function keep their proportions.
            old = float(row.points)
            share = old / stated[row.exercise] if stated[row.exercise] else 1
            worth = max_scores.get(row.exercise, 0) * share
            middle = _scaled(row.middle, worth / (old or worth or 1))
            lines[index] = f"|{row.label}|{middle} {worth:g} |"
    return "\n".join(lines)


def _scaled(text: str, factor: float) -> str:
    """Scale the lower levels of a row, such as `3: runs after a repair`, with its points."""
    return _LEVEL.sub(lambda level: f"{round(float(level[0]) * factor, 2):g}", text)


def _rubric_rows(assignment: Assignment) -> Iterator[_Row]:
    """Yield the rubric's rows that name an exercise, with today's points."""
    texts = [with_points(assignment, cell) for cell in assignment.cells if RUBRIC.fits(cell)]
    for table in _TABLE.findall("\n\n".join(texts)):
        for row in _rows_of(table.split("\n"), assignment.max_scores).values():
            if row.exercise in assignment.max_scores:
                yield row


def rubric_of(assignment: Assignment) -> dict[str, list[str]]:
    """Map each exercise to what its rows in the rubric say, with today's points."""
    rubric: dict[str, list[str]] = {}
    for row in _rubric_rows(assignment):
        full_marks, *lower_levels = [column.strip() for column in row.middle.split("|")]
        levels = rubric.setdefault(row.exercise, [])
        if full_marks:
            levels.append(f"{row.points}: {full_marks}")
        levels += [level for level in lower_levels if level]
    return rubric


def labels_of(assignment: Assignment) -> dict[str, str]:
    """Map each exercise that the rubric names in words, such as "Code style", to those words."""
    rows = _rubric_rows(assignment)
    return {row.exercise: row.label.strip() for row in rows if "`" not in row.label}

"""Copies points from the cells' metadata, where they stand once, into the text that shows them."""

from __future__ import annotations

import re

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


def _rows_of(
    lines: list[str], max_scores: dict[str, float]
) -> dict[int, tuple[str, re.Match[str]]]:
    """Map the index of each line that has points to its exercise, or `_TOTAL`, and its parts."""
    rows = {index: row for index, line in enumerate(lines) if (row := _ROW.fullmatch(line.strip()))}
    names = {index: exercise_in(row["label"]) for index, row in rows.items()}
    if max_scores.keys().isdisjoint(names.values()):
        return {}  # another table, such as one of late penalties
    in_words = [i for i in rows if names[i] not in max_scores and "`" not in rows[i]["label"]]
    unnamed = [name for name in max_scores if name not in names.values()]
    last = max(rows)
    if last in in_words and ("**" in lines[last] or len(in_words) > len(unnamed)):
        names[last] = _TOTAL  # whatever it is called
        in_words.remove(last)
    if len(in_words) == len(unnamed):  # labels that were translated keep their order
        names.update(zip(in_words, unnamed, strict=True))
    return {index: (names[index], row) for index, row in rows.items()}


def _rubric(table: str, max_scores: dict[str, float]) -> str:
    """Return a table with today's points, and with a row for each exercise that had none."""
    lines = table.split("\n")
    rows = _rows_of(lines, max_scores)
    stated: dict[str, float] = {}
    for name, row in rows.values():
        stated[name] = stated.get(name, 0) + float(row["points"])
    for index, (name, row) in rows.items():
        middle = row["middle"] or ""
        if name == _TOTAL:
            blanks = " |" * middle.count("|")
            added = [
                f"| `{new}` |{blanks} {worth:g} |"
                for new, worth in max_scores.items()
                if new not in stated
            ]
            total = f"|{row['label']}|{middle} **{sum(max_scores.values()):g}** |"
            lines[index] = "\n".join([*added, total])
        else:
            # Several rows for one function keep their proportions.
            share = float(row["points"]) / stated[name] if stated[name] else 1
            worth = max_scores.get(name, 0) * share
            middle = _scaled(middle, worth / (float(row["points"]) or worth or 1))
            lines[index] = f"|{row['label']}|{middle} {worth:g} |"
    return "\n".join(lines)


def _scaled(text: str, factor: float) -> str:
    """Scale the lower levels of a row, such as `3: runs after a repair`, with its points."""
    return _LEVEL.sub(lambda level: f"{round(float(level[0]) * factor, 2):g}", text)


def rubric_of(assignment: Assignment) -> dict[str, list[str]]:
    """Map each exercise to what its rows in the rubric say, with today's points."""
    rubric: dict[str, list[str]] = {}
    text = "\n\n".join(
        with_points(assignment, cell) for cell in filter(RUBRIC.fits, assignment.cells)
    )
    for table in _TABLE.findall(text):
        for name, row in _rows_of(table.split("\n"), assignment.max_scores).values():
            if name in assignment.max_scores:
                full, *lower = (column.strip() for column in (row["middle"] or "").split("|"))
                levels = [f"{row['points']}: {full}" if full else "", *lower]
                rubric.setdefault(name, []).extend(filter(None, levels))
    return rubric

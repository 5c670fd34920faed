"""Copies points from the cells' metadata, where they stand once, into the text that shows them."""

from __future__ import annotations

import re

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, points, role

_TABLE = re.compile(r"^ *\|.*(?:\n *\|.*)*", re.MULTILINE)
_ROW = re.compile(r"\|(?P<label>[^|]*)\|(?P<middle>.*\|)? *\**(?P<points>[\d.]+)\** *\|")
_LEVEL = re.compile(r"(?<=[|.] )\d+(?:\.\d+)?(?=[:,] )")


def with_points(assignment: Assignment, cell: Cell) -> str:
    """Return the source of `cell`, with the points that the metadata gives today."""
    source = str(cell["source"])
    if role(cell) is Role.TEST and (worth := points(cell)) is not None:
        total = assignment.max_scores[assignment.exercise_of[grade_id(cell)]]
        source = re.sub(r"\bout_of=[\d.]+", f"out_of={worth:g}", source)
        return re.sub(r"\bexercise_total=[\d.]+", f"exercise_total={total:g}", source)
    if _is_evaluation(cell):
        return _TABLE.sub(lambda table: _rubric(table[0], assignment.max_scores), source)
    return source


def _is_evaluation(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown" and bool(re.search("(?m)^## Evaluation", cell["source"]))


def exercise_in(label: str) -> str:
    """Return the exercise that a rubric row names: "`main(seed)`" or "Code style"."""
    name = re.search(r"`(\w+)", label)
    return name[1] if name else "_".join(re.findall(r"\w+", label.lower()))


def _rubric(source: str, max_scores: dict[str, float]) -> str:
    lines = source.split("\n")
    rows = {index: row for index, line in enumerate(lines) if (row := _ROW.fullmatch(line.strip()))}
    if max_scores.keys().isdisjoint(exercise_in(row["label"]) for row in rows.values()):
        return source  # another table, such as one of late penalties
    stated: dict[str, float] = {}
    for row in rows.values():
        name = exercise_in(row["label"])
        stated[name] = stated.get(name, 0) + float(row["points"])
    for index, row in rows.items():
        name, middle = exercise_in(row["label"]), row["middle"] or ""
        if name == "total":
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
    found: dict[str, list[str]] = {}
    for cell in filter(_is_evaluation, assignment.cells):
        for line in with_points(assignment, cell).split("\n"):
            row = _ROW.fullmatch(line.strip())
            if row and (name := exercise_in(row["label"])) in assignment.max_scores:
                full, *lower = (text.strip() for text in (row["middle"] or "").split("|"))
                levels = [f"{row['points']}: {full}" if full else "", *lower]
                found.setdefault(name, []).extend(filter(None, levels))
    return found

"""Reads what happened in each cell from the outputs of a notebook that has no record of it.

That is a notebook which nbgrader ran in a kernel, or one that an earlier release graded. Those
releases kept their findings in the metadata of the outputs.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, role
from ..course.folder import Course
from ..gradebook.old_records import converted_note
from ..gradebook.pictures import stored_display
from ..gradebook.record import (
    CellError,
    CellRun,
    Display,
    GradedCell,
    KnownMistake,
    Message,
)
from ..kit.display import Figure
from ..kit.failures import Status
from ..reports.graded_notebook import Output
from ..reports.redact import keep_only_verdicts
from .recording import GradedNotebook, cells_to_record


def read_back(
    course: Course,
    notebook: GradedNotebook,
    scores: Mapping[str, float | None],
    confined: Mapping[str, list[GradedCell]] = {},
) -> GradedNotebook:
    """Add what nbgrader has made of one notebook, which it has written to autograded/.

    `scores` are the gradebook's. `confined` holds the cells of notebooks that our sandbox ran.
    """
    source, submission = notebook.template.assignment, notebook.submission
    if not submission.notebook:
        return notebook
    path = course.graded_notebook(submission.student, source.name, source.filename)
    executed = Assignment.read(path)
    cells = confined.get(source.filename) or read_executed(course, executed.cells, source)
    own_scores = {name: scores.get(source.prefix + name) for name in source.exercise_of}
    submission = replace(submission, notebook=executed.notebook)
    return GradedNotebook(notebook.template, submission, cells, own_scores)


def read_executed(course: Course, cells: list[Cell], notebook: Assignment) -> list[GradedCell]:
    """Return the cells of one executed notebook, with their runs."""
    quotable = copy.deepcopy(cells)
    if not notebook.uses_pegboard:
        keep_only_verdicts(quotable, notebook.markers)
    graded_cells = cells_to_record(cells, notebook)
    for cell, cut_down, graded in zip(cells, quotable, graded_cells, strict=True):
        if not (cell.get("outputs") or cell.get("execution_count")):
            continue
        graded.run = CellRun()
        for output in cut_down["outputs"]:
            _add_output(graded.run, output)
        for output in cell["outputs"]:
            if role(cell) is Role.TEST and output["output_type"] == "execute_result":
                graded.run.value = _as_partial_credit(output)
            elif display := _display_in(course, output):
                is_secret = cut_down["outputs"] != cell["outputs"]
                graded.run.displays.append(replace(display, is_for_markers=is_secret))
    return graded_cells


def _as_partial_credit(output: Output) -> str | None:
    """Return the value that a test cell ended in, if it is a number."""
    try:
        return repr(round(float("".join(output["data"].get("text/plain", ""))), 6))
    except ValueError:
        return None


def _display_in(course: Course, output: Output) -> Display | None:
    """Return the plot or the value that an output shows, unless it is one of our cards."""
    if "pegboard" not in output.get("metadata", {}):
        for media_type in ("image/png", "image/jpeg", "text/plain"):
            if media_type in output.get("data", {}):
                return stored_display(course, media_type, "".join(output["data"][media_type]))
    return None


def _add_output(run: CellRun, output: Output) -> None:
    if "pegboard" in output.get("metadata", {}):
        _add_card(run, "".join(output["data"]["text/plain"]), output["metadata"]["pegboard"])
    elif output["output_type"] == "error":
        run.error = CellError(output["ename"], output["evalue"])
    elif output.get("name") == "stderr":
        run.has_stderr = True
    elif output.get("name") == "stdout":
        run.printed += "".join(output["text"])


def _add_card(run: CellRun, text: str, findings: dict[str, Any]) -> None:
    """Add a card of an earlier release, whose text is a symbol, a headline and an indented body."""
    first_line, *body = text.split("\n")
    message = Message(
        Status(findings["status"]),
        headline=first_line.partition(" ")[2],
        body="\n".join(line.removeprefix("  ") for line in body),
        mistakes=[KnownMistake.of(sentence) for sentence in findings.get("mistakes", ())],
        errors=findings.get("errors", []),
    )
    run.messages.append(message)
    run.reviews += findings.get("review", ())
    run.doubts += [converted_note(doubt, needs_person=True) for doubt in findings.get("doubts", ())]
    for name, value in findings.get("figures", ()):
        run.figures.append(Figure(name, value, name in findings.get("highest_wins", ())))

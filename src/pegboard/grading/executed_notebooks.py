"""Reads what happened in each cell from the outputs of a notebook that has no record of it.

That is a notebook which nbgrader ran in a kernel, or one that an earlier release graded. Those
releases kept their findings in the metadata of the outputs.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell
from ..gradebook.old_records import converted_note
from ..gradebook.record import CellError, CellRun, GradedCell, KnownMistake, Message, SampleCall
from ..kit.display import Figure
from ..kit.failures import Status
from ..reports.graded_notebook import Output
from ..reports.redact import keep_only_verdicts
from .recording import cells_to_record


def read_executed(
    cells: list[Cell], assignment: Assignment, scores: Mapping[str, float | None]
) -> list[GradedCell]:
    """Return the cells with their runs. `scores` are those that the gradebook holds for them."""
    cells = copy.deepcopy(cells)
    if not assignment.uses_pegboard:
        keep_only_verdicts(cells, assignment.markers)
    graded_cells = cells_to_record(cells, assignment)
    for cell, graded in zip(cells, graded_cells, strict=True):
        if cell.get("outputs") or cell.get("execution_count"):
            graded.run = CellRun(score=scores.get(graded.name))
            for output in cell["outputs"]:
                _add_output(graded.run, output)
    return graded_cells


def _add_output(run: CellRun, output: Output) -> None:
    if "pegboard" in output.get("metadata", {}):
        _add_card(run, "".join(output["data"]["text/plain"]), output["metadata"]["pegboard"])
    elif output["output_type"] == "error":
        run.error = CellError(output["ename"], output["evalue"])
    elif output["output_type"] == "execute_result":
        run.value = "".join(output["data"].get("text/plain", ""))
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
    run.sample_calls += [SampleCall(**call) for call in findings.get("calls", ())]
    for name, value in findings.get("figures", ()):
        run.figures.append(Figure(name, value, name in findings.get("highest_wins", ())))

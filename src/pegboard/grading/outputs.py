"""Writes the outputs of a graded cell, and reads its score and its reasons back from them."""

from __future__ import annotations

import math
from typing import Any

from ..course.cells import Cell
from ..kit.display import Card

Output = dict[str, Any]


def card_output(card: Card) -> Output:
    output = {"output_type": "display_data", **card.as_output()}
    output["metadata"]["pegboard"] |= {
        "mistakes": list(dict.fromkeys(each.mistake for each in card.failures if each.mistake)),
        "errors": list(dict.fromkeys(each.error for each in card.failures if each.error)),
        "figures": [(figure.name, figure.value) for figure in card.figures],
        "highest_wins": [figure.name for figure in card.figures if figure.highest_wins],
        "review": [card.review] if card.review else [],
        **(card.kept or {}),
    }
    return output


def stream_output(text: str, name: str = "stdout") -> Output:
    return {"output_type": "stream", "name": name, "text": text}


def error_output(name: str, text: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [f"{name}: {text}"]}


def score_of(outputs: list[Output], worth: float) -> float:
    """Apply nbgrader's rule. Where nbgrader would drop the submission, add an error and give 0."""
    for output in outputs:
        if output["output_type"] == "error" or output.get("name") == "stderr":
            return 0.0
        if output["output_type"] == "execute_result":
            try:
                partial = float(output["data"]["text/plain"])
            except ValueError:
                return worth
            if partial > worth or math.isnan(partial):
                text = f"The test cell ends in {partial:g}, but is worth only {worth:g} points."
                outputs.append(error_output("ValueError", text))
                return 0.0
            return worth if partial < 0 else partial
    return worth


def facts_in(cell: Cell, kind: str) -> list[Any]:
    """Return the facts of one kind that a graded cell keeps, such as `mistakes` or `calls`."""
    outputs = cell.get("outputs", ())
    return [
        fact
        for out in outputs
        for fact in out.get("metadata", {}).get("pegboard", {}).get(kind, ())
    ]


def message_in(cell: Cell) -> str:
    """Return why a test cell lost points, without any line of its code."""
    lines = []
    for output in cell.get("outputs", ()):
        if "pegboard" in output.get("metadata", {}):
            lines.append("".join(output["data"]["text/plain"]))
        elif output["output_type"] == "error" and output["ename"] != "CheckFailed":
            lines.append(error_line(output))
        elif output.get("name") == "stderr":
            lines.append("The test wrote to standard error, which nbgrader counts as a failure.")
    return "\n".join(lines)


def error_line(output: Output) -> str:
    if output["ename"] == "NotImplementedError":
        return "Not attempted yet."
    text = output["evalue"][:1000]
    separator = "\n" if text.startswith("At: ") else ": "
    return f"A test failed with {output['ename']}{separator}{text}".removesuffix(": ")

"""Takes out of a graded cell what its student may not see."""

from __future__ import annotations

import builtins
import re
from typing import Any

from ..course.cells import Cell, Role, role, without_hidden_tests
from ..grading.outputs import Output, error_line, error_output

_MARK_SCHEME = re.compile(
    r"^[^\n]*BEGIN MARK SCHEME.*?END MARK SCHEME[^\n]*", re.DOTALL | re.MULTILINE
)


def as_plain_text(text: str) -> str:
    """Return Markdown that shows `text` as it is, whatever it holds."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def redacted(cell: Cell) -> Cell:
    """Return the cell without hidden tests or their tracebacks, and with students' text inert."""
    source = "".join(cell["source"])
    if cell["cell_type"] != "code":
        if role(cell) is Role.ANSWER or cell.get("id", "").startswith("student-"):
            source = as_plain_text(source)
        return {**cell, "source": _MARK_SCHEME.sub("", source)}
    outputs = [_without_code(output) for output in cell["outputs"]]
    return {**cell, "source": without_hidden_tests(source), "outputs": list(filter(None, outputs))}


def verdicts_only(cell: Cell) -> list[Output]:
    """Return what may be shown of a cell that ran in a kernel which had seen a hidden test.

    Student code there can print, or raise, all that the test passed to it.
    """
    for output in cell["outputs"]:
        if output["output_type"] == "error":
            error_class = output["ename"] if output["ename"] in vars(builtins) else "Exception"
            return [error_output(error_class, _failed_line(cell["source"], output["traceback"]))]
    return []


def _failed_line(source: str, traceback: list[str]) -> str:
    """Name the line of `source` at which IPython's traceback points first, if it is an assert."""
    text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(traceback))
    arrow, lines = re.search(r"(?m)^-*> +(\d+)", text), source.split("\n")
    line = lines[int(arrow[1]) - 1].strip() if arrow and int(arrow[1]) <= len(lines) else ""
    return f"At: {line}" if line.startswith("assert") else ""


def _without_code(output: dict[str, Any]) -> dict[str, Any] | None:
    if output["output_type"] == "error":
        if output["ename"] == "CheckFailed":
            return None  # the card above it says the same
        return {**output, "evalue": output["evalue"][:500], "traceback": [error_line(output)]}
    if output.get("name") == "stderr":  # a warning quotes the line that caused it
        return {**output, "text": "(a message on standard error)\n"}
    if "data" in output and "pegboard" not in output["metadata"]:
        return {**output, "data": {"text/plain": output["data"].get("text/plain", "")}}
    return output

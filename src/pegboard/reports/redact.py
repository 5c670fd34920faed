"""Takes out of a graded notebook what its student may not see, for nbgrader's own feedback."""

from __future__ import annotations

import builtins
import re
from collections.abc import Sequence

from ..course.cells import Cell, Role, role
from ..course.conventions import STUDENT_CELL_PREFIX
from ..course.markers import Markers
from ..gradebook.record import CellError
from .graded_notebook import HIDDEN_STDERR, Output, error_output

_MARK_SCHEME = re.compile(
    r"^[^\n]*BEGIN MARK SCHEME.*?END MARK SCHEME[^\n]*", re.DOTALL | re.MULTILINE
)
_BASE_64 = re.compile(r"[A-Za-z0-9+/=\s]+")
_TERMINAL_COLORS = re.compile(r"\x1b\[[\d;]*m")
_ARROW_TO_A_LINE = re.compile(r"^-*> +(\d+)", re.MULTILINE)  # in IPython's tracebacks


def as_plain_text(text: str) -> str:
    """Return Markdown that shows `text` as it is, whatever it holds."""
    most_backticks = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, most_backticks + 1)
    return f"{fence}text\n{text}\n{fence}"


def redacted(cell: Cell, markers: Markers) -> Cell:
    """Return the cell without hidden tests or tracebacks, and with a student's text as text."""
    source = "".join(cell["source"])
    if cell["cell_type"] != "code":
        if role(cell) is Role.ANSWER or cell.get("id", "").startswith(STUDENT_CELL_PREFIX):
            source = as_plain_text(source)
        return {**cell, "source": _MARK_SCHEME.sub("", source)}

    outputs = []
    for output in cell["outputs"]:
        if harmless_output := _without_code(output):
            outputs.append(harmless_output)
    return {**cell, "source": markers.without_hidden_tests(source), "outputs": outputs}


def keep_only_verdicts(cells: Sequence[Cell], markers: Markers) -> None:
    """Cut down the outputs of a notebook that ran in one kernel with its hidden tests.

    From the first hidden test on, student code there can print or raise all that it was passed.
    So each later cell keeps only the class of its exception, and the `assert` that failed.
    """
    has_seen_a_secret = False
    for cell in cells:
        if cell["cell_type"] != "code":
            continue
        if markers.has_hidden_tests(cell["source"]):
            has_seen_a_secret = True
        if has_seen_a_secret:
            cell["outputs"] = _verdict(cell)


def _verdict(cell: Cell) -> list[Output]:
    for output in cell["outputs"]:
        if output["output_type"] == "error":
            name = output["ename"] if output["ename"] in vars(builtins) else "Exception"
            line = _failed_assert(cell["source"], output["traceback"])
            return [error_output(CellError(name, line=line))]
    return []


def _failed_assert(source: str, traceback: list[str]) -> str:
    """Return the line of `source` at which a traceback points first, if it is an `assert`."""
    arrow = _ARROW_TO_A_LINE.search(_TERMINAL_COLORS.sub("", "\n".join(traceback)))
    lines = source.split("\n")
    if not arrow or int(arrow[1]) > len(lines):
        return ""
    line = lines[int(arrow[1]) - 1].strip()
    return line if line.startswith("assert") else ""


def _without_code(output: Output) -> Output | None:
    """Return an output that quotes no code and runs nothing in a browser, or None to drop it."""
    if output["output_type"] == "error":
        error = CellError(output["ename"], output["evalue"])
        return None if error.is_a_failed_check else error_output(error)
    if output.get("name") == "stderr":
        return {**output, "text": HIDDEN_STDERR}
    if "data" in output and "pegboard" not in output["metadata"]:
        data = {"text/plain": output["data"].get("text/plain", "")}
        for media_type in ("image/png", "image/jpeg"):
            if _BASE_64.fullmatch(output["data"].get(media_type, "")):
                data[media_type] = output["data"][media_type]
        return {**output, "data": data}
    return output

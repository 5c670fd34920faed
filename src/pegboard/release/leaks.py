"""Finds lines of solutions and of hidden tests in what students get."""

from __future__ import annotations

import re
from pathlib import Path

from ..course.assignment import Assignment
from ..course.cells import Notebook, Role, role

_SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)[^\n]*(.*?)\n[^\n]*END \1", re.DOTALL)
# A shorter line, such as `return False`, stands in any program and gives nothing away.
_TELLING_LENGTH = 28


def secret_lines(assignment: Assignment) -> list[str]:
    regions = (found[2] for cell in assignment.cells for found in _SECRET.finditer(cell["source"]))
    lines = (line.strip() for region in regions for line in region.split("\n"))
    return list(dict.fromkeys(line for line in lines if len(line) >= _TELLING_LENGTH))


def leaks(assignment: Assignment, released: Notebook) -> list[str]:
    text = "\n".join("".join(cell["source"]) for cell in released["cells"])
    # What a worked example, a given cell or the kit has too was not taken from a solution.
    own = [
        cell["source"]
        for cell in assignment.cells
        if cell["cell_type"] == "code" and role(cell) in (Role.FREE, Role.GIVEN)
    ]
    kit = [path.read_text("utf-8") for path in Path(__file__).parents[1].glob("kit/**/*.py")]
    public = "\n".join([*own, *kit])
    text, public = _unspaced(text), _unspaced(public)
    secrets = ((line, _unspaced(line)) for line in secret_lines(assignment))
    return [line for line, bare in secrets if bare in text and bare not in public]


def _unspaced(text: str) -> str:
    """Release changes the spaces in the code that it inlines."""
    return text.replace(" ", "")

"""Finds lines of solutions and of hidden tests in what students get."""

from __future__ import annotations

import re

from ..assignment import Assignment
from ..cells import Notebook

_SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)[^\n]*(.*?)\n[^\n]*END \1", re.DOTALL)
# A shorter line, such as `return False`, stands in any program and gives nothing away.
_TELLING_LENGTH = 28


def secret_lines(assignment: Assignment) -> list[str]:
    regions = (found[2] for cell in assignment.cells for found in _SECRET.finditer(cell["source"]))
    lines = (line.strip() for region in regions for line in region.split("\n"))
    return list(dict.fromkeys(line for line in lines if len(line) >= _TELLING_LENGTH))


def leaks(assignment: Assignment, released: Notebook) -> list[str]:
    text = "\n".join("".join(cell["source"]) for cell in released["cells"])
    return [line for line in secret_lines(assignment) if line in text]

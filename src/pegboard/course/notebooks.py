"""Makes the notebook that a student would hand in."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path

from .assignment import Assignment
from .cells import Notebook, Role, grade_id, role

_MARKER = re.compile(r"^.*### (BEGIN|END) SOLUTION.*\n?", re.MULTILINE)


def solutions(assignment: Assignment) -> dict[str, str]:
    """Return the text of each solved answer cell, by its id."""
    return {
        grade_id(cell): _MARKER.sub("", cell["source"]).rstrip()
        for cell in assignment.cells
        if role(cell) is Role.ANSWER
    }


def filled_in(released: Notebook, answers: Mapping[str, str]) -> Notebook:
    """Return a copy of a released notebook with `answers` typed into their cells."""
    cells = [
        {**cell, "source": answers.get(grade_id(cell), cell["source"])}
        for cell in released["cells"]
    ]
    return {**released, "cells": cells}


def save(notebook: Notebook, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8")
    return path

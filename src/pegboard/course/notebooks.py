"""Makes a notebook as a student would hand it in, for `pegboard check`, the demo and tests.

`filled_in(released, solutions(assignment))` is the notebook of a student who gets full marks.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from .assignment import Assignment
from .cells import Notebook, Role, grade_id, role


def solutions(assignment: Assignment) -> dict[str, str]:
    """Return the text of each solved answer cell, by its id."""
    return {
        grade_id(cell): assignment.markers.without_solution_markers(cell["source"]).rstrip()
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

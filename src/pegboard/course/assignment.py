"""An assignment, as its source notebook defines it: its cells, exercises and points.

Get one from `Course.assignment`. `Assignment.read` reads any notebook file in the same way.
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..support.errors import PegboardError
from .cells import Cell, Notebook, Role, grade_id, is_set_up, points, role
from .conventions import HIDDEN_SUFFIX, VISIBLE_SUFFIX
from .markers import Markers


@dataclass(frozen=True)
class Assignment:
    name: str
    notebook: Notebook
    markers: Markers = field(default_factory=Markers)

    @classmethod
    def read(cls, path: Path, markers: Markers | None = None) -> Assignment:
        """Read a notebook file. Each cell's source becomes one string."""
        try:
            notebook = json.loads(path.read_text(encoding="utf-8-sig"))
            for cell in notebook["cells"]:
                cell["source"] = "".join(cell["source"])
                cell.setdefault("metadata", {})
        except (ValueError, KeyError, TypeError) as error:
            raise PegboardError(
                f"{path} is not a valid notebook ({error}). Restore it from a backup."
            ) from None
        return cls(path.stem, notebook, markers or Markers())

    @property
    def cells(self) -> list[Cell]:
        return list(self.notebook["cells"])

    @cached_property
    def tracked_cells(self) -> dict[str, Cell]:
        """The cells that nbgrader enters in the gradebook, by their ids."""
        return {grade_id(cell): cell for cell in self.cells if role(cell) is not Role.FREE}

    @cached_property
    def uses_pegboard(self) -> bool:
        """Tell whether it has a set-up cell. One that has none is an ordinary nbgrader notebook."""
        return any(map(is_set_up, self.cells))

    @cached_property
    def title(self) -> str:
        """The heading with which the notebook begins, or else the assignment's name."""
        heading = re.match(r"# +(.+)", self.cells[0]["source"]) if self.cells else None
        return heading[1].strip() if heading else self.name

    @cached_property
    def exercise_of(self) -> dict[str, str]:
        """Map the id of each cell that carries points to its exercise, or its rubric row."""
        exercises = {}
        latest_answer = ""
        for cell in self.cells:
            name = grade_id(cell)
            if role(cell) is Role.ANSWER:
                latest_answer = name
            if points(cell) is None:
                continue
            if name.endswith(VISIBLE_SUFFIX):
                exercises[name] = name.removesuffix(VISIBLE_SUFFIX)
            elif name.endswith(HIDDEN_SUFFIX):
                exercises[name] = name.removesuffix(HIDDEN_SUFFIX)
            elif role(cell) is Role.TEST and latest_answer:
                exercises[name] = latest_answer  # a test of any other name checks the answer above
            else:
                exercises[name] = name
        return exercises

    @cached_property
    def max_scores(self) -> dict[str, float]:
        """Map each exercise to its points, in the notebook's order."""
        totals: dict[str, float] = {}
        for cell in self.cells:
            if (worth := points(cell)) is not None:
                exercise = self.exercise_of[grade_id(cell)]
                totals[exercise] = totals.get(exercise, 0.0) + worth
        return totals

    @property
    def max_score(self) -> float:
        return sum(self.max_scores.values())

"""An assignment, as its source notebook defines it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..support.errors import PegboardError
from .cells import Cell, Notebook, Role, grade_id, is_set_up, points, role


@dataclass(frozen=True)
class Assignment:
    name: str
    notebook: Notebook

    @classmethod
    def read(cls, path: Path) -> Assignment:
        try:
            notebook = json.loads(path.read_text(encoding="utf-8-sig"))
            for cell in notebook["cells"]:
                cell["source"] = "".join(cell["source"])
                cell.setdefault("metadata", {})
        except (ValueError, KeyError, TypeError) as error:
            raise PegboardError(
                f"{path} is not a valid notebook ({error}). Restore it from a backup."
            ) from None
        return cls(path.stem, notebook)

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
        heading = re.match(r"# +(.+)", self.cells[0]["source"]) if self.cells else None
        return heading[1].strip() if heading else self.name

    @cached_property
    def exercise_of(self) -> dict[str, str]:
        """Map the id of each cell that carries points to its exercise, or its rubric row."""
        exercises, latest_answer = {}, ""
        for cell in self.cells:
            name = grade_id(cell)
            if role(cell) is Role.ANSWER:
                latest_answer = name
            if points(cell) is not None:
                stem = re.sub(r"_(examples|hidden)$", "", name)
                follows_answer = stem == name and role(cell) is Role.TEST
                exercises[name] = latest_answer or name if follows_answer else stem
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

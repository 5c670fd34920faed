"""An assignment, as its source notebooks define it: its cells, exercises and points.

Get one from `Course.assignment`. `Assignment.read` reads any notebook file in the same way.

An assignment with several graded notebooks is treated as their cells one after another, with ids
such as `problem1/squares`. What must work on one file at a time goes through `notebooks`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ..support.errors import PegboardError
from .cells import Cell, Notebook, Role, grade_id, is_set_up, nbgrader_metadata, points, role
from .conventions import HIDDEN_SUFFIX, VISIBLE_SUFFIX, cell_prefix, notebook_filename
from .markers import Markers


@dataclass(frozen=True)
class Assignment:
    name: str
    notebook: Notebook
    markers: Markers = field(default_factory=Markers)
    stem: str = ""  # the notebook's name, if it was read from a file
    header_cells: int = 0  # how many of its first cells are the course's header
    prefix: str = ""  # if it is one of several notebooks: what its ids begin with in the whole
    parts: tuple[Assignment, ...] = ()  # if it has several notebooks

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
        return cls(path.stem, notebook, markers or Markers(), stem=path.stem)

    @classmethod
    def joined(cls, notebooks: Sequence[Assignment]) -> Assignment:
        """Return the assignment that consists of these graded notebooks."""
        if len(notebooks) == 1:
            return notebooks[0]
        stems = [notebook.stem for notebook in notebooks]
        parts = tuple(replace(part, prefix=cell_prefix(part.stem, stems)) for part in notebooks)
        cells = []
        for part in parts:
            cells += [_with_prefix(cell, part.prefix) for cell in part.cells]
        first = parts[0]
        return cls(first.name, {**first.notebook, "cells": cells}, first.markers, parts=parts)

    @property
    def notebooks(self) -> tuple[Assignment, ...]:
        """Each graded notebook by itself, with the ids that its file has."""
        return self.parts or (self,)

    @property
    def filename(self) -> str:
        return notebook_filename(self.stem or self.name)

    @property
    def language(self) -> str:
        """The programming language of its kernel, in lower case."""
        kernel = self.notebook.get("metadata", {}).get("kernelspec", {})
        return str(kernel.get("language") or "python").lower()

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
        own_cells = self.cells[self.header_cells :]
        if self.parts or not own_cells or own_cells[0]["cell_type"] != "markdown":
            return self.name
        heading = re.match(r"# +(.+)", own_cells[0]["source"])
        return heading[1].strip() if heading else self.name

    @cached_property
    def exercise_of(self) -> dict[str, str]:
        """Map the id of each cell that carries points to its exercise, or its rubric row."""
        exercises = {}
        if self.parts:
            for part in self.parts:
                for name, exercise in part.exercise_of.items():
                    exercises[part.prefix + name] = part.prefix + exercise
            return exercises

        latest_answer = ""
        for cell in self.cells:
            name = grade_id(cell)
            if role(cell) is Role.ANSWER and cell["cell_type"] == "code":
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


def _with_prefix(cell: Cell, prefix: str) -> Cell:
    """Return a copy of a cell in which nbgrader's id, if it has one, begins with `prefix`."""
    if not grade_id(cell):
        return cell
    fields = {**nbgrader_metadata(cell), "grade_id": prefix + grade_id(cell)}
    return {**cell, "metadata": {**cell["metadata"], "nbgrader": fields}}

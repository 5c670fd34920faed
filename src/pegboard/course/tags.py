"""The cell tags by which Pegboard knows a text cell, whatever language it is written in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Tag:
    """A cell tag, with patterns that recognize its cell in an older notebook without tags."""

    name: str
    old_id: str  # a pattern for the id that Pegboard's own notebooks give the cell
    old_heading: str  # a pattern for the heading that they give it

    def is_on(self, cell: dict[str, Any]) -> bool:
        """Tell whether the cell carries this tag."""
        return self.name in cell["metadata"].get("tags", ())

    def fits(self, cell: dict[str, Any]) -> bool:
        """Tell whether the cell carries this tag, or is such a cell of an older notebook."""
        if self.is_on(cell):
            return True
        if cell["cell_type"] == "code":
            return False
        cell_id = cell.get("id") or cell["metadata"].get("id") or ""  # Colab moves it there
        has_old_id = re.fullmatch(self.old_id, cell_id)
        return bool(has_old_id or re.search(self.old_heading, cell["source"], re.MULTILINE))


SCRATCH_WORK = Tag("scratch-work", "scratch_work", r"(?i)^#+[ \t]*scratch work[ \t]*#*[ \t]*$")
RUBRIC = Tag("rubric", "evaluation", "^## Evaluation")
HINT = Tag("hint", r"\w+_hints(_\d+)?", "<summary>Hint")

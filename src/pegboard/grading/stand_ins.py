"""Correct versions of the earlier exercises, taken from the source notebook's own solutions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property

from ..cells import Cell, Role, role
from ..intake.template import bare
from ..pycode import Statement, reached_from, statements


class StandIns:
    def __init__(self, source_cells: Sequence[Cell]) -> None:
        self._cells = [cell for cell in source_cells if cell["cell_type"] == "code"]
        self.source = cache(self._source)

    @cached_property
    def examples(self) -> frozenset[str]:
        """The functions in worked examples, made bare. They are not the student's work."""
        free = (cell["source"] for cell in self._cells if role(cell) is Role.FREE)
        return frozenset(bare(each) for text in free for each in statements(text) if each.functions)

    @cached_property
    def _exercises(self) -> list[str]:
        answers = (cell for cell in self._cells if role(cell) is Role.ANSWER)
        code = (each for cell in answers for each in statements(cell["source"]))
        return [name for each in code for name in sorted(each.functions)]

    def earlier_than(self, name: str) -> list[str]:
        return self._exercises[: self._exercises.index(name)] if name in self._exercises else []

    def _source(self, names: tuple[str, ...]) -> str:
        """Return the solutions of `names` and what they need, and nothing else."""
        code: list[Statement] = [
            each
            for cell in self._cells
            if role(cell) is not Role.TEST
            for each in statements(cell["source"])
            if role(cell) is not Role.FREE or each.is_import
        ]
        needed = reached_from(names, code)
        return "\n".join(
            [
                "import pegboard",
                *(each.text for each in code if (each.binds | each.changes) & needed),
            ]
        )

"""Correct versions of the earlier exercises, taken from the source notebook's own solutions."""

from __future__ import annotations

import ast
import linecache
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from ..course.cells import Cell, Role, role
from ..syntax.statements import Statement, as_python, bare, reached_from, statements, tree_of
from ..syntax.stubs import is_stub
from .solution import Solution


class StandIns:
    def __init__(self, source_cells: Sequence[Cell], folder: Path | None = None) -> None:
        self._cells = [cell for cell in source_cells if cell["cell_type"] == "code"]
        self._folder = folder  # with the files that the solution may open
        self.source = cache(self._source)

    @cached_property
    def given_names(self) -> frozenset[str]:
        """The names that the locked cells define."""
        given = (cell["source"] for cell in self._cells if role(cell) is Role.GIVEN)
        return frozenset(name for text in given for each in statements(text) for name in each.binds)

    @cached_property
    def solution(self) -> Solution:
        code = self.source((*self.given_names, *self._exercises))
        found = Solution({"__name__": "__main__"}, code, self._folder)
        # Its lines tell a `raise` that was meant from a crash.
        file = f"<solution {hash(code)}>"
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        with found.at_home():
            for node in tree_of(code).body:
                with suppress(NotImplementedError):  # a source may have no solution
                    exec(compile(ast.Module([node], []), file, "exec"), found.names)
        return found

    def close(self) -> None:
        if "solution" in vars(self):
            self.solution.close()

    @property
    def all_code(self) -> str:
        return self.source(tuple(self._exercises))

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

    @cached_property
    def def_lines(self) -> dict[str, str]:
        """The first line of each exercise's function."""
        lines = re.findall(r"(?m)^(def (\w+)\(.*:)", self.all_code)
        return {name: line for line, name in lines if name in self._exercises}

    @cached_property
    def unsolved(self) -> frozenset[str]:
        """The exercises' functions and classes for which the source has only a placeholder."""
        answers = (cell["source"] for cell in self._cells if role(cell) is Role.ANSWER)
        code = (statement for source in answers for statement in statements(source))
        return frozenset(name for each in code if is_stub(each.text) for name in each.functions)

    def earlier_than(self, name: str) -> list[str]:
        """Return the exercises before `name` that have a solution."""
        earlier = self._exercises[: self._exercises.index(name)] if name in self._exercises else []
        return [exercise for exercise in earlier if exercise not in self.unsolved]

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
                *(as_python(each.text) for each in code if (each.binds | each.changes) & needed),
            ]
        )

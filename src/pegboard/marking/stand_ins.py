"""Correct versions of the earlier exercises, taken from the source notebook's own solutions.

A grader makes one `StandIns` for an assignment. `source` gives the code to put in place of a
student's functions, and `solution` is the whole solution, running.
"""

from __future__ import annotations

import ast
import builtins
import linecache
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from ..course.cells import Cell, Role, role
from ..course.variables import variable_exercises
from ..syntax.statements import Statement, as_python, bare, reached_from, statements, tree_of
from ..syntax.stubs import is_stub
from ..syntax.variables import needed_for
from .solution import Solution


class StandIns:
    """All that the source notebook's code tells about its exercises."""

    def __init__(self, source_cells: Sequence[Cell], folder: Path | None = None) -> None:
        self.cells = [cell for cell in source_cells if cell["cell_type"] == "code"]
        self._folder = folder  # with the files that the solution may open
        self.source = cache(self._source)

    def _statements(self, wanted: Role) -> list[Statement]:
        """Return the top-level statements of all cells with this role."""
        code: list[Statement] = []
        for cell in self.cells:
            if role(cell) is wanted:
                code += statements(cell["source"])
        return code

    @cached_property
    def given_names(self) -> frozenset[str]:
        """The names that the locked cells define."""
        names: set[str] = set()
        for statement in self._statements(Role.GIVEN):
            names |= statement.binds
        return frozenset(names)

    @cached_property
    def solution(self) -> Solution:
        """The solutions and the given code, run in a namespace of their own."""
        code = self.source((*self.given_names, *self._exercises))
        solution = Solution({"__name__": "__main__"}, code, self._folder)
        # Its lines tell a `raise` that was meant from a crash.
        file = f"<solution {hash(code)}>"
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        with solution.at_home():
            for node in tree_of(code).body:
                with suppress(NotImplementedError):  # a source may have no solution
                    exec(compile(ast.Module([node], []), file, "exec"), solution.names)
        return solution

    def close(self) -> None:
        if "solution" in vars(self):
            self.solution.close()

    @property
    def all_code(self) -> str:
        """The code of all the exercises' solutions."""
        return self.source(tuple(self._exercises))

    @cached_property
    def examples(self) -> frozenset[str]:
        """The functions in worked examples, as `bare` text. They are not the student's work."""
        free = self._statements(Role.FREE)
        return frozenset(bare(statement) for statement in free if statement.functions)

    @cached_property
    def _exercises(self) -> list[str]:
        """The names of the functions and classes in the answer cells, in the notebook's order."""
        names = []
        for statement in self._statements(Role.ANSWER):
            names += sorted(statement.functions)
        return names

    @cached_property
    def def_lines(self) -> dict[str, str]:
        """The first line of each exercise's function."""
        lines = re.findall(r"(?m)^(def (\w+)\(.*:)", self.all_code)
        return {name: line for line, name in lines if name in self._exercises}

    @cached_property
    def unsolved(self) -> frozenset[str]:
        """The exercises' functions and classes for which the source has only a placeholder."""
        names: set[str] = set()
        for statement in self._statements(Role.ANSWER):
            if is_stub(statement.text):
                names |= statement.functions
        return frozenset(names)

    @cached_property
    def variables(self) -> list[str]:
        """The exercises whose answer is a variable."""
        return list(variable_exercises(self.cells))

    @cached_property
    def _in_order(self) -> list[str]:
        """The functions, classes and variables of the exercises, in the notebook's order."""
        names = []
        for statement in self._statements(Role.ANSWER):
            names += sorted(statement.functions | statement.binds.intersection(self.variables))
        return names

    @cached_property
    def _without_a_stand_in(self) -> set[str]:
        """The unsolved exercises, and the variables that need the keyboard or an unlocked cell."""
        names = set(self.unsolved)
        for variable in self.variables:
            code = statements(self.source((variable,)))
            defined = {name for statement in code for name in statement.binds}
            at_hand = defined | vars(builtins).keys() - {"input"}
            if not reached_from([variable], code) <= at_hand:
                names.add(variable)
        return names

    def earlier_than(self, name: str) -> list[str]:
        """Return the exercises before `name` that have a stand-in."""
        if name not in self._in_order:
            return []
        earlier = self._in_order[: self._in_order.index(name)]
        return [exercise for exercise in earlier if exercise not in self._without_a_stand_in]

    def _source(self, names: tuple[str, ...]) -> str:
        """Return the solutions of `names` and what they need, and nothing else."""
        code: list[Statement] = []
        for cell in self.cells:
            if role(cell) is Role.FREE:  # of a worked example, only the imports count
                code += [line for line in statements(cell["source"]) if line.is_import]
            elif role(cell) is not Role.TEST:
                code += statements(cell["source"])
        lines = [as_python(statement.text) for statement in needed_for(names, code)]
        return "\n".join(["import pegboard", *lines])

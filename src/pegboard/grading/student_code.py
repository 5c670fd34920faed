"""Answers questions about a student's code by reading it. Nothing here runs it."""

from __future__ import annotations

import builtins
from functools import cached_property

from ..course.cells import Cell, Role, evaluated, role
from ..marking.stand_ins import StandIns
from ..syntax.statements import as_python, bare, folded, reached_from, statements
from ..syntax.stubs import keeps_the_placeholder
from .variable_stand_ins import VariableCode

# The sandbox gives each call its own `input` and `print`, so a variable cannot hide those.
_BUILT_INS = vars(builtins).keys() - {"input", "print", "exit", "quit"}


class StudentCode:
    """The statements of a student's own cells, down to the last test."""

    def __init__(self, cells: list[Cell], stand_ins: StandIns) -> None:
        self._stand_ins = stand_ins
        # What stands below the last test, such as a challenge, is no part of the graded program.
        running = self._running = evaluated(cells)
        tests = [index for index, cell in enumerate(running) if role(cell) is Role.TEST]
        self._cells = []
        for cell in running[: max(tests, default=0)]:
            if role(cell) in (Role.ANSWER, Role.FREE):
                self._cells.append(statements(cell["source"]))
        self.statements = [statement for cell in self._cells for statement in cell]
        self.misspellings = self._find_misspellings()

    def _find_misspellings(self) -> dict[str, str]:
        """Map each unwritten exercise to a function whose name differs only in capitals or _."""
        written: set[str] = set()
        for statement in self.statements:
            if statement.functions and not keeps_the_placeholder(statement.text):
                written |= statement.functions
        misspellings = {}
        for exercise in self._stand_ins.def_lines:
            similar = [name for name in written if folded(name) == folded(exercise)]
            if len(similar) == 1 and similar != [exercise]:
                misspellings[exercise] = similar[0]
        return misspellings

    @cached_property
    def python(self) -> str:
        """All of it that Python can read, without the notebook's worked examples."""
        texts = []
        for statement in self.statements:
            is_example = bare(statement) in self._stand_ins.examples
            if not is_example and not statements(statement.text)[0].broken:
                texts.append(as_python(statement.text))
        return "\n".join(texts)

    def stand_ins_for(self, exercise: str) -> tuple[str, ...]:
        """Return the names that may be replaced, so that a fault elsewhere does not cost here.

        They are the earlier exercises that it uses, and built-ins that another cell has hidden.
        """
        if exercise in self._stand_ins.variables:
            return self.variable(exercise).stand_ins()
        function = self.misspellings.get(exercise, exercise)
        used = reached_from([function], self.statements)
        names = []
        for earlier in self._stand_ins.earlier_than(exercise):
            for name in (earlier, self.misspellings.get(earlier, earlier)):
                if name in used and name not in names:
                    names.append(name)
        names = [name for name in names if name not in self._variables_beside(function)]
        hidden_built_ins = self._variables_of_other_cells(function) & used & _BUILT_INS
        return (*names, *sorted(hidden_built_ins))

    def variable(self, name: str) -> VariableCode:
        """Return the student's code for an exercise whose answer is a variable."""
        return VariableCode(name, self._running, self._stand_ins)

    def _variables_beside(self, function: str) -> set[str]:
        """Return the exercises' variables that a function's own cell sets, as a part of it."""
        variables: set[str] = set()
        for cell in self._cells:
            if any(function in statement.functions for statement in cell):
                for statement in cell:
                    variables |= statement.binds.intersection(self._stand_ins.variables)
        return variables

    def _variables_of_other_cells(self, function: str) -> set[str]:
        variables: set[str] = set()
        for cell in self._cells:
            if any(function in statement.functions for statement in cell):
                continue
            for statement in cell:
                if not statement.is_import:
                    variables |= statement.binds - statement.functions
        return variables

    def stand_in_source(self, names: tuple[str, ...]) -> str:
        """Return code that defines the stand-ins, under the student's own spellings too."""
        meant = {misspelling: exercise for exercise, misspelling in self.misspellings.items()}
        lines = [self._stand_ins.source(tuple(meant.get(name, name) for name in names))]
        for name in names:
            lines.append(f"{name} = {meant.get(name, name)}")  # `sum = sum` finds the built-in
        return "\n".join(lines)

    def is_the_only_version(self, cell_source: str) -> bool:
        """Tell whether a cell has a syntax error, and holds the only definition of an exercise."""
        first = statements(cell_source)[0]
        defined: set[str] = set()
        for statement in self.statements:
            if not statement.broken:
                defined |= statement.functions
        missing_exercises = self._stand_ins.def_lines.keys() - defined
        return first.broken and bool(first.functions & missing_exercises)

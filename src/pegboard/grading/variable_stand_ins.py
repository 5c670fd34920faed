"""Stand-ins for variables, so that a wrong `total` does not cost again in `average`.

A function is simply called with the stand-ins in place. A variable has to be worked out again, by
running the student's own statements for it once more.
"""

from __future__ import annotations

from ..course.cells import Cell, Role, role
from ..marking.stand_ins import StandIns
from ..syntax.statements import Statement, as_python, statements
from ..syntax.variables import names_tested, names_written, needed_for


class VariableCode:
    """The student's statements that run before the tests of one variable."""

    def __init__(self, name: str, cells: list[Cell], stand_ins: StandIns) -> None:
        self._name = name
        self._stand_ins = stand_ins
        self._cells: list[tuple[Statement, ...]] = []
        above: list[tuple[Statement, ...]] = []
        for cell in cells:
            if role(cell) in (Role.ANSWER, Role.FREE):
                above.append(statements(cell["source"]))
            elif role(cell) is Role.TEST and name in names_tested(cell["source"]):
                self._cells = list(above)

    def stand_ins(self) -> tuple[str, ...]:
        """Return the earlier exercises that the variable is worked out from."""
        earlier = set(self._stand_ins.earlier_than(self._name))
        for cell in self._cells:  # what the variable's own cell sets is part of its answer
            written = {name for statement in cell for name in names_written(statement)}
            if self._name in written:
                earlier -= written
        used: set[str] = set()
        changed: set[str] = set()
        for statement in self._needed(earlier):
            used |= statement.uses
            changed |= names_written(statement)
        if changed & self._stand_ins.given_names:
            return ()  # a second run would change the given data twice
        return tuple(sorted(used & earlier))

    def again(self, stand_ins: tuple[str, ...]) -> str:
        """Return the code that works the variable out from these stand-ins."""
        return "\n".join(as_python(statement.text) for statement in self._needed(set(stand_ins)))

    def _needed(self, known: set[str]) -> list[Statement]:
        code = [statement for cell in self._cells for statement in cell if not statement.broken]
        return needed_for([self._name], code, known)

"""A panel for trying a scoring function on a guess and a code of the student's choice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pegboard import results

from .visible import drawing
from .visible.colors import pins_of
from .visible.guessing import PegBoard


class ScoringPanel(PegBoard):
    """Calls the function `name` whenever a peg changes, and draws the pins that it returns."""

    def __init__(self, name: str, colors: Sequence[str], length: int, gives: type | None) -> None:
        self.title = f"Try {name}"
        self._name, self._colors, self._length = name, colors, length
        self._gives = gives
        self._result: list[Any] = []  # empty, or the one result, which may be None

    def controls(self) -> Sequence[Sequence[Any]]:
        start = [self._colors[0]] * self._length
        self._rows = []
        for label in ("Guess 1", "Code 1"):
            self._rows.append(self.peg_dropdowns(self._colors, start, self.begin, [label]))
        return [*self._rows, [self.button("Try it", self.begin, "main")]]

    def _codes(self) -> tuple[Any, ...]:
        """Return the chosen guess and code: as strings if the colors are letters, else as lists."""
        guess = [peg.value for peg in self._rows[0]]
        code = [peg.value for peg in self._rows[1]]
        if isinstance(self._colors, str):
            return "".join(guess), "".join(code)
        return guess, code

    def begin(self) -> None:
        self._result = []
        self._result = results(self._name, [self._codes()])

    def draw(self) -> tuple[str, str]:
        guess, code = self._codes()
        picture = drawing.row("Guess", guess, self._pins(self._result[0]) if self._result else "")
        said = f"Your function returned {self._result[0]!r}" if self._result else ""
        return picture + drawing.row("Code", code) + self.news(said[:200]), ""

    def _pins(self, result: Any) -> str:
        """Draw a result. `[1, 2]` is other pins than `(1, 2)`, so it must have the stated type."""
        pins = pins_of(result) if self._gives in (None, type(result)) else None
        return drawing.pins(*pins, self._length) if pins else "The board cannot read this as pins."


def try_scoring(
    name: str, colors: Sequence[str], length: int = 4, gives: type | None = None
) -> None:
    """Show the panel. `gives` is the type of a right result: `int`, `tuple` or `list`.

    If `colors` is a string of letters, the codes are strings too.
    """
    ScoringPanel(name, colors[:], length, gives).show()

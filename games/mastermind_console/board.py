"""The board of `mastermind_console`. All that it shows is read from what `main` printed."""

from __future__ import annotations

import re

from ..console import COLORS, codes_shown
from . import drawing
from .guessing import GuessingBoard
from .replay import Replay, new_seed

_CLUE = re.compile(r"clue\W*is([^\n]*)", re.IGNORECASE)
_TRIES = re.compile(r"have\W*(-?\d{1,3})\W*(?:guess|tries)", re.IGNORECASE)
_WON = re.compile(r"you\W*finished", re.IGNORECASE)
_OVER = re.compile(r"you\W*finished|no\W*more\W*guesses|play\W*again", re.IGNORECASE)


class ConsoleBoard(GuessingBoard):
    title = "Mastermind in ten tries"

    def new_game(self) -> Replay:
        return Replay("main", new_seed())

    def typed(self, guess: list[str]) -> list[str]:
        return [str(self.colors.index(color)) for color in guess]

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        if clue := _CLUE.search(reply):
            return clue[1].count("2"), clue[1].count("1")
        return (4, 0) if _WON.search(reply) else None

    def is_over(self) -> bool:
        return super().is_over() or bool(self.game and _OVER.search(self.game.replies[-1]))

    def heading(self) -> str:
        if self.game is None:
            return drawing.row("Code", drawing.HOLE * 4)
        last = self.game.replies[-1]
        if self.is_over():
            won = _WON.search(last) and self.rounds()
            codes = [self.rounds()[-1][0]] if won else codes_shown(last)
            return drawing.row("Code", codes[0] if codes else drawing.HOLE * 4)
        tries = _TRIES.findall(last)
        left = drawing.meter(f"Tries left: {tries[-1]}", int(tries[-1]) / 10) if tries else ""
        return left + drawing.row("Code", drawing.HOLE * 4)

    def ending(self) -> str:
        lost = len(self.rounds()) == 10 and self.pins_in(self.rounds()[-1][1]) != (4, 0)
        news = "No tries left. The code is shown at the top." if lost else super().ending()
        return f"{news} Press New game to play again."


def console_board() -> None:
    ConsoleBoard(COLORS).show()

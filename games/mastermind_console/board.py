"""The board of `mastermind_console`. All that it shows is read from what `main` printed."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence

from pegboard import Replay

from ..pegs.visible import drawing
from ..pegs.visible.guessing import GuessingBoard
from .visible import CLUE, PEGS, TRIES, asks_for_a_guess, colors_in, news_in

_LABELLED_CLUE = re.compile(r"clue[^\d\n]*([12, ]*)", re.IGNORECASE)  # one without brackets


class ConsoleBoard(GuessingBoard):
    title = "Mastermind in ten tries"

    def new_game(self) -> Replay:
        return Replay("main", random.SystemRandom().randrange(1_000_000))

    def typed(self, guess: list[str]) -> list[str]:
        return [str(self.colors.index(color)) for color in guess]

    def _replies(self) -> list[str]:
        return self.game.outcome.replies if self.game else [""]

    def _named_in(self, reply: str) -> list[str]:
        return colors_in(news_in(reply, self._replies()[0]), self.colors)

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        if clue := CLUE.search(reply) or _LABELLED_CLUE.search(reply):
            return clue[0].count("2"), clue[0].count("1")
        # A win shows the guess, but no clue and no hidden colors.
        is_won = (
            not asks_for_a_guess(reply, self._replies()[0]) and len(self._named_in(reply)) <= PEGS
        )
        return (PEGS, 0) if is_won else None

    def is_over(self) -> bool:
        replies = self._replies()
        return super().is_over() or (
            bool(self.rounds()) and not asks_for_a_guess(replies[-1], replies[0])
        )

    def heading(self) -> str:
        replies, hidden = self._replies(), drawing.row("Code", drawing.HOLE * PEGS)
        if self.is_over():
            named = self._named_in(replies[-1])
            if self.rounds() and self.pins_in(replies[-1]) == (PEGS, 0):
                return drawing.row("Code", self.rounds()[-1][0])
            return drawing.row("Code", named[-PEGS:]) if len(named) > PEGS else hidden
        lines = news_in(replies[-1], replies[0]) if self.rounds() else replies[0].split("\n")[:1]
        counts = re.findall(r"-?\d{1,3}", _LABELLED_CLUE.sub("", CLUE.sub("", "\n".join(lines))))
        if not counts:
            return hidden
        return drawing.meter(f"Tries left: {counts[-1]}", int(counts[-1]) / TRIES) + hidden

    def ending(self) -> str:
        lost = len(self.rounds()) == TRIES and self.pins_in(self.rounds()[-1][1]) != (PEGS, 0)
        news = "No tries left." if lost else super().ending()
        return f"{news} Press New game to play again."


def play(colors: Sequence[str]) -> None:
    ConsoleBoard(tuple(colors), PEGS).show()

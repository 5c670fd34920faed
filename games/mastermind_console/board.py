"""The board of `mastermind_console`. All that it shows is read from what `main` printed."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Any

from pegboard import Fault, Replay, words

from ..pegs.visible import drawing
from ..pegs.visible.guessing import GuessingBoard
from .visible import (
    CLUE,
    FIRST_COLOR_ONLY,
    PEGS,
    TRIES,
    asks_for_a_guess,
    news_in,
    revealed,
)

# A clue without brackets: after its label, or on the next lines, if they hold nothing else.
_LABELLED_CLUE = re.compile(r"clue[^\d\n]*(?:[12]|[^\w\n])*(?:\n(?:[12]|[^\w\n])*$)*", re.I | re.M)


class ConsoleBoard(GuessingBoard):
    title = "Mastermind in ten tries"

    def __init__(self, colors: Sequence[str], won: str) -> None:
        super().__init__(colors, PEGS)
        self._ways_to_say_won = [words(part) for part in re.split("[.!]", won) if words(part)]

    def new_game(self) -> Replay:
        return Replay("main", random.SystemRandom().randrange(1_000_000))

    def controls(self) -> Sequence[Sequence[Any]]:
        *rows, buttons = super().controls()
        self._again = [
            self.button(f"Type {key}", partial(self._type, key), once=True) for key in "yn"
        ]
        return [*rows, [*buttons, *self._again]]

    def _type(self, key: str) -> None:
        """Answer the question whether to play again."""
        if self.game and self._asks_again():
            self.game.send(key)
            if not self.is_over():  # or the finished game stays on the board
                self.guesses, self.start = [], len(self.game.answers)

    def _asks_again(self) -> bool:
        """Tell whether a game has ended, and `main` is waiting to hear whether to play again."""
        return self.is_over() and not super().is_over()

    def typed(self, guess: list[str]) -> list[str]:
        return [str(self.colors.index(color)) for color in guess]

    def _replies(self) -> list[str]:
        return self.game.outcome.replies if self.game else [""]

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        """Read the pins from a printed clue: each 2 is a black pin, and each 1 a white one."""
        labelled = _LABELLED_CLUE.search(reply)
        if labelled and "None" in labelled[0]:  # whatever else was printed, that is the clue
            return None
        if clue := CLUE.search(reply) or labelled:
            return clue[0].count("2"), clue[0].count("1")
        return (PEGS, 0) if self._says_won(reply) else None  # a win shows no clue

    def _says_won(self, reply: str) -> bool:
        """Tell whether a sentence of the reply begins as one of the task's for a win does."""
        for sentence in re.split(r"[.!\n]", reply):
            said = words(sentence)
            if any(said[: len(way)] == way for way in self._ways_to_say_won):
                return True
        return False

    def is_over(self) -> bool:
        replies = self._replies()
        return super().is_over() or not asks_for_a_guess(replies[-1], replies[0])

    def code(self) -> Sequence[str] | None:
        """Learn the code by losing a copy of this game, since a win may be a bug."""
        if not self.game:
            return None
        lost = copy(self.game)
        lost.answers = lost.answers[: self.start]
        try:
            lost.send(*FIRST_COLOR_ONLY[: TRIES * PEGS])
        except Fault:
            return None
        ending = revealed(lost.outcome.replies[self.start :], self.colors)
        if not ending or ending[0] == [self.colors[0]] * PEGS:
            return None
        return ending[0]

    def heading(self) -> str:
        """Draw the hidden code, under a meter of the tries that `main` says are left."""
        replies, code = self._replies(), super().heading()
        if self.is_over():
            return code
        lines = news_in(replies[-1], replies[0]) if self.rounds() else replies[-1].split("\n")[:1]
        without_clues = _LABELLED_CLUE.sub("", CLUE.sub("", "\n".join(lines)))
        counts = re.findall(r"-?\d{1,3}", without_clues)
        if not counts:
            return code
        return drawing.meter(f"Tries left: {counts[-1]}", int(counts[-1]) / TRIES) + code

    def draw(self) -> tuple[str, str]:
        picture, transcript = super().draw()
        for button in self._again:
            button.disabled = not self._asks_again()
        if self.rounds() and not self.is_over():  # end on the clue, not on the next menu
            lines, menu = transcript.split("\n"), self._replies()[0].split("\n")
            while lines[-1] in menu:
                lines.pop()
            transcript = "\n".join(lines)
        return picture, transcript

    def ending(self) -> str:
        rounds, news = self.rounds(), super().ending()
        reply = rounds[-1][1] if rounds else ""
        is_right = bool(rounds) and rounds[-1][0] == list(self.code() or ())
        if self._says_won(reply) and not self.code():
            news = f"Your code says that you cracked the code with guess {len(rounds)}."
        elif is_right and not self._says_won(reply):
            news = "Your last guess is the hidden code, but the board reads no win in the reply."
        elif len(rounds) == TRIES and not self._says_won(reply):
            news = "No tries left."
        if self._asks_again():
            return f"{news} To play again, press the button “Type y”."
        return f"{news} Press New game to play again."


def play(colors: Sequence[str], won: str = "Correct! You finished in") -> None:
    """Show the board. It recognizes a win by a sentence of `won`."""
    ConsoleBoard(tuple(colors), won).show()

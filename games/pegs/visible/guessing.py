"""A board on which the player guesses a code of four colors, and the student's code scores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from . import drawing
from .board import Board, color_label
from .replay import Replay


class GuessingBoard(Board):
    def __init__(self, colors: Sequence[str]) -> None:
        self.colors = colors
        self.game: Replay | None = None
        self._guesses: list[list[str]] = []
        self._next_peg = 0

    def new_game(self) -> Replay:
        raise NotImplementedError

    def typed(self, guess: list[str]) -> list[str]:
        """Return the answers that a player would type for this guess."""
        return guess

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        """Read the black and the white pins from what was printed after a guess."""
        raise NotImplementedError

    def heading(self) -> str:
        """Return the HTML above the history."""
        code = self.game.arguments[0] if self.game and self.is_over() else drawing.HOLE * 4
        return drawing.row("Code", code)

    def is_over(self) -> bool:
        return bool(self.game and self.game.finished)

    def controls(self) -> Sequence[Sequence[Any]]:
        self._pegs = self.peg_dropdowns(self.colors)
        self._guess = self.button("Guess", self._make_guess, "main")
        palette = [
            self.button(color_label(color), partial(self._place, color), "small")
            for color in self.colors
        ]
        return [self._pegs, palette, [self._guess, self.button("New game", self.begin)]]

    def begin(self) -> None:
        self.game, self._guesses, self._next_peg = None, [], 0
        game = self.new_game()
        game.send()
        self.game = game

    def _place(self, color: str) -> None:
        """Fill the pegs from left to right, for those who would rather not open four dropdowns."""
        peg, self._next_peg = self._pegs[self._next_peg], (self._next_peg + 1) % len(self._pegs)
        peg.value = color

    def _make_guess(self) -> None:
        if self.game is None:
            self.begin()
        assert self.game is not None
        guess, played = [peg.value for peg in self._pegs], len(self.rounds())
        self.game.send(*self.typed(guess))
        self._guesses[played:] = [guess]
        self._next_peg = 0

    def rounds(self) -> list[tuple[list[str], str]]:
        """Return each guess so far, with what the student's code printed after it."""
        if self.game is None:
            return []
        each = len(self.typed([self.colors[0]] * 4))
        return list(zip(self._guesses, self.game.replies[each::each], strict=False))

    def draw(self) -> tuple[str, str]:
        rows = [self.heading()]
        for number, (guess, reply) in enumerate(self.rounds(), start=1):
            pins = self.pins_in(reply)
            rows.append(
                drawing.row(number, guess, drawing.pins(*pins) if pins else "no score shown")
            )
        self._guess.disabled = self.is_over()
        if self.is_over():
            rows.append(drawing.news(self.ending()))
        else:
            rows.append(drawing.row("Next", [peg.value for peg in self._pegs]))
        return "".join(rows), self.game.outcome.transcript if self.game else ""

    def ending(self) -> str:
        rounds = self.rounds()
        if rounds and self.pins_in(rounds[-1][1]) == (4, 0):
            return f"🎉 You cracked the code with guess {len(rounds)}!"
        return "Your code has ended the game."

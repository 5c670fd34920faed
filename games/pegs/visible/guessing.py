"""Boards with pegs, and the one on which the player guesses while the student's code scores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegboard import Board, Replay

from . import drawing
from .colors import label


class PegBoard(Board):
    style = drawing.STYLE

    def peg_dropdowns(
        self,
        colors: Sequence[Any],
        start: Sequence[Any],
        on_change: Callable[[], None] = lambda: None,
        labels: Sequence[str] = ("Peg 1",),
    ) -> list[Any]:
        """Make a dropdown for each peg of `start`. Those without a label are numbered."""
        options = [(label(color), color) for color in colors]
        names = [*labels, *map(str, range(len(labels) + 1, len(start) + 1))]
        pegs = zip(names, start, strict=True)
        return [self.dropdown(name, options, on_change, colors.index(peg)) for name, peg in pegs]


class GuessingBoard(PegBoard):
    def __init__(self, colors: Sequence[str], length: int = 4) -> None:
        self.colors, self.length = colors, length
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
        code = (
            self.game.arguments[0] if self.game and self.is_over() else drawing.HOLE * self.length
        )
        return drawing.row("Code", code)

    def is_over(self) -> bool:
        return bool(self.game and self.game.finished)

    def controls(self) -> Sequence[Sequence[Any]]:
        self._pegs = self.peg_dropdowns(self.colors, [self.colors[0]] * self.length)
        self._guess = self.button("Guess", self._make_guess, "main")
        palette = [
            self.button(label(color), partial(self._place, color), "small") for color in self.colors
        ]
        return [self._pegs, palette, [self._guess, self.button("New game", self.begin)]]

    def begin(self) -> None:
        self.game, self._guesses, self._next_peg = None, [], 0
        game = self.new_game()
        game.send()
        self.game = game

    def _place(self, color: str) -> None:
        """Fill the pegs from left to right, for those who would rather not open the dropdowns."""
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
        each = len(self.typed([self.colors[0]] * self.length))
        return list(zip(self._guesses, self.game.outcome.replies[each::each], strict=False))

    def draw(self) -> tuple[str, str]:
        rows = [self.heading()]
        for number, (guess, reply) in enumerate(self.rounds(), start=1):
            pins = self.pins_in(reply)
            rows.append(
                drawing.row(
                    number, guess, drawing.pins(*pins, self.length) if pins else "no score shown"
                )
            )
        self._guess.disabled = self.is_over()
        if self.is_over():
            rows.append(self.news(self.ending()))
        else:
            rows.append(drawing.row("Next", [peg.value for peg in self._pegs]))
        return "".join(rows), self.game.outcome.transcript if self.game else ""

    def ending(self) -> str:
        rounds = self.rounds()
        if rounds and self.pins_in(rounds[-1][1]) == (self.length, 0):
            return f"🎉 You cracked the code with guess {len(rounds)}!"
        return "Your code has ended the game."

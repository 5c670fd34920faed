"""Boards with pegs, and the one on which the player guesses while the student's code scores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegboard import Board, Replay

from . import drawing
from .colors import label

NUMBER = r"(?<!\w)(?<!\d\.)-?\d{1,3}\b(?!\.\d)"  # a whole one, with its sign


class PegBoard(Board):
    """A board with the styles and the dropdowns for pegs."""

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
    """A board that types the player's guesses into the student's game, and draws its replies.

    A subclass says how to start the game (`new_game`) and how to read a score (`pins_in`).
    """

    start = 0  # how many answers were typed before this game

    def __init__(self, colors: Sequence[str], length: int = 4) -> None:
        self.colors, self.length = colors, length
        self.game: Replay | None = None
        self.guesses: list[list[str]] = []
        self._next_peg = 0

    def new_game(self) -> Replay:
        """Return a replay of the student's game, with no answers yet."""
        raise NotImplementedError

    def typed(self, guess: list[str]) -> list[str]:
        """Return the answers that a player would type for this guess."""
        return guess

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        """Read the black and the white pins from what was printed after a guess."""
        raise NotImplementedError

    def code(self) -> Sequence[str] | None:
        """Return the hidden code, if the board can know it."""
        return self.game.arguments[0] if self.game else None

    def heading(self) -> str:
        """Return the HTML above the history."""
        code = self.code() if self.is_over() else None
        return drawing.row("Code", code or drawing.HOLE * self.length)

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
        self.game = None
        self.guesses = []
        self.start = 0
        self._next_peg = 0
        game = self.new_game()
        game.send()
        self.game = game

    def _place(self, color: str) -> None:
        """Fill the pegs from left to right, for those who would rather not open the dropdowns."""
        peg = self._pegs[self._next_peg]
        self._next_peg = (self._next_peg + 1) % len(self._pegs)
        peg.value = color

    def _make_guess(self) -> None:
        if self.game is None:
            self.begin()
        assert self.game is not None
        guess = [peg.value for peg in self._pegs]
        played = len(self.rounds())
        self.game.send(*self.typed(guess))
        self.guesses[played:] = [guess]
        self._next_peg = 0

    def rounds(self) -> list[tuple[list[str], str]]:
        """Return each guess so far, with what the student's code printed after it."""
        if self.game is None:
            return []
        answers_per_guess = len(self.typed([self.colors[0]] * self.length))
        replies = self.game.outcome.replies[self.start + answers_per_guess :: answers_per_guess]
        return list(zip(self.guesses, replies, strict=False))

    def draw(self) -> tuple[str, str]:
        rows = []
        for number, (guess, reply) in enumerate(self.rounds(), start=1):
            pins = self.pins_in(reply)
            beside = (
                drawing.pins(*pins, self.length) if pins else "The board cannot read a score here."
            )
            rows.append(drawing.row(number, guess, beside))
        self._guess.disabled = self.is_over()
        if self.is_over():
            bottom = self.news(self.ending())
        else:
            arrow = ["▲" if place == self._next_peg else "" for place in range(self.length)]
            pegs = [peg.value for peg in self._pegs]
            bottom = drawing.row("Next", pegs, "A color button sets the peg at ▲", arrow)
        picture = drawing.table(self.heading(), rows, bottom)
        return picture, self.game.outcome.transcript if self.game else ""

    def ending(self) -> str:
        """Return the line that says how the game ended."""
        rounds, code = self.rounds(), self.code()
        if not (rounds and code):
            return "Your code has ended the game."
        guess, reply = rounds[-1]
        if guess != list(code):
            return "Your code ended the game, but your last guess is not the hidden code."
        if self.pins_in(reply) != (self.length, 0):
            return "Your last guess is the hidden code, but the board reads no win in the reply."
        return f"🎉 You cracked the code with guess {len(rounds)}!"

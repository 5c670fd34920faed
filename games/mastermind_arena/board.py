"""The board of `mastermind_arena`: the student sets a secret, and watches their player."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from pegboard import Failure, Fault, trial

from ..pegs.visible import drawing
from ..pegs.visible.guessing import PegBoard
from .visible.game import MastermindRules
from .visible.matches import MOST_TURNS, take_turn

_SIGNS = ("✗", "↔", "✓")  # Wrong, Misplaced, Correct


class ArenaBoard(PegBoard):
    title = "The arena"

    def controls(self) -> Sequence[Sequence[Any]]:
        places = [f"Place {place}" for place in range(4)]
        self._secret = self.peg_dropdowns(range(6), (3, 0, 5, 3), self._reset, places)
        self._moves = [
            self.button("Next turn", self._turn, "main"),
            self.button("Play to the end", self._finish),
        ]
        return [self._secret, [*self._moves, self.button("Start again", self._reset)]]

    def begin(self) -> None:
        self._reset()
        self._turn()  # so that an unfinished player is named at once
        self._reset()

    def _reset(self) -> None:
        self._rules = MastermindRules(secret=[peg.value for peg in self._secret], m=6)
        self._position = self._rules.first_position()

    def _is_over(self) -> bool:
        return self._rules.finished(self._position) or len(self._position.guesses) >= MOST_TURNS

    def _turn(self) -> None:
        """Let the student's player make one guess."""
        seed = random.SystemRandom().randrange(1_000_000)
        after = take_turn(trial("next_movement"), self._rules, self._position, seed)
        if isinstance(after, Failure):
            raise Fault(after)
        self._position = after

    def _finish(self) -> None:
        while not self._is_over():
            self._turn()

    def draw(self) -> tuple[str, str]:
        position = self._position
        secret = drawing.row(
            "Secret", [peg.value for peg in self._secret], "hidden from your player"
        )
        rows = []
        news = ""
        for number, guess in enumerate(position.guesses, start=1):
            signs = [_SIGNS[mark] for mark in position.correctness[number - 1]]
            rows.append(drawing.row(number, guess, under=signs))
        for button in self._moves:
            button.disabled = self._is_over()
        if self._rules.finished(position):
            news = self.news(f"🎉 Your player won with turn {len(position.guesses)}!")
        elif self._is_over():
            news = self.news(f"Not found in {MOST_TURNS} turns.")
        key = '<div class="pb-caption">✓ Correct, ↔ Misplaced, ✗ Wrong</div>'
        return drawing.table(secret, rows, news + key), ""


def play() -> None:
    """Show the board."""
    ArenaBoard().show()

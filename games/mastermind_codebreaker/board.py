"""The two boards of `mastermind_codebreaker`: the student guesses, or holds the secret."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pegboard import Replay, results

from ..pegs.visible import drawing
from ..pegs.visible.guessing import GuessingBoard, PegBoard
from .visible.cases import EFFORT
from .visible.replies import ALL_CODES, LETTERS
from .visible.simulated_players import Pins, guess_in, pegs_in


class UserGuessesBoard(GuessingBoard):
    title = "You guess"

    def new_game(self) -> Replay:
        return Replay("user_guesses", *results("random_combination", [()]))

    def typed(self, guess: list[str]) -> list[str]:
        return ["".join(guess)]

    def pins_in(self, reply: str) -> Pins | None:
        return pegs_in(reply)


class CodebreakerBoard(PegBoard):
    title = "The computer guesses"

    def __init__(self) -> None:
        self._game: Replay | None = None
        self._turns: list[tuple[str, Pins]] = []
        self._possible = len(ALL_CODES)

    def controls(self) -> Sequence[Sequence[Any]]:
        self._secret = self.peg_dropdowns(LETTERS, "GRYB")
        self._pins = [self.dropdown(kind, range(5)) for kind in ("Black", "White")]
        self._answer = self.button("Answer", self._give_answer, "main")
        return [self._secret, [*self._pins, self._answer, self.button("New game", self.begin)]]

    def begin(self) -> None:
        self._game, self._turns, self._possible = None, [], len(ALL_CODES)
        game = Replay("computer_guesses", effort=EFFORT)
        game.send()
        self._game = game

    def _give_answer(self) -> None:
        if self._game is None:
            self.begin()
            return
        self._game.send(*(str(pin.value) for pin in self._pins))
        self._turns = self._read_turns(self._game)
        codes = list(ALL_CODES)
        for guess, pins in self._turns:
            scores = results("check_guess", [(guess, code) for code in codes])
            codes = [
                code for code, got in zip(codes, scores, strict=True) if got in (pins, [*pins])
            ]
        self._possible = len(codes)

    @staticmethod
    def _read_turns(game: Replay) -> list[tuple[str, Pins]]:
        turns: list[tuple[str, Pins]] = []
        for shown, answer in zip(game.outcome.replies, game.answers, strict=False):
            if guess := guess_in(shown):
                turns.append((guess, (int(answer), 0)))
            elif turns:
                turns[-1] = turns[-1][0], (turns[-1][1][0], int(answer))
        return turns

    def draw(self) -> tuple[str, str]:
        game = self._game
        text = f"Codes still possible: {self._possible:,}"
        rows = [drawing.meter(text, self._possible / len(ALL_CODES))]
        rows.append(drawing.row("Secret", [peg.value for peg in self._secret], "only you see it"))
        for number, (guess, pins) in enumerate(self._turns, start=1):
            rows.append(drawing.row(number, guess, drawing.pins(*pins)))
        self._answer.disabled = bool(game and game.finished)
        if game and game.finished:
            won = self._turns and self._turns[-1][1][0] == 4
            found = f"🎉 Your code found the secret with guess {len(self._turns)}!"
            rows.append(self.news(found if won else "Your code has ended the game."))
        elif game and (next_guess := guess_in(game.outcome.replies[-1])):
            black, white = (pin.value for pin in self._pins)
            asking = f"Your answer: {black} black, {white} white?"
            rows.append(drawing.row(len(self._turns) + 1, next_guess, asking))
        return "".join(rows), game.outcome.transcript if game else ""


def play_user_guesses() -> None:
    UserGuessesBoard(LETTERS).show()


def play() -> None:
    CodebreakerBoard().show()

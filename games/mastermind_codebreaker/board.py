"""The two boards of `mastermind_codebreaker`: the student guesses, or holds the secret."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pegboard import Replay, mentions, results

from ..pegs.visible import drawing
from ..pegs.visible.guessing import NUMBER, GuessingBoard, PegBoard
from .visible.cases import EFFORT
from .visible.replies import ALL_CODES, LETTERS
from .visible.simulated_players import Pins, guess_in, pegs_in


class UserGuessesBoard(GuessingBoard):
    """The player guesses, and the student's `user_guesses` scores."""

    title = "You guess"

    def new_game(self) -> Replay:
        return Replay("user_guesses", *results("random_combination", [()]))

    def typed(self, guess: list[str]) -> list[str]:
        return ["".join(guess)]

    def pins_in(self, reply: str) -> Pins | None:
        return pegs_in(reply, NUMBER)


class CodebreakerBoard(PegBoard):
    """The player holds the secret, and the student's `computer_guesses` works it out."""

    title = "The computer guesses"

    def __init__(self, contradiction: str) -> None:
        self._contradiction = contradiction

    def controls(self) -> Sequence[Sequence[Any]]:
        self._secret = self.peg_dropdowns(LETTERS, "GRYB", self._judge)
        self._pins = [self.dropdown(kind, range(5)) for kind in ("Black", "White")]
        self._answer = self.button("Answer", self._give_answer, "main")
        return [self._secret, [*self._pins, self._answer, self.button("New game", self.begin)]]

    def begin(self) -> None:
        self._game: Replay | None = None
        self._turns: list[tuple[str, Pins]] = []
        self._possible = len(ALL_CODES)
        self._news = ""
        self._reset_pins()
        game = Replay("computer_guesses", effort=EFFORT)
        game.send()
        self._game = game

    def _reset_pins(self) -> None:
        for pin in self._pins:
            pin.value = 0

    def _give_answer(self) -> None:
        """Type the chosen pins into the game, and count the codes that are still possible."""
        if self._game is None:
            self.begin()
            return
        shown = [guess for guess, _ in self._turns]
        shown.append(guess_in(self._game.outcome.replies[-1]) or "")
        self._game.send(*(str(pin.value) for pin in self._pins))
        turns = self._read_turns(self._game)
        if shown[-1] and [guess for guess, _ in turns] != shown:
            self.begin()
            self._news = (
                "This is a new game, since your code no longer makes the same guesses."
                " An edit does that, and so does a random generator of your own."
            )
            return
        self._turns, self._news = turns, ""
        self._reset_pins()
        codes = list(ALL_CODES)
        for guess, pins in self._turns:
            scores = results("check_guess", [(guess, code) for code in codes])
            still_possible = []
            for code, score in zip(codes, scores, strict=True):
                if score in (pins, list(pins)):
                    still_possible.append(code)
            codes = still_possible
        self._possible = len(codes)
        self._judge()

    def _judge(self) -> None:
        """Say how a finished game ended. Only the student's own `check_guess` can score here."""
        if not (self._game and self._game.finished):
            return
        secret = "".join(peg.value for peg in self._secret)
        self._news = "Your code has ended the game."
        for number, (guess, pins) in enumerate(self._turns, start=1):
            (score,) = results("check_guess", [(guess, secret)])
            if score not in (pins, list(pins)):
                self._news = (
                    f"You answered {pins} to guess {number}, but for the secret above, your"
                    f" check_guess({guess!r}, {secret!r}) returns {score!r:.40}."
                )
                return
        if not self._turns or self._turns[-1] != (secret, (len(secret), 0)):
            return
        count, returned = len(self._turns), self._game.outcome.value
        if mentions(self._game.outcome.replies[-1], self._contradiction):
            self._news = f"Guess {count} was right, but your code reported a contradiction."
        elif type(returned) is int and returned == count:
            self._news = f"🎉 Your code found the secret with guess {count}!"
        else:
            self._news = f"Guess {count} was right, but your code returned {returned!r:.40}."

    @staticmethod
    def _read_turns(game: Replay) -> list[tuple[str, Pins]]:
        """Read the guesses from what the game printed, each with the pins that were answered."""
        turns: list[tuple[str, Pins]] = []
        for shown, answer in zip(game.outcome.replies, game.answers, strict=False):
            if guess := guess_in(shown):
                turns.append((guess, (int(answer), 0)))
            elif turns:  # the second answer to a guess is its white pins
                last_guess, (black, _) = turns[-1]
                turns[-1] = last_guess, (black, int(answer))
        return turns

    def draw(self) -> tuple[str, str]:
        game = self._game
        text = f"Codes still possible: {self._possible:,}"
        top = drawing.meter(text, self._possible / len(ALL_CODES))
        top += drawing.row("Secret", [peg.value for peg in self._secret], "only you see it")
        rows = [
            drawing.row(number, guess, drawing.pins(*pins))
            for number, (guess, pins) in enumerate(self._turns, start=1)
        ]
        bottom = self.news(self._news)
        self._answer.disabled = bool(game and game.finished)
        if game and not game.finished and (next_guess := guess_in(game.outcome.replies[-1])):
            black, white = (pin.value for pin in self._pins)
            asking = f"Your answer: {black} black, {white} white?"
            bottom += drawing.row(len(self._turns) + 1, next_guess, asking)
        elif game and not game.finished:
            bottom += self.news("The board cannot read a guess in what your code printed.")
        return drawing.table(top, rows, bottom), game.outcome.transcript if game else ""


def play_user_guesses() -> None:
    """Show the board on which the player guesses."""
    UserGuessesBoard(LETTERS).show()


def play(contradiction: str = "Your answers contradict each other.") -> None:
    """Show the board on which the computer guesses. It knows giving up by `contradiction`."""
    CodebreakerBoard(contradiction).show()

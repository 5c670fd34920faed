"""Known wrong programs and scripts of typed answers, for the hidden tests of `mastermind`.

A table of wrong programs maps a sentence for the student to a program with that mistake. A student
whose function gives the same results as the program reads the sentence.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pegboard import Case, Failure, Trial, talks_like_solution

from ..pegs.scoring import score
from ..pegs.wrong_scorers import LAST_LEFT_OUT

Mistakes = dict[str, Callable[..., Any]]


def wrong_color_tests(colors: Sequence[str]) -> Mistakes:
    """Return the known wrong versions of the function that tests a color."""
    return {
        "Only the first color is ever accepted.": lambda color: color == colors[0],
        "Only the last color is ever accepted.": lambda color: color == colors[-1],
        "No color is ever accepted.": lambda color: False,
        f"The last color, {colors[-1]}, is never accepted.": lambda color: color in colors[:-1],
    }


WRONG_BLACK_PINS: Mistakes = {
    "Your function counts only the first position.": (lambda guess, code: int(guess[0] == code[0])),
    "The count never passes 1, however many pegs match.": (
        lambda guess, code: min(1, score(guess, code)[0])
    ),
    LAST_LEFT_OUT: lambda guess, code: score(guess[:-1], code[:-1])[0],
    "The first position is left out. Positions count from 0.": (
        lambda guess, code: score(guess[1:], code[1:])[0]
    ),
    "A peg counts wherever its color is in the code. For a black pin, compare the two pegs at the"
    " same position.": lambda guess, code: sum(peg in code for peg in guess),
    "A repeated color is always compared at its first position in the guess.": (
        lambda guess, code: sum(peg == code[guess.index(peg)] for peg in guess)
    ),
}


def _by_last_digit(n: int) -> str:
    return str(n) + {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")


WRONG_SUFFIXES: Mistakes = {
    "Only the last digit is looked at. Numbers that end in 11, 12 or 13 are the exception.": (
        _by_last_digit
    ),
    "Only the ending is returned. The number belongs in front of it.": (
        lambda n: "th" if n % 100 in (11, 12, 13) else _by_last_digit(n)[-2:]
    ),
    "11, 12 and 13 are right, but 111, 112 and 113 are not. Look at the last two digits, not at"
    " the whole number.": lambda n: f"{n}th" if n in (11, 12, 13) else _by_last_digit(n),
    "Only 1, 2 and 3 get their own endings, but 21, 22 and 23 need them too. Look at the last"
    " digit, not at the whole number.": lambda n: _by_last_digit(n) if n < 4 else f"{n}th",
}


def first_of(result: Any) -> Any:
    """Return the black pins of a score."""
    return result[0] if type(result) is tuple and len(result) == 2 else None


class Scripts:
    """Makes test cases from rows of typed words, such as `"RED TURNIP BLUE"`.

    A word that is meant to be refused must not be a color, nor the start of one.
    """

    def __init__(self, colors: Sequence[str], length: int) -> None:
        self.colors, self.length = colors, length

    def _row(self, text: str) -> list[str]:
        """Split a row. If it has too few colors for a code, its last one is repeated."""
        row: list[str] = []
        words = text.split()
        while sum(word in self.colors for word in row) < self.length:
            row.append(words.pop(0) if len(words) > 1 else words[0])
            if len(row) > 100:
                raise ValueError(f"The row {text!r} must end in one of {self.colors}.")
        return row

    def guesses(self, *rows: str, **options: Any) -> list[Case]:
        """Return a case for each row, in which `input_guess` is given that row."""
        return [talks_like_solution(typed=self._row(row), **options) for row in rows]

    def rounds(self, code: str, *rows: str, **options: Any) -> list[Case]:
        """Return a case for each row, in which `one_round` plays that row against `code`."""
        secret = self._row(code)
        return [talks_like_solution(secret, typed=self._row(row), **options) for row in rows]

    def game(self, code: str, *misses: str, **options: Any) -> Case:
        """Return a case in which `play_mastermind` gets these wrong guesses, then the right one."""
        typed = [self._row(row) for row in (*misses, code)]
        return talks_like_solution(self._row(code), typed=typed, **options)

    def keeps_only_colors(self, trial: Trial) -> Failure | None:
        """Fail a function that returns the start of a color, such as `GRE`, as it was typed."""
        start = self.colors[1][:-2]
        outcome = trial.call(player=[start, *[self.colors[0]] * self.length])
        if start in self.colors or not (type(outcome.value) is list and start in outcome.value):
            return None
        typed = " ".join(f"«{answer}»" for answer in outcome.typed)
        text = f"After the answers {typed}, {trial.name}() returned {outcome.value!r}."
        return Failure(text, f"{start} is not in COLORS, but it was kept as it was typed.")

"""Simulated players for the codebreaker's games: one holds a secret, one guesses."""

from __future__ import annotations

import re
from collections.abc import Callable

from pegboard import words

from .replies import LETTERS

Pins = tuple[int, int]
MOST_GUESSES = 40

_CODE = rf"\b([{LETTERS}](?:[ ,']*[{LETTERS}]){{3}})\b"
_STATED_GUESS = re.compile(rf"guess\W*is\W*{_CODE}", re.IGNORECASE)
_MOST_PAUSES = 5
_PAUSE = re.compile(r"\b(press|hit)\b.*\b(enter|return|key)\b|\bready\b", re.IGNORECASE)
_PEGS = re.compile(r"(\d{1,3})\W*pegs?\b", re.IGNORECASE)


def latest(transcript: str) -> str:
    """Return what was shown since the last answer."""
    return transcript[transcript.rfind("»") + 1 :]


def guess_in(text: str) -> str | None:
    found = _STATED_GUESS.findall(text) or re.findall(_CODE, text)
    return re.sub(r"\W", "", found[-1]).upper() if found else None


def pegs_in(text: str) -> Pins | None:
    counts = _PEGS.findall(text) or re.findall(r"\d{1,3}", text)
    return (int(counts[0]), int(counts[1])) if len(counts) >= 2 else None


def _question(text: str) -> str:
    return text.strip().rpartition("\n")[2]


def asks_for(text: str) -> str | None:
    """Tell whether the question at the end of `text` is for the black pegs or the white."""
    return next((word for word in words(_question(text)) if word in ("black", "white")), None)


class SecretHolder:
    """Answers each of the computer's guesses with `reply(guess)`, and remembers them."""

    def __init__(self, reply: Callable[[str], Pins]) -> None:
        self._reply = reply
        self.turns: list[tuple[str, Pins]] = []
        self._questions = 0

    def __call__(self, transcript: str) -> str | None:
        shown = latest(transcript)
        question, guess = asks_for(shown), guess_in(shown)
        if guess and question == "black":
            self.turns.append((guess, self._reply(guess)))
            self._questions = 0
        self._questions += 1
        if not (question and self.turns) or self._questions > 2 or len(self.turns) > MOST_GUESSES:
            return None
        return str(self.turns[-1][1][question == "white"])

    @property
    def found_out(self) -> bool:
        return bool(self.turns) and self.turns[-1][1] == (4, 0)


class PatientGuesser:
    """Finds a secret from the black pegs alone, by changing one letter at a time."""

    def __init__(self) -> None:
        self.guesses: list[str] = []
        self._best, self._best_black = LETTERS[0] * 4, -1
        self._changes = [(place, letter) for place in range(4) for letter in LETTERS[1:]]

    def __call__(self, transcript: str) -> str | None:
        guess = self._best
        if self.guesses:
            black = (pegs_in(latest(transcript)) or (-1, 0))[0]
            if black > self._best_black:
                self._best, self._best_black = self.guesses[-1], black
            if not self._changes:
                return None
            place, letter = self._changes.pop(0)
            guess = self._best[:place] + letter + self._best[place + 1 :]
        self.guesses.append(guess)
        return guess


def in_turn(
    guesser: Callable[[str], str | None], holder: SecretHolder
) -> Callable[[str], str | None]:
    """Play a whole match: guess when asked for a guess, and give pegs when asked for those."""

    def player(seen: str) -> str | None:
        shown = latest(seen)
        if _PAUSE.search(_question(shown)):
            return "" if seen.count("«»") < _MOST_PAUSES else None
        return (holder if asks_for(shown) else guesser)(seen)

    return player

"""Simulated players for the codebreaker's games: one holds a secret, one guesses.

A player is called with the transcript so far. It returns what to type, or None to stop.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from pegboard import words

from .prompts import BLACK, WHITE, Prompts, question_in
from .replies import LETTERS

Pins = tuple[int, int]
MOST_GUESSES = 40

_CODE = rf"\b([{LETTERS}](?:[ ,']*[{LETTERS}]){{3}})\b"
_STATED_GUESS = re.compile(rf"guess\W*is\W*{_CODE}", re.IGNORECASE)
_MOST_PAUSES = 5
_UNUSED_INPUT = re.compile(r"""(?m)^ +input\(["'](?:\\n)*(.+)["']\)""")
_DECOY = "BGBG"
_PAUSE = re.compile(r"\b(press|hit)\b.*\b(enter|return|key)\b|\bready\b", re.IGNORECASE)


def latest(transcript: str) -> str:
    """Return what was shown since the last answer."""
    return transcript[transcript.rfind("»") + 1 :]


def guess_in(text: str) -> str | None:
    """Return the last code that a program's output states as its guess, or None."""
    codes = _STATED_GUESS.findall(text) or re.findall(_CODE, text)
    return re.sub(r"\W", "", codes[-1]).upper() if codes else None


def pegs_in(text: str, number: str = r"\d{1,3}") -> Pins | None:
    """Return the first two numbers in a program's output, preferring those before "pegs"."""
    counts = re.findall(rf"(?i)({number})\W*pegs?\b", text)
    if len(counts) < 2:
        counts = re.findall(number, text)
    if len(counts) < 2:
        return None
    return int(counts[0]), int(counts[1])


class SecretHolder:
    """Answers each of the computer's guesses with `reply(guess)`, and remembers them."""

    def __init__(
        self, reply: Callable[[str], Pins], prompts: Prompts, form: Callable[[int], Any] = str
    ) -> None:
        self.prompts = prompts
        self._reply, self._form = reply, form
        self.turns: list[tuple[str, Pins]] = []
        self._questions = 0  # asked about the latest guess

    def __call__(self, transcript: str) -> Any:
        shown = latest(transcript)
        if not self.prompts.asks_for_pegs(shown):
            # One other question at the start gets an answer. It is a code, but not the secret.
            return None if "«" in transcript else _DECOY
        colors, guess = self.prompts.colors_in(shown), guess_in(shown)
        if guess and (self._questions != 1 or BLACK in colors):
            self.turns.append((guess, self._reply(guess)))
            self._questions = 0
        self._questions += 1
        if not self.turns or self._questions > 2 or len(self.turns) > MOST_GUESSES:
            return None
        is_white = colors[0] == WHITE if colors else self._questions == 2
        black, white = self.turns[-1][1]
        return self._form(white if is_white else black)

    @property
    def found_out(self) -> bool:
        """Tell whether the last guess was the secret."""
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


def pauses_in(code: str) -> list[list[str]]:
    """Return the words of each `input()` whose answer is not used, as in "Press Enter"."""
    return [words(prompt) for prompt in _UNUSED_INPUT.findall(code)]


def in_turn(
    guesser: Callable[[str], str | None], holder: SecretHolder, pauses: Sequence[list[str]]
) -> Callable[[str], str | None]:
    """Return a player for a whole match, who guesses or gives pegs, as each question asks."""

    def player(seen: str) -> str | None:
        shown = latest(seen)
        question = question_in(shown)
        is_a_pause = _PAUSE.search(question) or words(question) in pauses
        if is_a_pause and not holder.prompts.is_documented(shown):
            return "" if seen.count("«»") < _MOST_PAUSES else None
        who_is_asked = holder if holder.prompts.asks_for_pegs(shown) else guesser
        return who_is_asked(seen)

    return player

"""Known wrong programs and whole rounds, for the hidden tests of `rock_paper_scissors`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from pegboard import (
    Case,
    Failure,
    Trial,
    by_chance,
    example,
    mentions,
    solution,
    talks_like_solution,
    words,
)

from .advice import ROUND_GOES_ON

CHOICES = ("rock", "paper", "scissors")


def _valid(text: str) -> str | None:
    return text.lower() if text.lower() in CHOICES else None


def _winner(user: str, computer: str) -> str:
    steps_ahead = (CHOICES.index(user) - CHOICES.index(computer)) % 3  # each beats the one before
    return ("tie", "user", "computer")[steps_ahead]


WRONG_VALIDATIONS: dict[str, Any] = {
    "Only words that were typed in lower case are accepted.": (
        lambda text: text if text in CHOICES else None
    ),
    "The word is handed back as it was typed. Return it in lower case.": (
        lambda text: _valid(text) and text
    ),
    "Every text is accepted, whether it is a choice or not.": str.lower,
    "One of the three choices is always refused.": [
        lambda text, lost=choice: None if text.lower() == lost else _valid(text)
        for choice in CHOICES
    ],
}
WRONG_WINNERS = {
    "The winner and the loser are swapped.": lambda user, computer: _winner(computer, user),
    "The user wins every round that is not a tie.": (
        lambda user, computer: "tie" if user == computer else "user"
    ),
    "A tie is given to the computer.": (
        lambda user, computer: _winner(user, computer).replace("tie", "computer")
    ),
}


def answers(*texts: str) -> list[Case]:
    """Return a case for each text, typed once. The function may print more afterwards."""
    return [talks_like_solution(typed=[text], loosen=lambda shown: f"{shown}...") for text in texts]


def _rounds(typed: Sequence[str]) -> list[str]:
    """Return what the solution shows, for each choice of the computer."""
    transcripts = []
    for choice in CHOICES:
        returning = {"get_computer_choice": [choice]}
        transcripts.append(
            solution().call("play_game", player=typed, returning=returning).transcript
        )
    return transcripts


def every_round(name: str, choice: str) -> Case:
    """Return a case in which each round must be the solution's, and all three must come up."""
    return lambda trial: by_chance(*_rounds([name, choice]))(trial)


def _endings() -> list[list[str]]:
    """Return the solution's lines after a valid choice, for each choice of the computer."""
    endings = []
    for transcript in _rounds(["Player Two", "rock"]):
        reply = transcript.rpartition("»")[2]
        endings.append([line for line in reply.split("\n") if words(line)])
    return endings


def _label(line: str) -> list[str]:
    """Return a line's words without the choice: `computer choice` for `Computer choice: rock`."""
    return [word for word in words(line) if word not in CHOICES]


def _shows_a_round(trial: Trial, typed: str, ending: str) -> bool:
    """Tell whether `ending`, which was shown after the choice `typed`, is a played round."""
    *_, computers_line, _ = _endings()[0]
    announces = _label(computers_line)
    if any(words(line)[: len(announces)] == announces for line in ending.split("\n")):
        return True
    if any(mentions(ending, re.split("[.!]", lines[-1])[0]) for lines in _endings()):
        return True
    if not set(words(ending)) & set(CHOICES):
        return False
    # A friendly message may name options too, but only the computer's own pick varies.
    choices_named = set()
    for outcome in trial.calls([()] * 24, player=["Player Two", typed]):
        choices_named.add(tuple(word for word in words(outcome.transcript) if word in CHOICES))
    return len(choices_named) > 1


def _after_the_choice(trial: Trial, typed: str) -> str | Failure:
    """Play one round, and return what it showed after the choice, or why it did not get there."""
    outcome = trial.call(player=["Player Two", typed])
    if outcome.problem or len(outcome.typed) < 2:
        opening = _rounds(["Player Two", typed])[0].rpartition("»")[0]
        return example(shows=f"{opening}»\n...").judge(trial.name, outcome) or ""
    return outcome.replies[-1]


def invalid_choice(trial: Trial) -> Failure | None:
    """Fail unless an invalid choice gets a message and no round, and a valid one a round."""
    echo = {"none", *_label(_endings()[0][0])}
    for typed in ("lizard", "42", "my dog", ""):
        ending = _after_the_choice(trial, typed)
        if isinstance(ending, Failure):
            return ending
        if _shows_a_round(trial, typed, ending):
            shown = "".join(f"\n  | {line[:200]}" for line in ending.strip().split("\n")[:8])
            return Failure(f"After the choice «{typed}», play_game() showed:{shown}", ROUND_GOES_ON)
        if not set(words(ending)) - echo - set(words(typed)):
            return Failure(f"After the choice «{typed}», play_game() showed no message.")
    valid = _after_the_choice(trial, "paper")
    if isinstance(valid, Failure):
        return valid if valid.symptom.showed is not None else None
    if not mentions(valid, "computer") and not _shows_a_round(trial, "paper", valid):
        return Failure("After the valid choice «paper», the computer did not play either.")
    return None

"""The wrong programs of `rock_paper_scissors`, and the cases that play whole rounds."""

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
    return ("tie", "user", "computer")[(CHOICES.index(user) - CHOICES.index(computer)) % 3]


WRONG_VALIDATIONS: dict[str, Any] = {
    "Only lower-case words are accepted. Put the text in lower case before you compare it.": (
        lambda text: text if text in CHOICES else None
    ),
    "The word is handed back as it was typed. Return it in lower case.": (
        lambda text: _valid(text) and text
    ),
    "Every text is accepted. If your condition is like x == 'a' or 'b', it is always true: each"
    " side of an or needs its own comparison.": str.lower,
    "One of the three choices is always refused. Check how it is spelt in your code.": [
        lambda text, lost=choice: None if text.lower() == lost else _valid(text)
        for choice in CHOICES
    ],
}
WRONG_WINNERS = {
    "The winner and the loser are swapped.": lambda user, computer: _winner(computer, user),
    "The user wins every round that is no tie. A win needs both choices to fit: and, not or.": (
        lambda user, computer: "tie" if user == computer else "user"
    ),
    "A tie is given to the computer. Test for equal choices first, with ==.": (
        lambda user, computer: _winner(user, computer).replace("tie", "computer")
    ),
}


def answers(*texts: str) -> list[Case]:
    """Each text is typed once, and handed back. The function may print more afterwards."""
    return [talks_like_solution(typed=[text], loosen=lambda shown: f"{shown}...") for text in texts]


def _rounds(typed: Sequence[str]) -> list[str]:
    """Return what the solution shows, for each choice of the computer."""
    return [
        solution()
        .call("play_game", player=typed, returning={"get_computer_choice": [choice]})
        .transcript
        for choice in CHOICES
    ]


def every_round(name: str, choice: str) -> Case:
    """With these answers, each round is the solution's, and all three choices come up."""
    return lambda trial: by_chance(*_rounds([name, choice]))(trial)


def _endings() -> list[list[str]]:
    """Return the solution's lines after a valid choice, for each choice of the computer."""
    replies = (shown.rpartition("»")[2] for shown in _rounds(["Player Two", "rock"]))
    return [[line for line in reply.split("\n") if words(line)] for reply in replies]


def _label(line: str) -> list[str]:
    return [word for word in words(line) if word not in CHOICES]


def _shows_a_round(trial: Trial, typed: str, ending: str) -> bool:
    *_, computers_line, _ = _endings()[0]
    announces = _label(computers_line)
    if any(words(line)[: len(announces)] == announces for line in ending.split("\n")):
        return True
    if any(mentions(ending, re.split("[.!]", lines[-1])[0]) for lines in _endings()):
        return True
    if not set(words(ending)) & set(CHOICES):
        return False
    # A friendly message may name options too, but only the computer's own pick varies.
    rounds = trial.calls([()] * 24, player=["Player Two", typed])
    return len({tuple(w for w in words(each.transcript) if w in CHOICES) for each in rounds}) > 1


def _after_the_choice(trial: Trial, typed: str) -> str | Failure:
    """Play one round. Judge only how it ends, since the other rubric row judges the wording."""
    outcome = trial.call(player=["Player Two", typed])
    if outcome.problem or len(outcome.typed) < 2:
        opening = _rounds(["Player Two", typed])[0].rpartition("»")[0]
        return example(shows=f"{opening}»\n...").judge(trial.name, outcome) or ""
    return outcome.replies[-1]


def invalid_choice(trial: Trial) -> Failure | None:
    """After an invalid choice there is a message, and no round. After a valid one, a round."""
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

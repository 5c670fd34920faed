"""The hidden cases of `rock_paper_scissors`."""

from __future__ import annotations

import re
from itertools import product

from ..kit.chance import by_chance
from ..kit.examples import example
from ..kit.failures import WRONG, Failure
from ..kit.transcripts import mentions, words
from ..kit.trials import Case, Trial, all_of
from .randomness import Randomness
from .symptoms import ROUND_GOES_ON
from .tables import Table

CHOICES = ("rock", "paper", "scissors")
_NAME_PROMPT = "Please input your player name:"
_CHOICE_PROMPT = "Please choose an option ('rock', 'paper', or 'scissors'):"
_ENDINGS = {"user": "You won!", "computer": "The computer won!", "tie": "It's a tie!"}


def _asks(prompt: str, answers: tuple[str, ...]) -> list[Case]:
    return [example(shows=f"{prompt} «{answer}»\n...", returns=answer) for answer in answers]


def returns_name(*names: str) -> list[Case]:
    return _asks(_NAME_PROMPT, names)


def returns_choice(*choices: str) -> list[Case]:
    return _asks(_CHOICE_PROMPT, choices)


def _validate(text: str) -> str | None:
    return text.lower() if text.lower() in CHOICES else None


_OTHER_TEXT = ("lizard", "", "42", "bedrock", "newspaper", "ock", "rock paper")
_CAPITALS = ("ROCK", "Paper", "SCISSORS", "Rock", "PAPER", "Scissors", "rOcK", "paPEr", "sCiSsOrS")
validation_table = Table(
    _validate,
    lambda _seed: [(text,) for text in (*CHOICES, *_CAPITALS, *_OTHER_TEXT)],
    {
        lambda text: text if text in CHOICES else None: "Only lower-case words are accepted."
        " Put the text in lower case before you compare it.",
        lambda text: _validate(text) and text: "The word is handed back as it was typed."
        " Return it in lower case.",
        str.lower: "Every text is accepted. If your condition is like x == 'a' or 'b', it is"
        " always true: each side of an or needs its own comparison.",
    },
)
lower_case_words = validation_table.agrees(lambda text: text in CHOICES)
any_capitals = validation_table.agrees(lambda text: text in _CAPITALS)
other_text = validation_table.agrees(lambda text: text in (*_OTHER_TEXT, "paper"))

computer_choice = Randomness(CHOICES)


def _winner(user: str, computer: str) -> str:
    return ("tie", "user", "computer")[(CHOICES.index(user) - CHOICES.index(computer)) % 3]


winners_table = Table(
    _winner,
    lambda _seed: list(product(CHOICES, repeat=2)),
    {
        lambda user, computer: _winner(computer, user): "The winner and the loser are swapped.",
        lambda user, computer: _winner(user, computer).replace("tie", "computer"): "A tie is"
        " given to the computer. Test for equal choices first, with ==.",
    },
)


def winner_when_user_picks(choice: str) -> Case:
    return winners_table.agrees(lambda user, _computer: user == choice)


def _opening(name: str, choice: str) -> str:
    return (
        f"{_NAME_PROMPT} «{name}»\nWelcome '{name}' to my Rock-Paper-Scissors Game!\n"
        f"{_CHOICE_PROMPT} «{choice}»\n"
    )


def _every_round(name: str, typed: str) -> Case:
    user = typed.lower()
    return by_chance(
        *(
            f"{_opening(name, typed)}User choice: '{user}'\nComputer choice: '{computer}'\n"
            f"{_ENDINGS[_winner(user, computer)]} Thanks for playing."
            for computer in CHOICES
        )
    )


whole_rounds = all_of(
    [
        _every_round("Player Two", "paper"),
        _every_round("Player Three", "scissors"),
        _every_round("Champion", "rock"),
        _every_round("Player Four", "ROCK"),
    ]
)


def _shows_a_round(trial: Trial, typed: str, ending: str) -> bool:
    announced = re.search(r"(?im)^\W*computer\W*choice", ending)
    if announced or any(mentions(ending, phrase) for phrase in _ENDINGS.values()):
        return True
    if not set(words(ending)) & set(CHOICES):
        return False
    # A friendly message may name options too, but only the computer's own pick varies.
    rounds = trial.calls([()] * 24, player=["Player Two", typed])
    return len({tuple(w for w in words(each.transcript) if w in CHOICES) for each in rounds}) > 1


def _after_the_choice(trial: Trial, typed: str) -> str | Failure:
    """Play one round. Judge only how it ends, since the other rubric row judges the wording."""
    outcome = trial.call(player=["Player Two", typed])
    if outcome.problem or outcome.transcript.count("«") < 2:
        return example(shows=f"{_opening('Player Two', typed)}...").judge(trial.name, outcome) or ""
    return outcome.transcript.rpartition("»")[2]


def invalid_choice(trial: Trial) -> Failure | None:
    for typed in ("lizard", "42", "my dog", ""):
        ending = _after_the_choice(trial, typed)
        if isinstance(ending, Failure):
            return ending
        shown = "".join(f"\n  | {line[:200]}" for line in ending.strip().split("\n")[:8])
        if _shows_a_round(trial, typed, ending):
            return Failure(
                WRONG,
                f"After the choice «{typed}», play_game() showed:{shown}",
                mistake=ROUND_GOES_ON,
            )
        if not set(words(ending)) - {"user", "choice", "none", *words(typed)}:  # only an echo
            return Failure(WRONG, f"After the choice «{typed}», play_game() showed no message.")
    valid = _after_the_choice(trial, "paper")
    if isinstance(valid, str) and not mentions(valid, "computer"):
        return Failure(WRONG, "After the valid choice «paper», the computer did not play either.")
    return valid if isinstance(valid, Failure) and valid.status == WRONG else None

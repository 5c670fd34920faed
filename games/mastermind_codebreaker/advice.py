"""Advice for known mistakes in `mastermind_codebreaker` that show in a single failed call.

`MISTAKES[exercise]` maps a sentence for the student to a function that recognizes the mistake from
a `Symptom`. The first that fits is shown.
"""

from __future__ import annotations

import re

from pegboard import Symptom

from ..pegs.visible.colors import picture, result_picture

__all__ = ["MISTAKES", "picture", "result_picture"]


def _forgets_int(fault: Symptom) -> bool:
    """Tell whether an answer about pegs is stored as text, and never converted."""
    stores_text = re.search(r"(?m)^ *(\w+) = input\(.*(black|white)", fault.source)
    int_calls = fault.source.count("int(") - fault.source.count("print(")  # "print(" ends in "int("
    return bool(stores_text) and int_calls < fault.source.count("input(")


_COUNTS = {
    "The count is one too low. The guess that wins counts too.": lambda fault: (
        type(fault.should_return) is int and fault.returned == fault.should_return - 1
    ),
    "The count is one too high. Before the first guess, it is 0.": lambda fault: (
        type(fault.should_return) is int and fault.returned == fault.should_return + 1
    ),
}

MISTAKES = {
    "user_guesses": {
        "The game goes on after the win. Check what the condition of your loop looks at.": (
            lambda fault: fault.asked_more and fault.differs("what would you like", "you got it")
        ),
        **_COUNTS,
    },
    "computer_guesses": {
        "input gives a string, and a string never equals a number. Put int() around each answer.": (
            _forgets_int
        ),
        "check_guess gives a tuple, which never equals a list. Compare it with (black, white).": (
            lambda fault: bool(re.search(r"check_guess\(.*\) [=!]= \[", fault.source))
        ),
        **_COUNTS,
    },
    "main": {
        "The wrong side wins. Fewer guesses is better.": lambda fault: (
            fault.differs("you win$", "i win") or fault.differs("i win$", "you win")
        ),
        "Equal counts are a tie.": lambda fault: fault.differs("(you|i) win$", "its a tie"),
    },
}

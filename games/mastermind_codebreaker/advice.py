"""The known mistakes that show in one call. The first whose test fits is named."""

from __future__ import annotations

import re

from ..pegs.visible.colors import picture

__all__ = ["MISTAKES", "picture"]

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
            lambda fault: (
                bool(re.search(r"(?m)^ *(\w+) = input\(.*(black|white)", fault.source))
                and fault.source.count("int(") - fault.source.count("print(")
                < fault.source.count("input(")
            )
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

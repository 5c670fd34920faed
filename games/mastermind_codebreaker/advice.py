"""Sentences that say how a failed call of `mastermind_codebreaker` broke the task.

`MISTAKES[exercise]` maps a sentence for the student to a function that tells from a `Symptom`
whether the sentence is true. The first that is, is shown. One call cannot prove a cause, so no
sentence names one: Pegboard searches for the faulty line by itself.
"""

from __future__ import annotations

from ..pegs.visible.colors import picture, result_picture

__all__ = ["MISTAKES", "picture", "result_picture"]


_COUNTS = {
    "The count is one too low. Every guess counts, the winning one too.": lambda fault: (
        type(fault.should_return) is int and fault.returned == fault.should_return - 1
    ),
    "The count is one more than the number of guesses.": lambda fault: (
        type(fault.should_return) is int and fault.returned == fault.should_return + 1
    ),
}

MISTAKES = {
    "user_guesses": {
        "That guess was the code, but the game asked for another.": (
            lambda fault: fault.asked_more and fault.differs("what would you like", "you got it")
        ),
        **_COUNTS,
    },
    "computer_guesses": _COUNTS,
    "main": {
        "The side with fewer guesses wins.": lambda fault: (
            fault.differs("you win$", "i win") or fault.differs("i win$", "you win")
        ),
        "Equal counts are a tie.": lambda fault: fault.differs("(you|i) win$", "its a tie"),
    },
}

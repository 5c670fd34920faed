"""Sentences that say how a failed call of `mastermind_console` broke the task.

`MISTAKES[exercise]` maps a sentence for the student to a function that tells from a `Symptom`
whether the sentence is true. The first that is, is shown. One call cannot prove a cause, so no
sentence names one: Pegboard searches for the faulty line by itself.
"""

from __future__ import annotations

import re

from pegboard import Symptom

from ..pegs.visible.colors import picture, result_picture

__all__ = ["MISTAKES", "picture", "result_picture"]

_PROMPT_OR_NOTHING = "$|guess color"


def _is_numbers(value: object) -> bool:
    return type(value) is list and all(type(item) is int for item in value)


def _is_unsorted(fault: Symptom) -> bool:
    return _is_numbers(fault.returned) and sorted(fault.returned) == sorted(fault.should_return)


def _asks_for_a_fifth(fault: Symptom) -> bool:
    valid_count = sum(answer in list("012345") for answer in fault.typed)
    was_refused = "Invalid" in "".join(fault.before[-2:])
    return fault.is_waiting and valid_count == 4 and not was_refused


def _ends_too_soon(fault: Symptom) -> bool:
    return fault.differs(".*no more guesses", r"make a guess|you have \d")


def _lacks_the_message(fault: Symptom, answer: str) -> bool:
    """Tell whether an answer like this pattern got no message, or was used as a position."""
    has_crashed = fault.error == "IndexError" and re.fullmatch(answer, "".join(fault.typed[-1:]))
    return bool(has_crashed) or fault.differs(_PROMPT_OR_NOTHING, "invalid", after=answer)


MISTAKES = {
    "getGuess": {
        "A negative number is no color, so it should get the message and a new prompt.": (
            lambda fault: _lacks_the_message(fault, r"-\d+")
        ),
        "A number above 5 is no color, so it should get the message and a new prompt.": (
            lambda fault: _lacks_the_message(fault, r"[6-9]|\d\d+")
        ),
        "That number is valid: all of 0 to 5 are colors.": (
            lambda fault: fault.differs("invalid", after="[0-5]")
        ),
        "Text that is no number should get the message and a new prompt, and must not crash the"
        " game.": lambda fault: (
            fault.error == "ValueError" and "invalid literal" in fault.problem.detail
        ),
        "It stopped asking before it had been given four valid numbers.": (
            lambda fault: fault.differs("$", "guess color") and not fault.asked_more
        ),
        "It had been given four valid numbers, and asked for another.": _asks_for_a_fifth,
        "It returns numbers, where the names of the colors are needed.": lambda fault: (
            _is_numbers(fault.returned) and len(fault.returned) > 1
        ),
    },
    "CheckGuess": {
        "Those are the right numbers, but they are not sorted.": _is_unsorted,
        "A win has a clue like any other guess: four 2s.": (
            lambda fault: (
                fault.should_return == [2] * 4 and type(fault.returned) in (str, bool, int)
            )
        ),
    },
    "main": {
        "The player still has tries left here. Each game gives ten.": _ends_too_soon,
        "That was the tenth miss, so the game is lost.": (
            lambda fault: fault.differs(".*(make a guess|guess color)", "no more guesses")
        ),
        "After the tenth miss, the game should show the hidden colors, and should not say how many"
        " guesses are left.": lambda fault: (
            bool(fault.unwanted) or fault.differs("you have 0 guesses", "no more")
        ),
        "A win on the tenth try is still a win.": (
            lambda fault: fault.differs(".*no more guesses", "correct you finished in 10")
        ),
        "A win shows no clue.": lambda fault: fault.differs("your clue is 2 2 2 2$", "correct"),
        "That guess is the code which a lost game with this seed reveals, so it should win.": (
            lambda fault: fault.differs("your clue is", "correct") and "y" not in fault.typed
        ),
        "That guess is not the code which a lost game with this seed reveals.": (
            lambda fault: fault.differs("correct", "your clue is") and "y" not in fault.typed
        ),
        "Both y and Y should start a new game.": (
            lambda fault: fault.differs("thank you", after="[yY]")
        ),
        "Only y and Y start a new game. Any other answer should end the program.": (
            lambda fault: fault.differs("the secret code|would you like", "thank you")
        ),
    },
}

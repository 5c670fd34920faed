"""Advice for known mistakes in `mastermind_console` that show in a single failed call.

`MISTAKES[exercise]` maps a sentence for the student to a function that recognizes the mistake from
a `Symptom`. The first that fits is shown.
"""

from __future__ import annotations

import re

from pegboard import Symptom

from ..pegs.visible.colors import picture, result_picture

__all__ = ["MISTAKES", "picture", "result_picture"]

_PROMPT_OR_NOTHING = "$|guess color"


def _crashed(fault: Symptom, error: str, after: str) -> bool:
    """Tell whether it raised `error`, after an answer that matches the pattern `after`."""
    return fault.error == error and bool(re.fullmatch(after, "".join(fault.typed[-1:])))


def _is_numbers(value: object) -> bool:
    return type(value) is list and all(type(item) is int for item in value)


def _is_unsorted(fault: Symptom) -> bool:
    return _is_numbers(fault.returned) and sorted(fault.returned) == sorted(fault.should_return)


def _counts_wrongly(fault: Symptom) -> bool:
    """Tell whether the line on the guesses that are left has the wrong number."""
    guesses_left = r"you have \S+ guess"
    shown = re.findall(r"-?\d+", fault.showed or "")
    expected = re.findall(r"-?\d+", fault.should_show or "")
    return fault.differs(guesses_left, guesses_left) and shown != expected


def _asks_for_a_fifth(fault: Symptom) -> bool:
    valid_count = sum(answer in list("012345") for answer in fault.typed)
    was_refused = "Invalid" in "".join(fault.before[-2:])
    return fault.is_waiting and valid_count == 4 and not was_refused


def _returns_a_word_for_a_win(fault: Symptom) -> bool:
    has_numbers = re.search(r"\d", repr(fault.returned))
    return fault.should_return == [2] * 4 and fault.returned is not None and not has_numbers


def _ends_too_soon(fault: Symptom) -> bool:
    if fault.differs(".*no more guesses", r"make a guess|you have \d"):
        return True
    has_lost = "No more guesses" in "".join(fault.before[-3:])
    return has_lost and fault.differs("would you like", "guess color")


MISTAKES = {
    "getGuess": {
        "A negative number is accepted: as a position, it counts from the end. Test both ends of"
        " the range.": lambda fault: (
            _crashed(fault, "IndexError", r"-\d+")
            or fault.differs(_PROMPT_OR_NOTHING, "invalid", after=r"-\d+")
        ),
        "A number above 5 gets past your test. Six colors have the positions 0 to 5.": (
            lambda fault: _crashed(fault, "IndexError", r"[6-9]|\d\d+")
        ),
        "A valid number is refused. Both 0 and 5 are colors.": (
            lambda fault: fault.differs("invalid", after="[0-5]")
        ),
        "Text that is no number crashes int, and so does an empty line. Call int inside a try, and"
        " catch the ValueError.": lambda fault: (
            fault.error == "ValueError" and "invalid literal" in fault.problem.detail
        ),
        "It asks for nothing, as if it had its colors already. A list that is made outside the"
        " function still holds the colors of the last call.": lambda fault: (
            fault.differs("$", "guess color") and not fault.typed
        ),
        "It stops before it has four colors. Bad input uses up a peg, or return is inside the"
        " loop.": lambda fault: fault.differs("$", "guess color") and not fault.asked_more,
        "It asks for a fifth color. Once the list holds four, the loop must end.": (
            _asks_for_a_fifth
        ),
        "It returns the numbers. Look up the name of each one.": lambda fault: (
            _is_numbers(fault.returned) and len(fault.returned) > 1
        ),
    },
    "CheckGuess": {
        "The clue is not sorted, so its order gives the positions away.": _is_unsorted,
        "A win needs no special value. Return its clue, four 2s, as you return any other.": (
            _returns_a_word_for_a_win
        ),
    },
    "main": {
        "The player gets fewer than ten tries. Count by hand how often your loop runs.": (
            _ends_too_soon
        ),
        "The player gets more than ten tries. Count by hand how often your loop runs.": (
            lambda fault: fault.differs(".*(make a guess|guess color)", "no more guesses")
        ),
        "After the tenth miss, the game should show the hidden colors, and should not say how many"
        " guesses are left.": lambda fault: (
            bool(fault.unwanted) or fault.differs("you have 0 guesses", "no more")
        ),
        "The number of guesses left is off. Has this try been counted yet, at the moment that you"
        " print it?": lambda fault: _counts_wrongly(fault) and "y" not in fault.typed,
        "A win on the tenth try is taken for a loss. After the loop, ask whether the game was won,"
        " not whether tries are left.": lambda fault: fault.differs(
            ".*no more guesses", "correct you finished in 10"
        ),
        "A win shows no clue, but your game prints one. Test for a win before you print the"
        " clue.": lambda fault: fault.differs("your clue is 2 2 2 2$", "correct"),
        "The code that a lost game reveals does not win when it is guessed. If CheckGuess passes"
        " its check, look at what you reveal: is it the code, unchanged?": lambda fault: (
            fault.differs("your clue is", "correct")
        ),
        "A wrong guess is taken for a win. Only four 2s win.": (
            lambda fault: fault.differs("correct", "your clue is")
        ),
        "Only a lower-case y starts a new game. Y must do so too.": (
            lambda fault: fault.differs("thank you", after="Y")
        ),
        "Another game starts, although the answer was not y or Y. Any other answer should quit.": (
            lambda fault: fault.differs("the secret code", "thank you")
        ),
    },
}

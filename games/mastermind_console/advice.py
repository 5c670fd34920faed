"""The known mistakes that show in one call. The first whose test fits is named."""

from __future__ import annotations

import re

from pegboard import Symptom

from ..pegs.visible.colors import picture

__all__ = ["MISTAKES", "picture"]

_PROMPT_OR_NOTHING = "$|guess color"


def _crashed(fault: Symptom, error: str, after: str) -> bool:
    return fault.error == error and bool(re.fullmatch(after, "".join(fault.typed[-1:])))


def _is_numbers(value: object) -> bool:
    return type(value) is list and all(type(each) is int for each in value)


def _is_unsorted(fault: Symptom) -> bool:
    return _is_numbers(fault.returned) and sorted(fault.returned) == sorted(fault.should_return)


def _counts_wrongly(fault: Symptom) -> bool:
    left = r"you have \S+ guess"
    numbers = (re.findall(r"-?\d+", line or "") for line in (fault.showed, fault.should_show))
    return fault.differs(left, left) and next(numbers) != next(numbers)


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
        "Text that is no number crashes int, and so does an empty line. Convert under try, and"
        " catch that very error.": lambda fault: (
            fault.error == "ValueError" and "invalid literal" in fault.problem.detail
        ),
        "It asks for nothing, as if it had its colors already. A list that is made outside the"
        " function keeps those of the last call.": lambda fault: (
            fault.differs("$", "guess color") and not fault.typed
        ),
        "It stops before it has four colors. Bad input uses up a peg, or return is inside the"
        " loop.": lambda fault: fault.differs("$", "guess color") and not fault.asked_more,
        "It asks for a fifth color. Once the list holds four, the loop must end.": lambda fault: (
            fault.is_waiting
            and sum(text in [*"012345"] for text in fault.typed) == 4
            and "Invalid" not in "".join(fault.before[-2:])
        ),
        "It returns the numbers. Look up the name of each one.": lambda fault: (
            _is_numbers(fault.returned) and len(fault.returned) > 1
        ),
    },
    "CheckGuess": {
        "The clue is not sorted, so its order gives the positions away.": _is_unsorted,
        "A win needs no special value. Its clue is four 2s, like any other.": lambda fault: (
            fault.should_return == [2] * 4
            and fault.returned is not None
            and not re.search(r"\d", repr(fault.returned))
        ),
    },
    "main": {
        "The player gets fewer than ten tries. Count by hand how often your loop runs.": (
            lambda fault: (
                fault.differs(".*no more guesses", r"make a guess|you have \d")
                or (
                    fault.differs("would you like", "guess color")
                    and "No more guesses" in "".join(fault.before[-3:])
                )
            )
        ),
        "The player gets more than ten tries. Count by hand how often your loop runs.": (
            lambda fault: fault.differs(".*(make a guess|guess color)", "no more guesses")
        ),
        "After the tenth miss, the game shows the hidden colors, and no guesses left.": (
            lambda fault: bool(fault.unwanted) or fault.differs("you have 0 guesses", "no more")
        ),
        "The number of guesses left is off. Has this try been counted yet, at the moment that you"
        " print it?": lambda fault: _counts_wrongly(fault) and "y" not in fault.typed,
        "A win on the tenth try is taken for a loss. After the loop, ask whether the game was won,"
        " not whether tries are left.": lambda fault: fault.differs(
            ".*no more guesses", "correct you finished in 10"
        ),
        "A win shows no clue. Look for the win before you print one.": (
            lambda fault: fault.differs("your clue is 2 2 2 2$", "correct")
        ),
        "The code that a lost game reveals does not win it. If CheckGuess passes its check, look"
        " at what you reveal: is it the code, unchanged?": lambda fault: fault.differs(
            "your clue is", "correct"
        ),
        "A wrong guess is taken for a win. Only four 2s win.": (
            lambda fault: fault.differs("correct", "your clue is")
        ),
        "Only a lower-case y starts a new game. Y must do so too.": (
            lambda fault: fault.differs("thank you", after="Y")
        ),
        "Another game starts, although the answer was not y or Y. Anything else leaves.": (
            lambda fault: fault.differs("the secret code", "thank you")
        ),
    },
}

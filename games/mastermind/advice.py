"""Sentences that say how a failed call of `mastermind` broke the task.

`MISTAKES[exercise]` maps a sentence for the student to a function that tells from a `Symptom`
whether the sentence is true. The first that is, is shown. One call cannot prove a cause, so no
sentence names one: Pegboard searches for the faulty line by itself.
"""

from __future__ import annotations

import re

from pegboard import Symptom, mentions

from ..pegs.visible.colors import picture, result_picture

__all__ = ["MISTAKES", "picture", "result_picture"]

# Patterns for `Symptom.differs`, which matches them against a line's lowercase words.
_PROMPT_OR_NOTHING = r"$|\d+ (st|nd|rd|th) "
_NO_PROMPT = r"\D"


def _numbers(line: str | None) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", line or "")]


def _replies(fault: Symptom) -> list[str]:
    """Return what was shown before the first answer and after each one, up to the fault."""
    return re.split("«.*»", "\n".join(fault.before))


def _lacks_the_message(fault: Symptom) -> bool:
    """Tell whether it went on where it should have refused a bad color."""
    return bool(fault.typed) and fault.differs(_PROMPT_OR_NOTHING, _NO_PROMPT)


def _has_won(fault: Symptom) -> bool:
    """Tell whether a winning score was shown after the last answer."""
    lines = _replies(fault)[-1].split("\n")
    return any(_numbers(line) == [len(fault.arguments[0]), 0] for line in lines)


def _is_round_over(fault: Symptom) -> bool:
    """Tell whether the fault came just after a score, where more should have been shown."""
    return bool(fault.should_show) and len(_numbers("".join(fault.before[-1:]))) == 2


def _checks_only_the_first_try(fault: Symptom) -> bool:
    return _lacks_the_message(fault) and mentions(_replies(fault)[-2], fault.should_show or "")


def _skips_the_peg(fault: Symptom) -> bool:
    """Tell whether it refused a color, and then asked for a later peg or for none."""
    if not fault.differs(_PROMPT_OR_NOTHING, r"\d"):
        return False
    showed_a_message = bool(fault.typed and _replies(fault)[-1].strip())
    asked_for = _numbers(fault.showed) or [99]  # asking for none counts as later than any
    return showed_a_message and asked_for > _numbers(fault.should_show)


def _swaps_the_pins(fault: Symptom) -> bool:
    shown = _numbers(fault.showed)
    is_reversed = len(set(shown)) == 2 and shown[::-1] == _numbers(fault.should_show)
    return is_reversed and not fault.differs(".*white.*black")


MISTAKES = {
    "input_guess": {
        "The first prompt has the number 0. The player counts from 1.": (
            lambda fault: fault.differs("0 ", "1 ")
        ),
        "The first bad color got its message, but the next one in a row did not.": (
            _checks_only_the_first_try
        ),
        "That answer is no color, so the message has to come next.": _lacks_the_message,
        "After a bad color, the next prompt must have the same number again.": _skips_the_peg,
        "The list holds only the last color that was typed.": (
            lambda fault: len(fault.typed) > 1 and fault.returned == fault.typed[-1:]
        ),
        "It stopped asking after the first color.": (
            lambda fault: fault.differs("$", "2 ") and not fault.asked_more
        ),
    },
    "one_round": {
        "This guess is the code, so the round is won.": (
            lambda fault: fault.returned is False and fault.should_return is True
        ),
        "This guess is not the code. A round is won only when every pin is black.": (
            lambda fault: fault.returned is True and fault.should_return is False
        ),
        "Those are the right two numbers, but the other way round.": _swaps_the_pins,
    },
    "play_mastermind": {
        "The first round is round 1, not round 0.": (
            lambda fault: fault.differs(r"round 0$", r"\D*1$") and not fault.typed
        ),
        "It ended before the player could make a guess.": (
            lambda fault: fault.showed is not None and not (fault.typed or fault.asked_more)
        ),
        "The second round has the same number as the first.": (
            lambda fault: fault.differs(r"round 1$", r"\D*2$")
        ),
        "That guess was the code, but the game asked for another.": (
            lambda fault: fault.asked_more and _has_won(fault)
        ),
        "That guess was not the code, but the game asked for no other.": (
            lambda fault: _is_round_over(fault) and not _has_won(fault) and not fault.asked_more
        ),
    },
}

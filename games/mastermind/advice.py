"""Advice for known mistakes in `mastermind` that show in a single failed call.

`MISTAKES[exercise]` maps a sentence for the student to a function that recognizes the mistake from
a `Symptom`. The first that fits is shown.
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
    """Tell whether the last line before the fault was a winning score."""
    return _numbers("".join(fault.before[-1:])) == [len(fault.arguments[0]), 0]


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


def _returns_the_score(fault: Symptom) -> bool:
    looks_like_a_score = re.fullmatch(r"[(\[]\d, \d[)\]]|[2-9]", repr(fault.returned))
    return fault.is_wrong_value and bool(looks_like_a_score)


def _swaps_the_pins(fault: Symptom) -> bool:
    shown = _numbers(fault.showed)
    is_reversed = len(set(shown)) == 2 and shown[::-1] == _numbers(fault.should_show)
    return is_reversed and not fault.differs(".*white.*black")


MISTAKES = {
    "input_guess": {
        "The prompts count from 0. Positions do, but the player counts from 1.": (
            lambda fault: fault.differs("0 ", "1 ")
        ),
        "The second try is not checked. An if asks again only once. Use a loop that keeps asking"
        " until the color is good.": _checks_only_the_first_try,
        "A bad color gets no message, and the game goes on. Test each answer before you keep it.": (
            _lacks_the_message
        ),
        "After a bad color, it moves on to the next peg. Stay with the same peg until its color is"
        " good.": _skips_the_peg,
        "Only the last color is kept. Is append inside the loop, and the list made before it?": (
            lambda fault: len(fault.typed) > 1 and fault.returned == fault.typed[-1:]
        ),
        "It stops after one color. Is return inside the loop?": (
            lambda fault: fault.differs("$", "2 ")
        ),
    },
    "one_round": {
        "It returns the score instead of True or False, and an if treats even a losing score as"
        " true. Return whether the guess has won.": _returns_the_score,
        "A win is never reported, so a game would never end. What is the score of the right guess,"
        " and is it a number or a string?": lambda fault: fault.returned is False,
        "A wrong guess is reported as a win. Only black pins win, and it takes all of them.": (
            lambda fault: fault.returned is True
        ),
        "Black and white are swapped. The black pins come first in the tuple.": _swaps_the_pins,
    },
    "play_mastermind": {
        "The rounds count from 0. The first is round 1.": (
            lambda fault: fault.differs(r"\D*0$", r"\D*1$")
        ),
        "It ends before the first round. Is the condition of your loop true at the start?": (
            lambda fault: fault.differs(should_show=r"\D*1$") and not fault.asked_more
        ),
        "The round number never rises. It is set once, before the loop, and has to change inside"
        " it.": lambda fault: fault.differs(r"\D*1$", r"\D*2$"),
        "The game goes on after the win. Check what the condition of your loop looks at.": (
            lambda fault: fault.differs(r"\D*\d+$") and _has_won(fault) and fault.asked_more
        ),
        "The game ends before the player has won. Only the right guess may end the loop.": (
            lambda fault: _is_round_over(fault) and not _has_won(fault) and not fault.asked_more
        ),
        "It asks for a second guess in the same round. Each call of one_round asks anew, so keep"
        " its result.": lambda fault: _is_round_over(fault) and fault.showed in fault.before[1:2],
    },
}

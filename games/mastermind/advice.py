"""The known mistakes that show in one call. The first whose test fits is named."""

from __future__ import annotations

import re

from pegboard import Symptom, mentions

from ..pegs.visible.colors import picture

__all__ = ["MISTAKES", "picture"]

_PROMPT_OR_NOTHING = r"$|\d+ (st|nd|rd|th) "
_NO_PROMPT = r"\D"


def _numbers(line: str | None) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", line or "")]


def _replies(fault: Symptom) -> list[str]:
    return re.split("«.*»", "\n".join(fault.before))


def _lacks_the_message(fault: Symptom) -> bool:
    return bool(fault.typed) and fault.differs(_PROMPT_OR_NOTHING, _NO_PROMPT)


def _has_won(fault: Symptom) -> bool:
    return _numbers("".join(fault.before[-1:])) == [len(fault.arguments[0]), 0]


def _is_round_over(fault: Symptom) -> bool:
    return bool(fault.should_show) and len(_numbers("".join(fault.before[-1:]))) == 2


MISTAKES = {
    "input_guess": {
        "The prompts count from 0. Positions do, but the player counts from 1.": (
            lambda fault: fault.differs("0 ", "1 ")
        ),
        "The second try is not checked. An if asks again once: what repeats for as long as it"
        " must?": lambda fault: (
            _lacks_the_message(fault) and mentions(_replies(fault)[-2], fault.should_show)
        ),
        "A bad color gets no message, and the game goes on. Test each answer before you keep it.": (
            _lacks_the_message
        ),
        "After a bad color, it moves on to the next peg. Stay with the same peg until its color is"
        " good.": lambda fault: (
            fault.differs(_PROMPT_OR_NOTHING, r"\d")
            and bool(fault.typed and _replies(fault)[-1].strip())
            and (_numbers(fault.showed) or [99]) > _numbers(fault.should_show)
        ),
        "Only the last color is kept. Is append inside the loop, and the list made before it?": (
            lambda fault: len(fault.typed) > 1 and fault.returned == fault.typed[-1:]
        ),
        "It stops after one color. Is return inside the loop?": lambda fault: fault.differs(
            "$", "2 "
        ),
    },
    "one_round": {
        "It returns the score, and an if takes even a losing score as true. Return whether the"
        " guess has won.": lambda fault: (
            fault.is_wrong_value
            and bool(re.fullmatch(r"[(\[]\d, \d[)\]]|[2-9]", repr(fault.returned)))
        ),
        "A win is never reported, so a game would never end. What is the score of the right guess,"
        " and is it a number or a string?": lambda fault: fault.returned is False,
        "A wrong guess is reported as a win. Only black pins win, and it takes all of them.": (
            lambda fault: fault.returned is True
        ),
        "Black and white are swapped. The black pins come first in the tuple.": lambda fault: (
            len(set(_numbers(fault.showed))) == 2
            and _numbers(fault.showed)[::-1] == _numbers(fault.should_show)
            and not fault.differs(".*white.*black")
        ),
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

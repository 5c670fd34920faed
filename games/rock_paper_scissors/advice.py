"""Advice for known mistakes in `rock_paper_scissors` that show in a single failed call.

`MISTAKES[exercise]` maps a sentence for the student to a function that recognizes the mistake from
a `Symptom`. The first that fits is shown.
"""

from __future__ import annotations

import re

from pegboard import Symptom, words

ROUND_GOES_ON = (
    "The round goes on after an invalid choice. Print your message, then leave with return,"
    " before the computer chooses."
)
_CHOICES = ("rock", "paper", "scissors")
_ENDING = "you won|the computer won|its a tie"


def _has_another_ending(fault: Symptom) -> bool:
    """Tell whether the round ended with one of the three endings, but the wrong one."""
    starts = [words(line or "")[:2] for line in (fault.showed, fault.should_show)]
    return fault.differs(_ENDING, _ENDING) and starts[0] != starts[1]


MISTAKES = {
    "determine_winner": {
        "It returns a choice, not who won. Without quotation marks, user and computer are the"
        " parameters, which hold the choices. Return the words in quotation marks.": (
            lambda fault: fault.returned in _CHOICES
        ),
    },
    "play_game": {
        "A choice in capitals is refused. Go on with what validate_choice returns, not with the"
        " text that was typed.": lambda fault: (
            fault.differs("(?!user choice)", "user choice", after="ROCK")
            and "«" in fault.before[-1]
        ),
        ROUND_GOES_ON: lambda fault: bool(fault.unwanted),
        "It asks again after an invalid choice. This game asks once, and then"
        " stops.": lambda fault: (
            fault.is_waiting and len(fault.typed) == 2 and fault.typed[1].lower() not in _CHOICES
        ),
        "Only a choice in capitals gets a wrong ending. determine_winner needs it in lower case.": (
            lambda fault: _has_another_ending(fault) and fault.typed[-1] == "ROCK"
        ),
        "determine_winner gets the two choices the wrong way round. The user's comes first.": (
            lambda fault: _has_another_ending(fault) and "determine_winner(comp" in fault.source
        ),
        "The winner is compared with a variable, which holds a choice. The word needs quotation"
        " marks.": lambda fault: (
            _has_another_ending(fault) and bool(re.search(r"winner\w* == [a-z]", fault.source))
        ),
        "The ending does not fit the two choices that were shown. Does the computer choose only"
        " once, and does each result get its own ending?": _has_another_ending,
    },
}

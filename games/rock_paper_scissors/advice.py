"""Sentences that say how a failed call of `rock_paper_scissors` broke the task.

`MISTAKES[exercise]` maps a sentence for the student to a function that tells from a `Symptom`
whether the sentence is true. The first that is, is shown. One call cannot prove a cause, so no
sentence names one: Pegboard searches for the faulty line by itself.
"""

from __future__ import annotations

from pegboard import Symptom, words

ROUND_GOES_ON = "After an invalid choice, the game should show its message and nothing of a round."
_CHOICES = ("rock", "paper", "scissors")
_ENDING = "you won|the computer won|its a tie"


def _has_another_ending(fault: Symptom) -> bool:
    """Tell whether the round ended with one of the three endings, but the wrong one."""
    starts = [words(line or "")[:2] for line in (fault.showed, fault.should_show)]
    return fault.differs(_ENDING, _ENDING) and starts[0] != starts[1]


MISTAKES = {
    "determine_winner": {
        "That is one of the choices. The result has to say who won.": (
            lambda fault: fault.returned in _CHOICES
        ),
    },
    "play_game": {
        ROUND_GOES_ON: lambda fault: bool(fault.unwanted),
        "This game asks for the name once and for the choice once, whatever is typed.": (
            lambda fault: fault.is_waiting and len(fault.typed) == 2
        ),
        "The ending does not fit the two choices that were shown.": _has_another_ending,
    },
}

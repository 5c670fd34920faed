"""The known mistakes that show in one call. The first whose test fits is named."""

from __future__ import annotations

from ..pegs.visible.colors import picture

__all__ = ["MISTAKES", "picture"]

MISTAKES = {
    "user_guesses": {
        "The game goes on after the win. Check what the condition of your loop looks at.": (
            lambda fault: fault.asked_more and fault.differs("what would you like", "you got it")
        ),
    },
    "computer_guesses": {
        "The player never types the secret. Ask only for the black and the white pegs.": (
            lambda fault: (
                fault.asked_more
                and fault.differs("(?!.*(black|white)).*(secret|code|like to guess)", ".* a code$")
            )
        ),
    },
    "main": {
        "The wrong side wins. Fewer guesses is better.": lambda fault: (
            fault.differs("you win$", "i win") or fault.differs("i win$", "you win")
        ),
        "Equal counts are a tie.": lambda fault: fault.differs("(you|i) win$", "its a tie"),
    },
}

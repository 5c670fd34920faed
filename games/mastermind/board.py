"""The board of `mastermind`: the student's `create_code` hides, and `play_mastermind` scores."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pegboard import Failure, Fault, Replay, results

from ..pegs.visible.guessing import NUMBER, GuessingBoard


class MastermindBoard(GuessingBoard):
    title = "Mastermind"

    def new_game(self) -> Replay:
        """Start the student's game with a code from their own `create_code`."""
        (code,) = results("create_code", [()])
        fits = type(code) is list and len(code) == self.length
        if not (fits and all(peg in self.colors for peg in code)):
            text = f"create_code()\nreturned {code!r}, which is not a list of {self.length} colors."
            raise Fault(Failure(text))
        return Replay("play_mastermind", code)

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        """Read the first line with two numbers. Black comes first, unless it says otherwise."""
        opening = self.game.outcome.replies[0].lower() if self.game else ""
        # A line that also came before the first guess, such as "Round 1 of 10", is no score.
        no_scores = re.sub(NUMBER, "", opening).split("\n")
        for line in reply.lower().split("\n"):
            if re.sub(NUMBER, "", line) in no_scores:
                continue
            if len(numbers := re.findall(NUMBER, line)) == 2:
                first, second = map(int, numbers)
                return (second, first) if re.search("white.*black", line) else (first, second)
        return None


def play(colors: Sequence[str], length: int = 4) -> None:
    """Show the board."""
    MastermindBoard(tuple(colors), length).show()

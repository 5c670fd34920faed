"""The board of `mastermind`: the student's `create_code` hides, and `play_mastermind` scores."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..failures import WRONG, Failure
from .guessing import GuessingBoard
from .replay import Fault, Replay, results

_SCORE = re.compile(r"(\d{1,3})\W*black\W*(\d{1,3})\W*white", re.IGNORECASE)


class MastermindBoard(GuessingBoard):
    title = "Mastermind"

    def new_game(self) -> Replay:
        (code,) = results("create_code", [()])
        if type(code) is not list or len(code) != 4 or any(peg not in self.colors for peg in code):
            text = f"create_code()\nreturned {code!r}, which is not a list of four colors."
            raise Fault(Failure(WRONG, text))
        return Replay("play_mastermind", code)

    def pins_in(self, reply: str) -> tuple[int, int] | None:
        score = _SCORE.search(reply)
        return (int(score[1]), int(score[2])) if score else None


def mastermind_board(colors: Sequence[str]) -> None:
    MastermindBoard(tuple(colors)).show()

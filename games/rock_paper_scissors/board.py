"""The board of `rock_paper_scissors`, and its panel for trying `determine_winner`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from ..transcripts import mentions
from . import drawing
from .board import Board
from .replay import Replay, results

HANDS = {"rock": "🪨", "paper": "📄", "scissors": "✂️"}
_OPTIONS = [(f"{choice} {hand}", choice) for choice, hand in HANDS.items()]
_COMPUTER = re.compile(r"computer\W*choice\W*(rock|paper|scissors)", re.IGNORECASE)
# What the student's code prints, the tally's column, and what the board then says.
_ENDINGS = [
    ("You won", "Wins", "🎉 You won!"),
    ("It's a tie", "Ties", "It's a tie."),
    ("computer won", "Losses", "The computer won."),
]


def _duel(name: str, user: str, computer: str) -> str:
    left, right = (
        f'<div style="flex:1">'
        f'<div class="pb-hand" aria-hidden="true">{HANDS.get(choice, "❔")}</div>'
        f"<b>{escape(who)}</b><br>{escape(choice) or '&nbsp;'}</div>"
        for who, choice in ((name, user), ("Computer", computer))
    )
    return f'<div class="pb-duel">{left}<div>versus</div>{right}</div>'


class RockPaperScissorsBoard(Board):
    title = "Rock-Paper-Scissors"

    def __init__(self) -> None:
        self._tally = Counter[str]()
        self._round = ("You", "rock", "")
        self._news, self._transcript = "Make your choice, and press Play.", ""

    def controls(self) -> Sequence[Sequence[Any]]:
        self._name = self.text_field("Name", "Player One")
        options = [*_OPTIONS, ("OOPS (not valid)", "OOPS")]
        self._choice = self.dropdown("Choice", options, self._show_choice)
        shortcuts = [
            self.button(label, partial(self._play_with, choice)) for label, choice in _OPTIONS
        ]
        return [[self._name, self._choice], [self.button("Play", self._play, "main"), *shortcuts]]

    def begin(self) -> None:
        Replay("play_game").send()

    def _player(self) -> str:
        return str(self._name.value.strip() or self._name.placeholder)

    def _show_choice(self) -> None:
        self._round, self._news = (self._player(), self._choice.value, ""), "Now press Play."

    def _play_with(self, choice: str) -> None:
        self._choice.value = choice
        self._play()

    def _play(self) -> None:
        name, game = self._player(), Replay("play_game")
        game.send(re.sub("[«»]", '"', name), self._choice.value, last=True)
        reply = game.replies[-1]
        computer = _COMPUTER.search(reply)
        self._round = (name, self._choice.value, computer[1].lower() if computer else "")
        self._news, self._transcript = "Your code named no winner.", game.outcome.transcript
        for phrase, column, news in _ENDINGS:
            if mentions(reply, phrase):
                self._tally[column] += 1
                self._news = news
                break

    def draw(self) -> tuple[str, str]:
        tally = "".join(f"<div><b>{self._tally[each]}</b>{each}</div>" for _, each, _ in _ENDINGS)
        picture = f'<div class="pb-tally">{tally}</div>{_duel(*self._round)}'
        return picture + drawing.news(self._news), self._transcript


class RoundPanel(Board):
    title = "Try determine_winner"
    _news = ""

    def controls(self) -> Sequence[Sequence[Any]]:
        self._sides = [self.dropdown(side, _OPTIONS, self.begin) for side in ("user", "computer")]
        return [[*self._sides, self.button("Try it", self.begin, "main")]]

    def begin(self) -> None:
        self._news = ""
        (winner,) = results("determine_winner", [tuple(side.value for side in self._sides)])
        self._news = f"Your function returned {winner!r}"

    def draw(self) -> tuple[str, str]:
        return _duel("User", *(side.value for side in self._sides)) + drawing.news(self._news), ""


def rock_paper_scissors_board() -> None:
    RockPaperScissorsBoard().show()


def try_round() -> None:
    RoundPanel().show()

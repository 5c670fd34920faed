"""The board of `rock_paper_scissors`, and its panel for trying `determine_winner`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from pegboard import Board, Replay, mentions, results, words

HANDS = {"rock": "🪨", "paper": "📄", "scissors": "✂️"}
_OPTIONS = [(f"{choice} {hand}", choice) for choice, hand in HANDS.items()]
_NEWS = {"Wins": "🎉 You won!", "Ties": "It's a tie.", "Losses": "The computer won."}
_STYLE = """
.pb-duel { display: flex; justify-content: center; align-items: center; gap: 8%; margin: 6px 0;
  padding: 10px; border-radius: 12px; background: #ffffff12; text-align: center;
  overflow-wrap: anywhere; }
.pb-hand { font-size: 56px; line-height: 1.25; }
.pb-tally { display: flex; gap: 8px; margin: 6px 0; }
.pb-tally > div { flex: 1; padding: 4px; border-radius: 10px; background: #ffffff12;
  text-align: center; }
.pb-tally b { display: block; font-size: 20px; }
"""


def _side(name: str, choice: str) -> str:
    """Draw one player's hand, name and choice."""
    return (
        '<div style="flex:1">'
        f'<div class="pb-hand" aria-hidden="true">{HANDS.get(choice, "❔")}</div>'
        f"<b>{escape(name)}</b><br>{escape(choice) or '&nbsp;'}</div>"
    )


def _duel(name: str, user: str, computer: str) -> str:
    """Draw the choices of the user, who is called `name`, and of the computer."""
    left, right = _side(name, user), _side("Computer", computer)
    return f'<div class="pb-duel">{left}<div>versus</div>{right}</div>'


def _computers_choice(reply: str, user: str) -> str:
    """Read the computer's choice from what a round printed. Return '' if that is not clear."""
    named = [word for word in words(reply) if word in HANDS]
    if user in named:
        named.remove(user)
    for line in map(words, reply.split("\n")):  # a line that says whose choice it is settles it
        in_line = [word for word in line if word in HANDS]
        if "computer" in line and len(in_line) == 1:
            named = in_line
            break
    return named[0] if len(set(named)) == 1 and "None" not in reply else ""


class RockPaperScissorsBoard(Board):
    """Plays rounds with the student's `play_game`, and keeps a tally of what it printed."""

    title = "Rock-Paper-Scissors"
    style = _STYLE

    def __init__(self, endings: Sequence[str]) -> None:
        # The first sentence of each ending, under the tally's column for it.
        self._endings = {}
        for column, ending in zip(_NEWS, endings, strict=True):
            self._endings[column] = re.split("[.!]", ending)[0]
        self._tally = Counter[str]()
        self._round = ("You", "rock", "")
        self._news, self._transcript = "Make your choice, and press Play.", ""

    def controls(self) -> Sequence[Sequence[Any]]:
        self._name = self.text_field("Name", "Player One")
        options = [*_OPTIONS, ("OOPS (not valid)", "OOPS")]
        self._choice = self.dropdown("Choice", options, self._show_choice)
        shortcuts = [
            self.button(label, partial(self._play_with, choice), once=True)
            for label, choice in _OPTIONS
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
        """Play one round, and read the winner and the computer's choice from what was printed."""
        name, user = self._player(), self._choice.value
        self._round, self._news, self._transcript = (name, user, ""), "", ""  # in case of a fault
        game = Replay("play_game")
        game.send(name, user, last=True)
        reply = game.outcome.replies[-1]
        columns = [column for column, text in self._endings.items() if mentions(reply, text)]
        computer = _computers_choice(reply, user) if columns else ""
        self._round = (name, user, computer)
        self._transcript = game.outcome.transcript
        if user in HANDS and len(columns) == 1:
            self._news = _NEWS[columns[0]]
            self._tally[columns[0]] += 1
        elif user in HANDS and columns:
            self._news = "Your code printed more than one ending, so this round does not count."
        elif user in HANDS:
            self._news = "The board finds none of the task's three endings in what was printed."
        elif columns:
            self._news = f"{user} is not a valid choice, but your code played the round."
        else:
            self._news = f"{user} is not a valid choice, and your code named no winner."

    def draw(self) -> tuple[str, str]:
        tally = "".join(f"<div><b>{self._tally[column]}</b>{column}</div>" for column in _NEWS)
        picture = f'<div class="pb-tally">{tally}</div>{_duel(*self._round)}'
        return picture + self.news(self._news), self._transcript


class RoundPanel(Board):
    """Calls the student's `determine_winner` with two chosen hands."""

    title = "Try determine_winner"
    style = _STYLE
    _news = ""

    def controls(self) -> Sequence[Sequence[Any]]:
        self._sides = [self.dropdown(side, _OPTIONS, self.begin) for side in ("user", "computer")]
        return [[*self._sides, self.button("Try it", self.begin, "main")]]

    def begin(self) -> None:
        self._news = ""
        (winner,) = results("determine_winner", [tuple(side.value for side in self._sides)])
        self._news = f"Your function returned {winner!r}"

    def draw(self) -> tuple[str, str]:
        return _duel("User", *(side.value for side in self._sides)) + self.news(self._news), ""


def play(*, won: str, tie: str, lost: str) -> None:
    """Show the board. It recognizes how a round ended by these three printed lines."""
    RockPaperScissorsBoard([won, tie, lost]).show()


def try_round() -> None:
    """Show the panel for `determine_winner`."""
    RoundPanel().show()

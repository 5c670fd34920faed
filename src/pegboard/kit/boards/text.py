"""A board for any function that talks: what it printed, and a field for the next answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .board import Board
from .replay import Replay


class TextBoard(Board):
    def __init__(self, name: str, arguments: tuple[Any, ...]) -> None:
        says_play = name.partition("_")[0] == "play"
        self.title = name.replace("_", " ").capitalize() if says_play else f"Play {name}"
        self._name = name
        self._arguments = arguments
        self._game: Replay | None = None

    def controls(self) -> Sequence[Sequence[Any]]:
        self._answer = self.text_field("Answer", "")
        self._send = self.button("Send", self._give_answer, "main")
        return [[self._answer, self._send, self.button("New game", self.begin)]]

    def begin(self) -> None:
        self._game = None  # and it stays so if the function fails before its first question
        game = Replay(self._name, *self._arguments)
        game.send()
        self._game = game

    def _give_answer(self) -> None:
        if self._game is None:
            self.begin()
        else:
            self._game.send(self._answer.value)
            self._answer.value = ""

    def draw(self) -> tuple[str, str]:
        game = self._game
        self._send.disabled = bool(game and game.finished)
        if game is None:
            return "", ""
        if not game.finished:
            news = game.outcome.transcript.rstrip().rpartition("\n")[2]
        elif game.outcome.value is None:
            news = "The game is over."
        else:
            news = f"The game is over. It returned {game.outcome.value!r}."
        return self.news(news[:200]), game.outcome.transcript


def text_board(name: str, *arguments: Any) -> None:
    """Show a board on which the function `name` is played by typing."""
    TextBoard(name, arguments).show()

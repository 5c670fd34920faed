"""The console game's check and board, with the colors that they had built in."""

from functools import partial

from ...mastermind_console.board import play
from ...mastermind_console.visible import game

COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
console_game = partial(game, COLORS)
board = partial(play, COLORS)

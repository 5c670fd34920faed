"""The known mistakes of every exercise, by the name of its function, for release to draw on."""

from . import codebreaker_games, mastermind, mastermind_arena, mastermind_console
from . import rock_paper_scissors as rps
from .symptoms import SYMPTOMS

__all__ = ["SYMPTOMS", "TABLES"]

TABLES = {
    "validate_choice": rps.validation_table,
    "determine_winner": rps.winners_table,
    "input_color": mastermind.colors_table,
    "black_pins": mastermind.black_table,
    "score_guess": mastermind.pins_table,
    "str_with_suffix": mastermind.suffixes_table,
    "CheckGuess": mastermind_console.clues_table,
    "check_guess": codebreaker_games.scores,
    "known_places": mastermind_arena.places_table,
    "is_possible": mastermind_arena.possible_table,
}

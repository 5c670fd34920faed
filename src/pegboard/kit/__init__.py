"""What runs in a student's notebook. It needs only the standard library, IPython and ipywidgets.

Release copies these modules into each notebook's set-up cell, so they import each other
relatively, at the top of the file, and hold nothing that solves an exercise.
"""

# Each name that a notebook can use as `pegboard.NAME`, and the module that defines it.
EXPORTS = {
    "start": "session",
    "protect": "session",
    "check": "checks",
    "progress": "checks",
    "hint": "hints",
    "example": "examples",
    "by_chance": "chance",
    "random_draws": "chance",
    "console_game": "console",
    "computer_game": "codebreaker",
    "contradiction": "codebreaker",
    "whole_match": "codebreaker",
    "spoilt_match": "codebreaker",
    "strategy_chart": "strategy_chart",
    "MastermindMovement": "arena",
    "MastermindPosition": "arena",
    "MastermindRules": "arena",
    "clue": "arena",
    "position_after": "arena",
    "wins": "matches",
    "turns_chart": "matches",
    "console_board": "boards.console",
    "user_guesses_board": "boards.codebreaker",
    "codebreaker_board": "boards.codebreaker",
    "arena_board": "boards.arena",
    "rock_paper_scissors_board": "boards.rock_paper_scissors",
    "try_round": "boards.rock_paper_scissors",
    "mastermind_board": "boards.mastermind",
    "try_scoring": "boards.try_scoring",
}

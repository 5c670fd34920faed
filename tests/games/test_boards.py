"""What boards and charts say about a student's code is true, also when that code is wrong."""

import sys

import pytest

from tests.games.hands import played
from tests.helpers import cell, released, run_all, shown, solved

pytestmark = pytest.mark.slow
MASTERMIND = """
create_code = lambda: ["RED", "BLUE", "GREEN", "GREEN"]
press("New game")
sees("Next red ▲ red red red")
press("BLUE 🔵")
sees("Next blue red ▲ red red")

guess("BLUE", "RED", "RED", "RED")
score_guess = lambda guess, code: (3, -2)
guess("RED", "RED", "RED", "RED")
sees("3 black, -2 white")
assert "pb-white" not in parts[1].value

score_guess = lambda guess, code: (4, 0)
press("New game")
guess("GREEN", "GREEN", "RED", "BLUE")
"""


def test_mastermind(tmp_path):
    picture = played(solved("mastermind"), MASTERMIND, tmp_path)
    assert "your last guess is not the hidden code" in picture
    assert "cracked" not in picture


CONSOLE = """
def generateCode():
    return ["red", "blue", "green", "green"]

press("New game")
guess("red", "green", "blue", "purple")
assert text(-1).endswith("You have 9 guesses left"), text(-1)
guess("red", "blue", "green", "green")
sees("You cracked the code with guess 2")
press("Type y")
sees("Tries left: 10")
guess("blue", "blue", "blue", "blue")
sees("Tries left: 9 Code ? ? ? ? 1 blue blue blue blue 1 black, 0 white Next")
guess("red", "blue", "green", "green")
press("Type n")
sees("Good-bye", -1)

for new in ('"Your clue is:"); print(*clue', '"Your clue is:", *clue, sep="\\\\n"'):
    exec(MAIN.replace('"Your clue is:", clue', new))
    press("New game")
    guess("red", "green", "blue", "purple")
    sees("Tries left: 9 Code ? ? ? ? 1 red green blue purple 1 black, 2 white")

exec(MAIN.replace("tries = 0", "pass").replace('again = "y"', 'again, tries = "y", 0'))
press("New game")
guess("red", "blue", "green", "green")
press("Type y")
guess("blue", "blue", "blue", "blue")
sees("Tries left: 8")  # it forgot to start counting again

exec(MAIN)
CheckGuess = lambda guess, code: [2] * 4 if sorted(guess) == sorted(code) else []
press("New game")
guess("green", "green", "blue", "red")
"""


def test_the_console_game(tmp_path):
    notebook = solved("mastermind_console")
    moves = f"MAIN = {cell(notebook, 'main')['source']!r}\n{CONSOLE}"
    picture = played(notebook, moves, tmp_path)
    assert "Code red blue green green" in picture
    assert "your last guess is not the hidden code" in picture


CODEBREAKER = """
def answer(*pins):
    pick(*pins, first=4)
    press("Answer")
    assert [each.value for each in dropdowns[4:]] == [0, 0]

def guessing(*codes):
    global all_combinations
    all_combinations = lambda: list(codes)

guessing("RRYY")
pick(3, 1, first=4)
press("New game")
sees("Your answer: 0 black, 0 white?")
answer(4, 0)
sees("You answered (4, 0) to guess 1, but for the secret above")
sees("check_guess('RRYY', 'GRYB') returns (2, 0)")
pick(*"RRYY")
sees("found the secret with guess 1")
press("New game")
answer(4, 2)
sees("You answered (4, 2) to guess 1")

press("New game")
guessing("WWWW")
answer(1, 0)
sees("This is a new game")
sees("1 white white white white Your answer")

check_guess = lambda guess, secret: (3, -2)
pegboard.games.mastermind_codebreaker.board.play_user_guesses()
take_last_board()
guess(*"WWWW")
"""


def test_the_codebreaker(tmp_path):
    assert "3 black, -2 white" in played(solved("mastermind_codebreaker"), CODEBREAKER, tmp_path)


OOPS = """
pick("OOPS")
press("Play")
sees("your code named no winner")
validate_choice = lambda choice: "rock"
press("Play")
"""


def test_an_invalid_choice(tmp_path):
    picture = played(solved("rock_paper_scissors"), OOPS, tmp_path)
    assert "0 Wins 0 Ties 0 Losses" in picture
    assert "OOPS is not a valid choice, but your code played the round" in picture


def test_a_console_game_that_ends_without_a_clue_or_a_win_gets_no_pins(tmp_path):
    main = """def main(seed):
    print("Your guess is:", getGuess())"""
    notebook = solved("mastermind_console", main=main)
    picture = played(notebook, "guess('red', 'red', 'blue', 'blue')", tmp_path)
    assert "cannot read a score" in picture
    assert "black" not in picture
    assert "cracked" not in picture


def test_a_board_names_what_is_unwritten_only_when_asked(tmp_path):
    moves = """
assert "not written" not in text(-2)
sees("Once that is written and run, press a button", -2)
press("Play")
sees("At your last try here: play_game is not written yet", -2)
"""
    played(released("rock_paper_scissors"), moves, tmp_path)


def test_a_strategy_that_never_finishes_is_told_why(tmp_path):
    notebook = solved("mastermind_codebreaker")
    cell(notebook, "scratch")["source"] = """
chart = pegboard.games.mastermind_codebreaker.visible.challenge.chart
pick_guess = lambda possible: "RRYY"
chart("pick_guess")
pick_guess = lambda possible: possible[0] if len(possible) > 1 else "RRRR"
chart("pick_guess")
"""
    same, last = shown(run_all(notebook, tmp_path), "scratch").split("No chart yet")[1:]
    assert "always makes the same guess, RRYY" in same
    assert "len(possible) == 1296" in same
    assert "Choosing guess 1 2 3" in " ".join(same.split())  # it arrives in pieces
    assert "When only one is left, guess it" in last
    assert "check_guess" not in same + last


LISTS_EVERY_CODE = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2_500_000_000,) * 2)

def next_movement(position):
    movements = list(position.get_rules().possible_movements(position))
    return next(each for each in movements if is_possible(each.guess, position))

pegboard.games.mastermind_arena.visible.matches.chart("next_movement", n=8, m=8, games=30)
assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1_000_000  # KB
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
def test_a_player_that_lists_millions_of_codes_is_stopped(tmp_path):
    notebook = solved("mastermind_arena")
    cell(notebook, "scratch")["source"] = LISTS_EVERY_CODE
    assert "16,777,216 codes: too many" in shown(run_all(notebook, tmp_path), "scratch")

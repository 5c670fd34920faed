"""Each board is played with every wrong answer of the bank, and draws only what that code gave.

A kernel plays and reports what the board drew and what the code printed. The rules that those
must obey are here, and share no code with the boards.
"""

import html
import json
import re

import pytest

from games.pegs.scoring import score
from tests.bank import bank
from tests.games.hands import played
from tests.helpers import cell, solved

pytestmark = pytest.mark.slow

# For each answer, `moves()` plays. It calls `look` at each position that is to be judged.
PLAY_THE_BANK = """
import builtins, json, linecache
from unittest.mock import patch
from _pegboard.kit.search.patching import definitions_only

looks = []
make_guess, choose = guess, pick  # an answer may have variables of these names

def look(**facts):
    drawn = {"picture": text(), "pins": parts[1].value, "printed": parts[-1].value}
    looks.append({"answer": answer_name, **drawn, **facts})

def is_on(label):
    return not next(each for each in parts if each.description == label).disabled

def guess_all(*guesses):
    press("New game")
    for pegs in guesses:
        if is_on("Guess") and "could not go on" not in text(-2):
            make_guess(*pegs)
    look()

for answer_name, code in ANSWERS:
    right = dict(globals())
    try:
        with patch.object(builtins, "input", lambda *_: ""):
            exec(definitions_only(code), globals())
    except Exception:  # such a cell defines nothing
        continue
    moves()
    globals().update(right)
text = lambda: json.dumps(looks)
"""


def looks_at(name, moves, folder, *, only=None):
    """Play `moves` with each wrong answer and with the solution, and return all the looks."""
    answers = []
    for exercise, of_one in bank(name).items():
        if exercise in (only or [exercise]):
            for answer in of_one:
                if not answer.is_right or answer.name == "right_reference":
                    answers.append((f"{exercise}/{answer.name}", answer.source))
    output = played(solved(name), f"ANSWERS = {answers!r}\n{moves}\n{PLAY_THE_BANK}", folder)
    looks = json.loads(output.strip().rpartition("\n")[2])
    assert len({look["answer"] for look in looks}) >= 0.9 * len(answers)
    return looks


def replies(look, answers_per_turn):
    """What the code printed after each turn."""
    parts = re.split("<b>.*?</b>", look["printed"])[answers_per_turn::answers_per_turn]
    return [html.unescape(re.sub("<.*?>", "", part)) for part in parts]


def pins(look):
    """The pins beside each numbered row, or None, as counted in the picture."""
    rows = re.split(r'<span class="pb-label">', look["pins"])
    counted = []
    for row in rows:
        if re.match(r"\d+<|Guess<", row):
            counted.append(
                (row.count("pb-black"), row.count("pb-white")) if "pb-pins" in row else None
            )
    return counted


def is_a_win(look):
    return "🎉" in look["picture"] or "cracked" in look["picture"]


def assert_wins_are_seen(looks):
    """Or a board that never announces anything would pass."""
    assert any(is_a_win(look) for look in looks if look["answer"].endswith("right_reference"))


def assert_pins_were_printed(look, answers_per_turn):
    for drawn, reply in zip(pins(look), replies(look, answers_per_turn), strict=False):
        numbers = [min(max(int(number), 0), 8) for number in re.findall(r"-?\d+\b", reply)]
        assert drawn is None or sorted(drawn) == sorted(numbers[:2]), look


def test_mastermind(tmp_path):
    moves = """
CODE = ["RED", "BLUE", "GREEN", "GREEN"]
def moves():
    global create_code
    if answer_name.startswith("create_code"):
        return guess_all(CODE)
    create_code = lambda: list(CODE)
    guess_all(["GREEN", "RED", "RED", "GREEN"], ["GREEN", "GREEN", "BLUE", "RED"], CODE)
"""
    looks = looks_at("mastermind", moves, tmp_path)
    assert_wins_are_seen(looks)
    for look in looks:
        assert_pins_were_printed(look, 4)
        if is_a_win(look):
            assert pins(look)[-1] == (4, 0), look
            assert re.search("Code red blue green green.* red blue green green 4", look["picture"])


def test_the_console_game(tmp_path):
    moves = """
CODE, MISS = ["red", "blue", "green", "green"], ["green", "red", "red", "green"]
def moves():
    global generateCode
    if answer_name.startswith("generateCode"):
        return guess_all(MISS)
    generateCode = lambda: list(CODE)
    guess_all(MISS, ["green", "green", "blue", "red"], CODE)
    if answer_name.startswith("main"):
        guess_all(*[MISS] * 10)
        guess_all(*[MISS] * 9, CODE)
"""
    looks = looks_at("mastermind_console", moves, tmp_path)
    assert_wins_are_seen(looks)
    for look in looks:
        printed = replies(look, 4)
        for drawn, reply in zip(pins(look), printed, strict=False):
            clue = re.search(r"(?i)clue.*", reply)
            if clue and drawn:
                assert drawn == (min(clue[0].count("2"), 8), min(clue[0].count("1"), 8)), look
            elif drawn:
                assert (drawn, "Correct" in reply) == ((4, 0), True), look
        if is_a_win(look):
            assert "Correct" in printed[len(pins(look)) - 1], look


def test_the_board_on_which_the_user_guesses(tmp_path):
    moves = """
random_combination = lambda: "RBGG"
pegboard.games.mastermind_codebreaker.board.play_user_guesses()
take_last_board()
def moves():
    guess_all("GRRG", "GGBR", "RBGG")
"""
    only = ["check_guess", "user_guesses"]
    looks = looks_at("mastermind_codebreaker", moves, tmp_path, only=only)
    assert_wins_are_seen(looks)
    for look in looks:
        assert_pins_were_printed(look, 1)
        if is_a_win(look):
            assert "red blue green green 4 black, 0 white" in look["picture"], look


def test_the_board_on_which_the_computer_guesses(tmp_path):
    moves = """
true_score = check_guess
(board,) = [each for each in gc.get_objects() if type(each).__name__ == "CodebreakerBoard"]
def moves():
    pick(*"GWWR")
    press("New game")
    for _ in range(10):
        asked = re.search(r"(\\w+) (\\w+) (\\w+) (\\w+) Your answer", text())
        if not asked or "could not go on" in text(-2):
            break
        pick(*true_score("".join(color[0].upper() for color in asked.groups()), "GWWR"), first=4)
        press("Answer")
    look(returned=repr(board._game and board._game.outcome.value))
"""
    only = ["check_guess", "computer_guesses"]
    looks = looks_at("mastermind_codebreaker", moves, tmp_path, only=only)
    assert_wins_are_seen(looks)
    for look in filter(is_a_win, looks):
        assert "green white white red 4 black, 0 white" in look["picture"], look
        assert look["returned"] == str(len(pins(look))), look
        assert "contradict" not in look["printed"], look


def test_the_challenge_ranks_only_a_true_scorer(tmp_path):
    moves = """
from _pegboard.kit.session import current
def moves():
    cards = []
    current().show = cards.append
    pegboard.games.mastermind_codebreaker.visible.challenge.chart("pick_guess")
    look(card=cards[-1].as_text())
"""
    looks = looks_at("mastermind_codebreaker", moves, tmp_path, only=["check_guess"])
    ranked = {look["answer"]: look["card"] for look in looks if "Knuth" in look["card"]}
    assert "check_guess/right_reference" in ranked
    for card in ranked.values():  # a list for a tuple still scores truly
        assert "Your strategy: total 7,471" in card


def test_rock_paper_scissors(tmp_path):
    moves = """
def moves():
    for choice in ("rock", "paper", "scissors") * 3 + ("OOPS",):
        choose(choice)
        before = text()
        press("Play")
        look(before=before)
"""
    looks = looks_at("rock_paper_scissors", moves, tmp_path)
    assert any(map(is_a_win, looks))
    for look in looks:
        printed = html.unescape(look["printed"]).lower()
        tallies = [re.findall(r"\d+", look[when])[:3] for when in ("before", "picture")]
        for before, after, words in zip(
            *tallies, ["you won", "a tie", "computer won"], strict=True
        ):
            assert before == after or words in printed, look
        assert not is_a_win(look) or "you won" in printed, look
        if hand := re.search("Computer (rock|paper|scissors)", look["picture"]):
            assert re.search(f"(computer|i ).*{hand[1]}", printed), look


def test_the_arena(tmp_path):
    moves = """
def moves():
    pick(1, 0, 0, 5)
    press("Start again")
    press("Play to the end")
    look()
"""
    looks = looks_at("mastermind_arena", moves, tmp_path)
    assert_wins_are_seen(looks)
    for look in looks:
        rows = re.findall(r"(\d) (\W) (\d) (\W) (\d) (\W) (\d) (\W)", look["picture"])
        for row in rows:
            drawn = row[1::2].count("✓"), row[1::2].count("↔")
            assert drawn == score(row[::2], tuple("1005")), look
        assert is_a_win(look) == (bool(rows) and "".join(rows[-1][::2]) == "1005"), look


@pytest.mark.parametrize(
    ("name", "exercise"),
    [
        ("mastermind", "black_pins"),
        ("mastermind", "score_guess"),
        ("mastermind_console", "CheckGuess"),
        ("mastermind_codebreaker", "check_guess"),
    ],
)
def test_a_panel_draws_pins_only_for_a_result_of_the_stated_form(name, exercise, tmp_path):
    panel = cell(solved(name), f"{exercise}_try")["source"]
    moves = f"""
{panel}
take_last_board()
for dropdown, index in zip(dropdowns, [0, 0, 1, 2, 0, 1, 0, 0]):
    dropdown.index = index
def moves():
    press("Try it")
    look()
"""
    forms = {"black_pins": r"(\d+)()", "CheckGuess": r"\[([12, ]*)\]()"}
    looks = looks_at(name, moves, tmp_path, only=[exercise])
    assert any(pins(look) != [None] for look in looks)
    for look in looks:
        if (drawn := pins(look)[0]) is None:
            continue
        form = forms.get(exercise, r"\((-?\d+), (-?\d+)\)")
        first, second = re.search(f"returned {form}$", look["picture"]).groups()
        if exercise == "CheckGuess":
            first, second = first.count("2"), first.count("1")
        assert drawn == tuple(min(max(int(count or 0), 0), 8) for count in (first, second)), look

import json
import re

import pytest
from playwright.sync_api import expect

from games.pegs.scoring import score
from pegboard.course.notebooks import solutions
from tests.browser.lab import jupyter_lab
from tests.browser.playing import (
    COLORS,
    CONSOLE_COLORS,
    crack,
    guess_by_dropdown,
    guess_by_keyboard,
    pick,
    press,
)
from tests.environments import JUPYTERLAB_4_5, environment
from tests.helpers import grade, released, solved, source

pytestmark = pytest.mark.slow
RPS = "Rock-Paper-Scissors"


def play_until_a_win(board, play):
    for rounds in range(1, 61):
        play()
        board.page.wait_for_function(
            "n => [...document.querySelectorAll('.pb-tally b')]"
            ".reduce((sum, each) => sum + Number(each.textContent), 0) === n",
            arg=rounds,
        )
        if board.locator(".pb-tally b").first.inner_text() == "1":
            break
    expect(board.get_by_role("status")).to_have_text("🎉 You won!")


@pytest.mark.ci
def test_rock_paper_scissors_by_dropdown_and_a_name_stays_text(lab, page):
    notebook = lab.open(page, solved("rock_paper_scissors")).run_all()
    board = notebook.board(RPS)
    board.get_by_label("Name").fill("<b>x</b>")
    board.get_by_label("Choice").select_option(label="paper 📄")
    play_until_a_win(board, lambda: press(board, "Play"))
    expect(board.locator(".pb-screen")).to_contain_text("Welcome '<b>x</b>'")
    expect(board.locator(".pb-screen")).to_contain_text("Computer choice: 'rock'")
    expect(board.locator(".pb-duel")).to_contain_text("<b>x</b>")

    panel = notebook.board("Try determine_winner")
    panel.get_by_label("computer").select_option(label="scissors ✂️")
    expect(panel).to_contain_text("returned 'user'")


def test_rock_paper_scissors_by_keyboard(lab, page):
    board = lab.open(page, solved("rock_paper_scissors")).run_all().board(RPS)
    board.get_by_label("Name").focus()
    page.keyboard.type("keyboard only")
    for key in ("Tab", "r", "ArrowDown", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    expect(board.locator(".pb-duel")).to_contain_text("keyboard onlyscissors")
    play_until_a_win(board, lambda: page.keyboard.press("Enter"))
    expect(board.locator(".pb-screen")).to_contain_text("Welcome 'keyboard only'")
    expect(board.locator(".pb-screen")).to_contain_text("User choice: 'scissors'")


@pytest.mark.ci
def test_mastermind_by_dropdown_then_saved_graded_and_reopened(lab, page, course):
    notebook = lab.open(page, solved("mastermind")).run_all()
    board = notebook.board("Mastermind")
    guesses = crack(board, COLORS)
    expect(board.get_by_role("status")).to_contain_text(f"cracked the code with guess {guesses}")
    expect(board.locator(".pb-screen")).to_contain_text("You win!")
    press(board, "New game")
    expect(board.locator(".pb-score")).to_have_count(0)
    for color in ("BLUE 🔵", "BROWN 🟤"):
        press(board, color)
    expect(board.locator(".pb-row").last).to_contain_text("bluebrown")

    panel = notebook.board("Try score_guess")
    pick(panel, ["RED", "RED", "GREEN", "YELLOW", "RED", "GREEN", "YELLOW", "BROWN"])
    expect(panel).to_contain_text("1 black, 2 white")

    notebook.command("docmanager:save")
    saved = json.loads(notebook.path.read_bytes())
    assert "widget-view" in json.dumps(saved)
    assert grade(course, "mastermind", {"played": saved})["played"]["score"] == 100
    lab.open(page, saved)
    expect(page.get_by_text("does not respond, run all cells again").last).to_be_visible()


def test_a_double_click_is_one_turn_and_the_controls_stay_put(lab, page):
    notebook = solved("mastermind", create_code="def create_code(): return ['BLUE'] * 4")
    board = lab.open(page, notebook).run_all().board("Mastermind")
    guess = board.get_by_role("button", name="Guess")

    def depth():
        return round(guess.bounding_box()["y"] - board.bounding_box()["y"])

    at_first = depth()
    guess.dblclick()
    press(board, "GREEN 🟢")  # once this shows, the kernel has had both clicks
    expect(board.locator(".pb-row").last).to_contain_text("greenred▲")
    expect(board.locator(".pb-score")).to_have_count(1)
    for turns in range(2, 13):
        guess.click()
        expect(board.locator(".pb-score")).to_have_count(turns)
    assert depth() == at_first
    expect(board.locator(".pb-score").last).to_be_in_viewport()


def test_mastermind_by_keyboard(lab, page):
    board = lab.open(page, solved("mastermind")).run_all().board("Mastermind")
    cells = page.locator(".jp-CodeCell").count()
    board.locator("select").first.focus()
    crack(board, COLORS, guess_by_keyboard)
    assert page.locator(".jp-CodeCell").count() == cells


def test_the_board_follows_a_student_from_nothing_to_a_game(lab, page):
    notebook = lab.open(page, released("mastermind")).run_all()
    board, right = notebook.board("Mastermind"), solutions(source("mastermind"))
    message = board.get_by_role("alert")
    expect(message).to_contain_text("Once that is written and run, press a button here")
    press(board, "Guess")
    expect(message).to_contain_text("create_code is not written yet")
    for name in right.keys() - {"score_guess"}:
        notebook.edit_and_run(name, right[name])
    notebook.edit_and_run("create_code", "def create_code(): return ['BLUE'] * 4")
    for body, words in {
        "raise NotImplementedError()": "play_mastermind needs score_guess",
        "return guess[7]": "return guess[7]",
        "while True: pass": "still running after its limit",
    }.items():
        notebook.edit_and_run("score_guess", f"def score_guess(guess, code):\n    {body}")
        guess_by_dropdown(board, ["RED"] * 4)
        expect(message).to_contain_text(words)
    notebook.edit_and_run("score_guess", "def score_guess(guess, code): return 3, 3")
    guess_by_dropdown(board, ["RED"] * 4)
    expect(board.locator(".pb-white")).to_have_count(3)  # the student's bug, not the truth
    notebook.edit_and_run("score_guess", right["score_guess"])
    guess_by_dropdown(board, ["BLUE"] * 4)
    expect(board.locator(".pb-score")).to_have_text(["0 black, 0 white", "4 black, 0 white"])
    expect(message).to_be_empty()


def test_mastermind_on_jupyterlab_4_5_whose_callbacks_use_another_thread(page, tmp_path):
    python = environment(tmp_path / ".venv", JUPYTERLAB_4_5)
    with jupyter_lab(tmp_path, python) as server:
        notebook = server.open(page, solved("mastermind")).run_all()
        crack(notebook.board("Mastermind"), COLORS)
        notebook.edit_and_run("scratch", "print('print still' + ' works')")
        expect(page.get_by_text("print still works")).to_be_visible()


@pytest.mark.ci
def test_the_console_board_counts_the_tries_down(lab, page):
    board = lab.open(page, solved("mastermind_console")).run_all().board("Mastermind in ten tries")
    expect(board.get_by_role("status")).to_have_text("Tries left: 10")
    crack(board, CONSOLE_COLORS)
    expect(board.get_by_role("status")).to_contain_text("cracked the code")
    press(board, "New game")
    expect(board.locator(".pb-score")).to_have_count(0)
    for left in range(9, -1, -1):
        guess_by_dropdown(board, ["red"] * 4)
        status = f"Tries left: {left}" if left else "No tries left"
        expect(board.get_by_role("status")).to_contain_text(re.compile(f"{status}|cracked"))
        if board.get_by_role("button", name="Guess").is_disabled():
            break
    if board.locator(".pb-score").count() > 1:  # the board cannot learn a code of four reds
        expect(board.locator(".pb-hole")).to_have_count(0)
    press(board, "Type y")
    expect(board.get_by_role("status")).to_have_text("Tries left: 10")


@pytest.mark.ci
def test_the_codebreaker_finds_the_players_secret(lab, page):
    notebook = lab.open(page, solved("mastermind_codebreaker")).run_all()
    crack(notebook.board("You guess"), "RYBGPW")
    board, secret, left = notebook.board("The computer guesses"), "GWWR", [1296]
    pick(board, secret)
    for turn in range(1, 11):
        pegs = board.locator(".pb-row").last.locator(".pb-peg").all_text_contents()
        black, white = score("".join(peg[0].upper() for peg in pegs), secret)
        board.get_by_label("Black").select_option(label=str(black))
        board.get_by_label("White").select_option(label=str(white))
        expect(board).to_contain_text(f"Your answer: {black} black, {white} white?")
        press(board, "Answer")
        expect(board.locator(".pb-score")).to_have_count(turn)
        left.append(int(re.sub(r"\D", "", board.get_by_role("status").first.inner_text())))
        if black == 4:
            break
    expect(board).to_contain_text("found the secret")
    assert left == sorted(left, reverse=True)
    assert left[-1] == 1
    expect(page.get_by_text("total 7,471")).to_have_count(2)  # the student's chart, and the known


@pytest.mark.ci
def test_the_arena_player_finds_the_secret(lab, page):
    board = lab.open(page, solved("mastermind_arena")).run_all().board("The arena")
    pick(board, [1, 0, 0, 5])
    press(board, "Next turn")
    expect(board.locator(".pb-sign")).to_have_text(["↔", "↔", "✗", "✗"])
    press(board, "Play to the end")
    expect(board).to_contain_text("Your player won")
    expect(page.get_by_text("How many of 100 games on 4 by 6")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "title", "colors"),
    [
        ("mastermind_console", "Mastermind in ten tries", CONSOLE_COLORS),
        ("mastermind_codebreaker", "You guess", "RYBGPW"),
    ],
)
def test_the_later_games_by_keyboard(lab, page, name, title, colors):
    board = lab.open(page, solved(name)).run_all().board(title)
    board.locator("select").first.focus()
    crack(board, colors, guess_by_keyboard)
    expect(board).to_contain_text("cracked the code")

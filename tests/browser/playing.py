"""Plays on a board as a person would: by what the board shows, without knowing the code."""

import re
from itertools import product

from playwright.sync_api import expect

from games.pegs.scoring import score
from games.pegs.visible.colors import color_of
from games.pegs.visible.colors import label as color_label
from tests.helpers import reference

COLORS = reference("mastermind")["COLORS"]
CONSOLE_COLORS = reference("mastermind_console")["COLORS"]


def press(board, label):
    board.get_by_role("button", name=label, exact=True).click()


def pick(board, colors, first=0):
    for index, color in enumerate(colors, start=first):
        board.locator("select").nth(index).select_option(label=color_label(color))


def guess_by_dropdown(board, guess):
    pick(board, guess)
    press(board, "Guess")


def pick_by_keyboard(board, index, color):
    """Go on after each key only once the board shows it, since a click can overtake a key."""
    dropdown, keys = board.locator("select").nth(index), board.page.keyboard
    peg = board.locator(".pb-row").last.locator(".pb-peg").nth(index)
    expect(dropdown).to_be_focused()
    # `r` is RED, the first color, and JupyterLab's own key for making a cell raw.
    for key in ["r", *["ArrowDown"] * 5]:
        keys.press(key)
        picked = dropdown.input_value().split()[0].lower()
        expect(peg).to_have_text(picked)
        if picked == color_of(color):
            return
    raise AssertionError(f"the keys never reached {color}")


def guess_by_keyboard(board, guess):
    """Start in the first dropdown, and come back to it, with key presses alone."""
    keys = board.page.keyboard
    to_the_button = board.locator("select, button").all_text_contents().index("Guess")
    for index, color in enumerate(guess):
        pick_by_keyboard(board, index, color)
        keys.press("Tab")
    for _ in range(to_the_button - len(guess)):
        keys.press("Tab")
    keys.press("Enter")
    for _ in range(to_the_button):
        keys.press("Shift+Tab")
    board.page.wait_for_timeout(1100)  # or the browser joins the next letter to the last


def crack(board, colors, make_guess=guess_by_dropdown):
    """Guess until the board shows four black pins. Return the number of guesses."""
    possible = list(product(colors, repeat=4))
    for number in range(1, 11):
        guess = possible[len(possible) // 3]
        make_guess(board, guess)
        expect(board.locator(".pb-score")).to_have_count(number)
        pins = tuple(map(int, re.findall(r"\d", board.locator(".pb-score").last.inner_text())))
        if pins == (4, 0):
            return number
        possible = [code for code in possible if score(guess, code) == pins]
    raise AssertionError("the pins never led to the code")

"""The two boards of the authors' page, played in a released notebook."""

import pytest
from playwright.sync_api import expect

from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import filled_in, solutions
from tests.authors_page import NAME, follow_the_page
from tests.browser.playing import press

pytestmark = pytest.mark.slow


def test_both_boards_are_played_to_a_win(lab, page, tmp_path):
    course, _ = follow_the_page(tmp_path, leave_out=["check"])
    blank = Assignment.read(course.folder("release") / NAME / f"{NAME}.ipynb").notebook
    notebook = lab.open(page, filled_in(blank, solutions(course.assignment(NAME)))).run_all()

    board = notebook.board("Play")
    for count, letter in enumerate("lop", start=1):
        board.get_by_label("Answer").fill(letter)
        press(board, "Send")
        expect(board.locator(".pb-screen b")).to_have_count(count)
        expect(board.get_by_label("Answer")).to_have_value("")
    expect(board.get_by_role("status")).to_have_text("The game is over. It returned True.")

    board = notebook.board("Hangman")
    screen = board.locator(".pb-screen")

    def shows_after(letter):
        count = screen.locator("b").count()
        press(board, letter)
        expect(screen.locator("b")).to_have_count(count + 1)
        return letter in screen.inner_text().rpartition("Word:")[2].partition("\n")[0]

    has_o, has_l = shows_after("o"), shows_after("l")
    rest = {(1, 1): "p", (0, 1): "ist", (0, 0): "string", (1, 0): "pythn"}
    for letter in rest[has_o, has_l]:
        shows_after(letter)
    expect(board.get_by_role("status")).to_have_text("You won!")

"""Plays `watch` and Find the bug in the open notebook `mastermind`, by mouse and by keyboard."""

from itertools import product

from playwright.sync_api import expect

from games.pegs.scoring import score
from games.pegs.visible.samples import sample_codes
from games.pegs.wrong_scorers import wrong_scorers
from tests.browser.playing import COLORS, press


def reach(notebook, cell_id, title):
    """Scroll to a cell first: the site draws only those that are in view."""
    notebook.page.evaluate(
        """async id => {
            const notebook = window.jupyterapp.shell.currentWidget.content;
            await notebook.scrollToCell(notebook.widgets.find(cell => cell.model.id === id));
        }""",
        cell_id,
    )
    return notebook.board(title)


def step_through(notebook):
    board, keys = reach(notebook, "watch", "Watch has_long_word"), notebook.page.keyboard
    status, top = board.get_by_role("status"), None
    for step in (2, 3):
        press(board, "Next")
        expect(status).to_contain_text(f"Step {step} of 8")
        top = top or board.get_by_role("button", name="Next").bounding_box()["y"]
    assert board.get_by_role("button", name="Next").bounding_box()["y"] == top
    expect(board.locator(".pb-now")).to_contain_text("if len(word) > 5:")
    expect(board.locator(".pb-screen")).to_have_text("Looking at cat")
    keys.press("Shift+Tab")
    keys.press("Enter")  # Back
    expect(board.locator(".pb-changed")).to_have_text("* word = 'cat'")
    expect(board.locator(".pb-screen")).to_have_count(0)
    for key in ("Tab", "Tab", "Space"):  # End
        keys.press(key)
    expect(board.locator(".pb-values")).to_have_text("The call returned True.")
    for key in ("Tab", "ArrowLeft"):  # the slider
        keys.press(key)
    expect(status).to_have_text("Step 8 of 8: has_long_word returns True")
    return board


def watch_an_endless_loop(notebook):
    code = "def spin(text):\n    while True:\n        text = '<b>x</b>'\npegboard.watch(spin, '')"
    notebook.edit_and_run("scratch", code)
    board = reach(notebook, "scratch", "Watch spin")
    expect(board.locator(".pb-code")).to_contain_text("'<b>x</b>'")
    press(board, "End")
    expect(board.locator(".pb-values")).to_contain_text("so it was stopped")
    return board


def catch_every_bug(notebook):
    board, keys = reach(notebook, "find_the_bug", "Find the bug"), notebook.page.keyboard
    status, test = board.get_by_role("status"), board.locator("pre").first
    guess, code, expected = (board.locator("select").nth(index) for index in range(3))
    press(board, "Run my test")  # a code against itself is no (0, 0)
    expect(status).to_contain_text("Even a right function would fail this test")
    expected.focus()
    keys.press("End")
    expect(test).to_contain_text("should return (4, 0)")
    keys.press("Tab")
    keys.press("Enter")
    expect(status).to_contain_text("Your test is right")

    def passing(pair):
        return [each for each in free if each(*pair) == score(*pair)]

    codes, free = sample_codes(COLORS), [each[0] for each in wrong_scorers(COLORS).values()]
    total, free = len(free), passing((codes[0], codes[0]))
    while free:
        expect(status).to_contain_text(f"{total - len(free)} of {total} caught")
        pair = min(product(codes, repeat=2), key=lambda each: len(passing(each)))
        free = passing(pair)
        guess.select_option(label=", ".join(pair[0]))
        code.select_option(label=", ".join(pair[1]))
        expected.select_option(label=repr(score(*pair)))
        expect(test).to_have_text(f"score_guess{pair} should return {score(*pair)}")
        press(board, "Run my test")
    expect(status).to_contain_text(f"You caught all {total}!")
    return board

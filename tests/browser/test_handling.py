"""Keys, clicks, the focus and long lines: on the boards, and in a failed check."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.playing import guess_by_dropdown, press
from tests.helpers import cell, solved

pytestmark = pytest.mark.slow
SHORT_LINES = "    n = n + 1\n" * 20
LONG_LINES = f"""
def long_lines(n):
    first = {" + ".join(["n"] * 40)} + 1000
{SHORT_LINES}    return {" + ".join(["n"] * 40)} + 2000

def play():
    return input("One? ") + input("Two? ")

pegboard.watch("long_lines", 1)
pegboard.text_board("play")
"""
IS_WHOLE = """line => {
    const box = line.getBoundingClientRect(), pane = line.closest(".pb-code");
    const frame = pane.getBoundingClientRect();
    const isInside = box.top >= frame.top && box.bottom <= frame.bottom;
    return isInside && line.scrollWidth <= pane.clientWidth;
}"""


def test_a_double_click_the_placeholder_enter_and_watch(lab, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="dark")
    notebook = solved("rock_paper_scissors")
    cell(notebook, "scratch")["source"] = LONG_LINES
    notebook = lab.open(page, notebook).run_all()

    board = notebook.board("Rock-Paper-Scissors")
    color = "field => getComputedStyle(field, '::placeholder').color"
    assert board.get_by_label("Name").evaluate(color) == "rgb(100, 116, 139)"
    board.get_by_role("button", name="rock").dblclick()
    board.get_by_label("Choice").select_option(label="OOPS (not valid)")
    expect(board.locator(".pb-duel")).to_contain_text("OOPS")  # so the kernel has had both clicks
    assert sum(map(int, board.locator(".pb-tally b").all_inner_texts())) == 1

    board = notebook.board("Play")
    board.get_by_label("Answer").click()
    for count in (1, 2):
        page.keyboard.type("ha")
        page.keyboard.press("Enter")
        expect(board.locator(".pb-screen b")).to_have_count(count)
        expect(board.get_by_label("Answer")).to_have_value("")
    expect(board.get_by_role("status")).to_contain_text("It returned 'haha'")

    board = notebook.board("Watch long_lines")
    expect(board.locator(".pb-now")).to_contain_text("1000")
    assert board.locator(".pb-now").evaluate(IS_WHOLE)
    board.get_by_role("button", name="Next").dblclick()
    expect(board.get_by_role("status")).to_contain_text("Step 3 of")
    press(board, "End")
    press(board, "Back")
    expect(board.locator(".pb-now")).to_contain_text("2000")
    assert board.locator(".pb-now").evaluate(IS_WHOLE)


def test_the_focus_stays_after_a_win_and_ctrl_s_saves_from_there(lab, page):
    code = "def generateCode(): return ['blue'] * 4"
    notebook = lab.open(page, solved("mastermind_console", generateCode=code)).run_all()
    board = notebook.board("Mastermind in ten tries")
    guess_by_dropdown(board, ["blue"] * 4)
    expect(board.get_by_role("status")).to_contain_text("cracked")
    page.keyboard.press("Enter")  # one too many
    page.keyboard.press("Tab")
    expect(board.get_by_role("button", name="New game")).to_be_focused()
    press(board, "Type n")
    expect(board.locator(".pb-screen")).to_contain_text("Good-bye")
    expect(board.locator(".pb-score")).to_have_text(["4 black, 0 white"])

    board.locator("select").first.focus()
    page.keyboard.press("r")
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents" in response.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    saved = cell(json.loads(notebook.path.read_bytes()), "board")
    assert (saved["cell_type"], bool(saved["outputs"])) == ("code", True)


def test_a_failed_check_opens_its_hints_and_steps_and_fits_a_phone(lab, page):
    code = "def black_pins(guess, code):\n    cost = '$1 or $2'\n    return 1"
    lab.open(page, solved("mastermind", black_pins=code)).run_all()
    card = page.locator(".pegboard-card", has_text="black_pins: not yet").first
    expect(card.get_by_text("cost = '$1 or $2'").first).to_be_visible()
    first, second = card.get_by_text("Count as the weather"), card.get_by_text("Loop over the pos")
    expect(first).to_be_hidden()
    card.get_by_text("Hint 1 of").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    card.get_by_text("Watch it run").click()
    expect(card.get_by_text("(black_pins returns 1)")).to_be_visible()

    should, did = card.get_by_text("Should return"), card.get_by_text("Yours returned")
    assert should.bounding_box()["y"] == did.bounding_box()["y"]
    page.evaluate("window.jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("card => card.clientWidth < 390", arg=card.element_handle())
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")

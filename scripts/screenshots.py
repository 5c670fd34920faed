"""Takes the README's screenshots in a real browser. Run `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.sample_class import make_class
from pegboard.demo.sample import fresh_course, sample_class
from tests.bank import bank
from tests.browser.lab import find_chromium, jupyter_lab
from tests.browser.playing import COLORS, crack, press
from tests.helpers import ROOT, grade, pegboard, released, solved

IMAGES = ROOT / "docs" / "images"
NAME = "mastermind"


def board(browser: Browser, folder: Path) -> None:
    fixed_code = "def create_code():\n    return ['PURPLE', 'GREEN', 'YELLOW', 'BLUE']"
    page = browser.new_page(viewport={"width": 1200, "height": 1200})
    with jupyter_lab(folder) as server:
        notebook = server.open(page, solved(NAME, create_code=fixed_code)).run_all()
        game = notebook.board("Mastermind")
        crack(game, COLORS)
        game.screenshot(path=IMAGES / "board.png")


def check(browser: Browser, folder: Path) -> None:
    answers = bank(NAME)["black_pins"]
    slip = next(answer for answer in answers if answer.name == "wrong_return_in_loop")
    page = browser.new_page(viewport={"width": 1120, "height": 1200})
    with jupyter_lab(folder) as server:
        server.open(page, solved(NAME, black_pins=slip.source)).run_all()
        card = page.locator(".jp-OutputArea-output", has_text="black_pins: not yet").first
        card.screenshot(path=IMAGES / "check.png")


def watch(browser: Browser, folder: Path) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 1200})
    with jupyter_lab(folder) as server:
        stepper = server.open(page, released(NAME)).run_all().board("Watch has_long_word")
        for step in range(2, 6):
            press(stepper, "Next")
            stepper.get_by_text(f"Step {step} of").wait_for()
        stepper.screenshot(path=IMAGES / "watch.png")


def pages(browser: Browser, folder: Path) -> None:
    course, student = fresh_course(folder / "course"), "several_slips"
    notebooks = dict(make_class(NAME, 60)) | {student: solved(NAME, **sample_class()[student])}
    grade(course, NAME, notebooks)
    pegboard(course, "report", NAME)
    page = browser.new_page(viewport={"width": 760, "height": 1050})
    for image, path in {
        "feedback.png": course.student_folder("feedback", student, NAME) / f"{NAME}.html",
        "report.png": course.root / "reports" / f"{NAME}.html",
    }.items():
        page.goto(path.as_uri())
        page.screenshot(path=IMAGES / image)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for take in (board, check, watch, pages):
            with tempfile.TemporaryDirectory() as folder:
                take(browser, Path(folder))


if __name__ == "__main__":
    main()

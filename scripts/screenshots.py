"""Takes the README's screenshots in a real browser. Run `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.sample_class import make_class
from pegboard.demo.sample import fresh_course, sample_class
from tests.bank import bank
from tests.browser.lab import find_chromium, jupyter_lab
from tests.browser.playing import COLORS, crack, press
from tests.helpers import ROOT, grade, pegboard, solved

IMAGES = ROOT / "docs" / "images"
NAME = "mastermind"


def notebook(browser: Browser, folder: Path) -> None:
    """Take a failed check, `watch`, and the board once the mistake is corrected."""
    answers = {answer.name: answer.source for answer in bank(NAME)["black_pins"]}
    fixed_code = "def create_code():\n    return ['PURPLE', 'GREEN', 'YELLOW', 'BLUE']"
    work = solved(NAME, create_code=fixed_code, black_pins=answers["wrong_return_in_loop"])
    page = browser.new_page(viewport={"width": 1120, "height": 1200})
    with jupyter_lab(folder) as server:
        opened = server.open(page, work).run_all()
        card = page.locator(".pegboard-card", has_text="black_pins: not yet").first
        card.screenshot(path=IMAGES / "check.png")

        stepper = opened.board("Watch has_long_word")
        for step in range(2, 6):
            press(stepper, "Next")
            stepper.get_by_text(f"Step {step} of").wait_for()
        stepper.screenshot(path=IMAGES / "watch.png")

        opened.edit_and_run("black_pins", answers["right_reference"])
        game = opened.board("Mastermind")
        crack(game, COLORS)
        game.screenshot(path=IMAGES / "board.png")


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
        for take in (notebook, pages):
            with tempfile.TemporaryDirectory() as folder:
                take(browser, Path(folder))


if __name__ == "__main__":
    main()

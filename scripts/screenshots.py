"""Takes the README's screenshots in real JupyterLab. Run `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from pegboard.marking.mastermind import COLORS
from tests.browser.lab import find_chromium, jupyter_lab
from tests.browser.playing import crack
from tests.helpers import ROOT, solved

IMAGES = ROOT / "docs" / "images"


def board(browser: Browser, folder: Path) -> None:
    fixed_code = "def create_code():\n    return ['PURPLE', 'GREEN', 'YELLOW', 'BLUE']"
    page = browser.new_page(viewport={"width": 1200, "height": 1200})
    with jupyter_lab(folder) as server:
        notebook = server.open(page, solved("mastermind", create_code=fixed_code)).run_all()
        game = notebook.board("Mastermind")
        crack(game, COLORS)
        game.screenshot(path=IMAGES / "board.png")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        board(browser, Path(folder))


if __name__ == "__main__":
    main()

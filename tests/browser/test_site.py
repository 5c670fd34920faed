"""The JupyterLite site, from the command that builds it to the grade of what was typed there."""

import json
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from pegboard.course.notebooks import solutions
from pegboard.release.leaks import leaks
from tests.browser.following import (
    STUDENT,
    assert_full_marks,
    choose,
    follow_the_instructions,
    hand_in,
    save_by,
)
from tests.browser.lab import OpenNotebook
from tests.browser.playing import COLORS, crack
from tests.browser.stepping import catch_every_bug, step_through, watch_an_endless_loop
from tests.environments import environment
from tests.helpers import ASSIGNMENTS, ROOT, cell, grade, require, source
from tests.public_names import ALL_WORK, PROBE

pytestmark = pytest.mark.slow
SUB_PATH = "courses/python"


@pytest.fixture(scope="module")
def site(browser, registered_course, tmp_path_factory):
    require(shutil.which("npm"), "npm")
    folder = tmp_path_factory.mktemp("site")
    # An environment of its own, since the extra adds an extension to JupyterLab.
    packages = ["-c", ROOT / "constraints.txt", f"{ROOT}[site]"]
    python = environment(folder / ".venv", packages)
    course = shutil.copytree(registered_course.root, folder / "course")
    before = files_in(course)
    site = folder / "www" / SUB_PATH
    subprocess.run([python, "-m", "pegboard", "site", site], cwd=course, check=True, timeout=600)
    assert files_in(course) == before
    return site


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextmanager
def served(site):
    """Serve the site as plain files, and let the test reach JupyterLab's own object."""
    settings = json.loads((site / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    (site / "jupyter-lite.json").write_text(json.dumps(settings))
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        finally:
            server.shutdown()


@pytest.fixture
def url(site, page):
    """The site's address. A request for anything outside it is stopped, and fails the test."""
    strays = []

    def stop(route):
        strays.append(route.request.url)
        route.abort()

    with served(site) as url:
        allowed = (url, urljoin(url, "/favicon.ico"))  # the browser asks for that by itself
        page.context.route(lambda asked: not asked.startswith(allowed), stop)
        yield url
    assert not strays


def code_cell(page, text):
    return page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=text))


def test_the_site_holds_every_notebook_and_no_secret(site):
    paths = sorted((site / "files").iterdir())
    assert [path.name for path in paths] == sorted(f"{name}.ipynb" for name in ASSIGNMENTS)
    for path in paths:
        assert not leaks(source(path.stem), json.loads(path.read_bytes()))


def test_a_student_works_in_the_site_and_hands_in_the_download(url, page, course):
    page.goto(url)
    expect(page.get_by_role("link")).to_have_count(len(ASSIGNMENTS))
    expect(page.get_by_role("link").first).to_have_text("Rock-Paper-Scissors")
    page.get_by_role("link", name="Mastermind", exact=True).click()
    notebook = OpenNotebook(page)
    expect(page.locator("p", has_text="Your work is kept in this browser only")).to_be_visible()
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    notebook.run_all()
    expect(page.get_by_text("0 of 8 checks pass")).to_be_visible()
    expect(page.locator(".jp-OutputArea details", has_text="Looking at giraffe")).to_have_count(1)

    answer = code_cell(page, "def input_color(color):")
    check = answer.locator("xpath=following-sibling::*[contains(@class, 'jp-CodeCell')][1]")
    answer.scroll_into_view_if_needed()
    for body, words in {
        "while True: pass": "still running after its limit",
        "return color in COLORS": "input_color: passed",
    }.items():
        answer.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(f"def input_color(color):\n{body}")  # the editor indents
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")  # the folded check is next
        expect(check.locator(".jp-OutputArea")).to_contain_text(words)

    for name, text in solutions(source("mastermind")).items():
        if name != "input_color":
            notebook.edit_and_run(name, text)
    notebook.run_all()
    expect(page.get_by_text("8 of 8 checks pass")).to_be_visible()
    board = notebook.board("Mastermind")
    crack(board, COLORS)
    expect(board.locator(".pb-screen")).to_contain_text("You win!")

    notebook.edit_and_run("scratch", "exit()")
    expect(page.get_by_text("RuntimeError: exit() cannot end Python in a browser")).to_be_visible()

    save_by(page, "File", "Save Notebook")
    with page.expect_download() as download:
        choose(page, "File", "Download")
    handed_in = json.loads(download.value.path().read_bytes())
    assert "return color in COLORS" in "".join(cell(handed_in, "input_color")["source"])
    assert (
        grade(course, "mastermind", {"from_the_site": handed_in})["from_the_site"]["score"] == 100
    )

    page.reload()
    expect(code_cell(page, "return color in COLORS")).to_have_count(1)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_instructions_word_for_word_and_the_link_leads_back_to_the_work(
    url, page, course, name
):
    link = page.get_by_role("link", name=source(name).title, exact=True)
    page.goto(url)
    link.click()
    follow_the_instructions(page, name)
    assert_full_marks(grade(course, name, {STUDENT: hand_in(page, name)})[STUDENT])
    page.goto(url)
    link.click()
    OpenNotebook(page)
    text = page.evaluate("window.jupyterapp.shell.currentWidget.context.model.toString()")
    assert "# YOUR CODE HERE\\n" not in text


def test_every_public_name_works_on_the_site(url, page):
    page.goto(f"{url}lab/index.html?path=mastermind.ipynb")
    notebook = OpenNotebook(page).run_all()
    notebook.edit_and_run("scratch", PROBE)
    expect(page.locator(".jp-OutputArea details", has_text=ALL_WORK)).to_have_count(1)


def test_watch_and_find_the_bug_on_the_site(url, page):
    page.goto(f"{url}lab/index.html?path=mastermind.ipynb")
    notebook = OpenNotebook(page).run_all()
    step_through(notebook)
    catch_every_bug(notebook)
    watch_an_endless_loop(notebook)

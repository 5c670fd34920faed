"""Follows a notebook's Instructions and Submission Instructions, by the menus that they name."""

import json
import re

from playwright.sync_api import expect

from pegboard.course.notebooks import solutions
from tests.browser.lab import OpenNotebook
from tests.helpers import source

STUDENT = "student_17"
_SHOW = """async id => {
    const notebook = window.jupyterapp.shell.currentWidget.content;
    const cell = notebook.widgets.find(cell => cell.model.id === id);
    await notebook.scrollToCell(cell);
    cell.node.dataset.cellId = id;
}"""


def cell_on_screen(page, cell_id):
    """Scroll to a cell, as the site draws only those that are in view, and return it."""
    page.evaluate(_SHOW, cell_id)
    return page.locator(f".jp-NotebookPanel:not(.lm-mod-hidden) [data-cell-id={cell_id}]")


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def save_by(page, menu, item):
    """Save through a menu. On the site, let the autosave end first: two at once raise a dialog."""
    is_saved = "!window.jupyterapp.shell.currentWidget.context.model.dirty"
    if "lab/index.html" in page.url:
        page.wait_for_function(is_saved)
    choose(page, menu, item)
    page.wait_for_function(is_saved)


def steps_in(page, cell_id):
    return cell_on_screen(page, cell_id).locator("ol > li").all_inner_texts()


def jupyter_menu_in(step):
    """Return the menu and the item that a step names for JupyterLab, or None."""
    for_jupyter = re.sub(r"(?i)in Colab:? .*?\.(?= |$)", "", step)
    named = re.search(r"(File|Run|Kernel) > ([\w ]+…?)", for_jupyter)
    return named and (named[1], named[2])


def follow_the_instructions(page, name):
    """Do each step in its order. At "Go to exercise 1", type every answer in and run its check."""
    OpenNotebook(page)
    for step in steps_in(page, "instructions"):
        if "click once on this text" in step:  # or the menus of a new copy are switched off
            page.locator("li", has_text="click once on this text").click()
            OpenNotebook(page)
        if menu := jupyter_menu_in(step):
            choose(page, *menu)
        if "Save your own copy" in step:
            page.locator(".jp-Dialog input").fill(f"{STUDENT}.ipynb")
            page.locator(".jp-Dialog").get_by_role("button", name="Save").click()
            page.locator(".jp-Dialog").get_by_role("button", name="Discard").click()
            expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
        if "Pegboard is ready" in step:
            wait_for_progress(page, "0 of")
            expect(cell_on_screen(page, "set_up")).to_contain_text("✅ Pegboard is ready")
        if "Go to exercise 1" in step:
            for exercise, code in solutions(source(name)).items():
                answer_and_check(page, exercise, code)


def answer_and_check(page, exercise, code):
    cell_on_screen(page, exercise).locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(cell_on_screen(page, f"{exercise}_examples")).to_contain_text(f"{exercise}: passed")


def wait_for_progress(page, start):
    page.wait_for_function(
        """start => window.jupyterapp.shell.currentWidget.content.widgets
            .find(cell => cell.model.id == "progress").model.outputs.toJSON()
            .some(output => String(output.data?.["text/plain"]).startsWith("📋 " + start))""",
        arg=start,
        timeout=300_000,
    )


def hand_in(page, name):
    """Do the Submission Instructions, and return the notebook that is downloaded."""
    count, downloaded = len(solutions(source(name))), None
    for step in steps_in(page, "handing_in"):
        menu = jupyter_menu_in(step)
        if step.startswith("Download"):
            with page.expect_download() as download:
                choose(page, *menu)
            downloaded = json.loads(download.value.path().read_bytes())
        elif step.startswith("Restart"):
            choose(page, *menu)
            page.get_by_role("button", name="Confirm Kernel Restart").click()
            wait_for_progress(page, f"{count} of {count} checks pass")
        elif menu:
            save_by(page, *menu)
    return downloaded


def assert_full_marks(result):
    """All that the tests can give. A person marks the rest."""
    for name, exercise in result["exercises"].items():
        assert name in result["to_mark"] or exercise["score"] == exercise["max_score"], name
    assert result["score"] > 0
    assert result["notes"] == []

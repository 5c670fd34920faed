"""What a student sees of a notebook on a small laptop."""

import pytest
from playwright.sync_api import expect

from tests.helpers import ASSIGNMENTS, solved

pytestmark = pytest.mark.slow
PLACES = """() => {
    const notebook = window.jupyterapp.shell.currentWidget.content;
    const top = notebook.widgets[0].node.getBoundingClientRect().top;
    const boxes = notebook.widgets.map(cell => [cell.model.id, cell.node.getBoundingClientRect()]);
    const places = boxes.map(([id, box]) => [id, [box.top - top, box.bottom - top]]);
    return [notebook.node.clientHeight, Object.fromEntries(places)];
}"""


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_first_answer_is_near_and_each_shares_a_screen_with_its_result(lab, page, name):
    page.set_viewport_size({"width": 1366, "height": 768})
    lab.open(page, solved(name)).run_all()
    screen, places = page.evaluate(PLACES)
    answers = [each.removesuffix("_examples") for each in places if each.endswith("_examples")]
    heights = {each: places[f"{each}_examples"][1] - places[each][0] for each in answers}
    assert places[answers[0]][0] <= 2.5 * screen
    assert {each: height for each, height in heights.items() if height > screen} == {}

    guess = page.locator(".jp-OutputArea details", has_text="Made your guess?").first
    expect(guess.locator("pre")).to_be_hidden()
    guess.locator("summary").click()
    expect(guess.locator("pre")).to_be_visible()

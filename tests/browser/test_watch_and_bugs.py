import pytest

from tests.browser.stepping import catch_every_bug, step_through, watch_an_endless_loop
from tests.helpers import released

pytestmark = pytest.mark.slow


def test_watch_and_find_the_bug_by_mouse_and_by_keyboard(lab, page):
    notebook = lab.open(page, released("mastermind")).run_all()
    step_through(notebook)
    catch_every_bug(notebook)
    watch_an_endless_loop(notebook)

"""A student who does just what a notebook says, in JupyterLab, hands in a file with its marks."""

import pytest

from tests.browser.following import STUDENT, assert_full_marks, follow_the_instructions, hand_in
from tests.helpers import ASSIGNMENTS, grade, released

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_word_for_word(lab, page, course, name):
    lab.open(page, released(name))
    follow_the_instructions(page, name)
    notebook = hand_in(page, name)
    page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
    (lab.folder / f"{STUDENT}.ipynb").unlink()
    assert_full_marks(grade(course, name, {STUDENT: notebook})[STUDENT])

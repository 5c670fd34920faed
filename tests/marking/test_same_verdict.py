"""A visible check says in the student's kernel what it says at grading."""

import pytest

from benchmarks.sample_class import make_class
from pegboard.course.cells import Role, new_cell, new_notebook, role
from pegboard.course.notebooks import solutions
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, cell, grade, released, run_all, shown, source
from tests.marking.grader import visible_verdicts

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", ASSIGNMENTS)]


def verdicts_in_a_kernel(name, answers, folder):
    """Run each answer among the reference solutions, with a fresh namespace, and check it."""
    blank, right = released(name), solutions(source(name))
    given = [
        each["source"]
        for each in blank["cells"]
        if role(each) is Role.GIVEN and each["cell_type"] == "code"
    ]
    (folder / "my_helpers.py").touch()  # the student who imports it has it
    cells = []
    for number, answer in enumerate(answers):
        texts = ["%reset -f", *given, *(right | {answer.exercise: answer.source}).values()]
        for text in texts:
            cells.append(
                new_cell("code", text, f"cell-{len(cells)}", {"tags": ["raises-exception"]})
            )
        cells.append(
            new_cell(
                "code", cell(blank, f"{answer.exercise}_examples")["source"], f"check-{number}"
            )
        )
    no_keyboard = (
        "get_ipython().kernel.raw_input = lambda *_: get_ipython().run_line_magic('stop', '')"
    )
    notebook = run_all(new_notebook([new_cell("code", no_keyboard, "first"), *cells]), folder)
    return ["✅" in shown(notebook, f"check-{number}") for number in range(len(answers))]


def test_every_answer_of_the_bank(name, tmp_path):
    answers = [answer for found in bank(name).values() for answer in found]
    labels = [f"{answer.exercise}/{answer.name}" for answer in answers]
    in_a_kernel = dict(zip(labels, verdicts_in_a_kernel(name, answers, tmp_path), strict=True))
    assert in_a_kernel == dict(zip(labels, visible_verdicts(name, answers), strict=True))
    assert set(in_a_kernel.values()) == {True, False}


def test_nobody_is_listed_for_an_ordinary_answer(name, course):
    results = grade(course, name, dict(make_class(name, 300 if name == "mastermind" else 40)))
    # The codebreaker's rubric leaves the middle level of Execution to a person.
    listed = [note for each in results.values() for note in each["attention"]]
    by_design = ("Execution got 0", "The code imports my_helpers")  # whose file is not handed in
    by_design += ("Execution got full points",)  # for top-level code that needs a keyboard
    assert [note for note in listed if not note.startswith(by_design)] == []
    assert len({each["score"] for each in results.values()}) > 3

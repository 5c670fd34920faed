"""Whatever a student has run, or not run, a check says something true and gives a next step."""

import re

import pytest

from pegboard.course.cells import Role, new_cell, role
from pegboard.course.notebooks import solutions
from pegboard.syntax.statements import statements
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, cell, released, run_all, shown, source

NAME = "mastermind"
RIGHT = solutions(source(NAME))
EARLY_RETURN = """def black_pins(guess, code):
    count = 0
    for place in range(4):
        if guess[place] == code[place]:
            count = count + 1
        return count"""
NO_RETURN_YET = "def str_with_suffix(n):\n    last = n % 10\n    raise NotImplementedError()"


def ours(name):
    return cell(released(NAME), name)["source"]


def check(name):
    return ours(f"{name}_examples")


# One kernel goes through these in order. It begins as after a restart.
STEPS = {
    "no set-up": check("input_color"),
    "set-up": ours("set_up"),
    "set-up again": ours("set_up"),
    "answer not run": check("input_color"),
    "answer": RIGHT["input_color"],
    "given cell not run": check("input_color"),
    "given name in the check": check("create_code"),
    "colors": ours("colors"),
    "uses a helper": RIGHT["score_guess"],
    "helper not run": check("score_guess"),
    "misspelled": RIGHT["black_pins"].replace("black_pins", "black_pin"),
    "answer misspelled": check("black_pins"),
    "helper": RIGHT["black_pins"],
    "broken trial call": "print(black_pins(COLORS, COLORS)",
    "after a broken trial call": check("score_guess"),
    "capital": RIGHT["black_pins"].replace("def ", "Def "),
    "Def": check("black_pins"),
    "Def in a helper": check("score_guess"),
    "else if": "def black_pins(a, b):\n    if a:\n        pass\n    else if b:\n        pass",
    "no elif": check("black_pins"),
    "no keyword": RIGHT["black_pins"].replace("def ", ""),
    "no def": check("black_pins"),
    "error above": f"import randon\n{EARLY_RETURN}",
    "error above the def": check("black_pins"),
    "error below": f"{RIGHT['black_pins']}\nblack_pins()",
    "error below the def": check("black_pins"),
    "begun": NO_RETURN_YET,
    "no return yet": check("str_with_suffix"),
    "early return": EARLY_RETURN,
    "wrong": check("black_pins"),
    "last hint": "for _ in range(4): pegboard.hint('black_pins')",
    "no edit is left behind": "print(black_pins(COLORS, COLORS))",
}


def as_id(step):
    return step.replace(" ", "_")


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    tags = {"tags": ["raises-exception"]}
    cells = [new_cell("code", code, as_id(step), tags) for step, code in STEPS.items()]
    return run_all({**released(NAME), "cells": cells}, tmp_path_factory.mktemp("states"))


def seen(notebook, step):
    """The text of a step's outputs, with a traceback as a student would read it."""
    texts = []
    for output in cell(notebook, as_id(step))["outputs"]:
        if "traceback" in output:
            texts.append(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output["traceback"])))
        else:
            texts.append(output.get("text") or output["data"]["text/plain"])
    return "\n".join(texts)


@pytest.mark.parametrize(
    ("step", "words", "never"),
    [
        ("no set-up", "a cell above has not run. Run all cells.", "set-up"),
        ("answer not run", "Its cell has not run since Python last started", "spelling"),
        ("given cell not run", "COLORS comes from a cell that has not run", "spelling"),
        ("given name in the check", "💡 A cell above has not run\n  COLORS comes", "spelling"),
        ("helper not run", "black_pins comes from a cell that has not run", "Stuck?"),
        ("answer misspelled", "There is one named black_pin", "has not run"),
        ("after a broken trial call", "passed", "could not read"),
        ("Def", "could not read the cell that defines black_pins.", "passed"),
        ("no elif", "A branch with a condition begins with elif.", "needed a colon"),
        ("Def in a helper", "defines black_pins, which score_guess needs", "passed"),
        ("no def", "still has the old version of black_pins", "passed"),
        ("error above the def", "ModuleNotFoundError in line 1\n      import randon", "passed"),
        ("error below the def", "passed", "old version"),
        ("no return yet", "Delete that line", "not written"),
        ("wrong", "▶  6          return count   ◀ ended here", "Or:"),
        ("wrong", "After a change, run its cell again", "Or:"),
    ],
)
def test_each_state_has_a_true_message(ran, step, words, never):
    assert words in seen(ran, step)
    assert never not in seen(ran, step)


def test_a_second_set_up_does_not_double_a_message(ran):
    assert seen(ran, "given name in the check").count("A cell above has not run") == 1


def test_the_last_hint_asks_about_a_line_and_never_shows_the_repair(ran):
    *_, last = cell(ran, "last_hint")["outputs"]
    assert "4. Line 6: how often should this line run" in last["data"]["text/plain"]
    (card,) = cell(ran, "wrong")["outputs"]
    for html in (last["data"]["text/html"], card["data"]["text/html"]):
        assert "Line 6: how often should this line run" in html
        assert set(re.findall(r" 6  ( *return count)", html)) == {"        return count"}
    assert shown(ran, "no_edit_is_left_behind") == "1\n"


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_worked_example_sets_no_variable_that_an_answer_may_forget_to_set(name):
    in_answers = set()
    for assignment in ASSIGNMENTS:
        for answers in bank(assignment).values():
            for answer in answers:
                in_answers.update(re.findall(r"(\w+) [-+]?= |for (\w+) in", answer.source))
    likely = {word for pair in in_answers for word in pair}
    for example in released(name)["cells"]:
        if example["cell_type"] == "code" and role(example) is Role.FREE:
            for statement in statements(example["source"]):
                assert not statement.binds & likely, example["id"]

"""What code needs to know of a failure is in its fields, and never has to be read from its text."""

from types import SimpleNamespace

import pytest

import pegboard
from pegboard import example
from pegboard.kit.failures import Mistake


def mistake_of(notebook, code, case):
    [failure] = notebook.check(code, case).failures
    return failure.mistake


@pytest.mark.parametrize(("value", "kind"), [("'1'", "a string"), ("[1]", "a list")])
def test_one_mistake_has_one_id_whatever_names_are_in_its_sentence(notebook, value, kind):
    mistake = mistake_of(notebook, f"def f(): return {value}", example(returns=1))
    assert f"That is {kind}" in mistake
    assert mistake.id == "wrong-type"
    assert kind not in mistake.idea


def test_an_authors_plain_sentence_gets_an_id(notebook):
    mistake = mistake_of(
        notebook, "def f(): pass", lambda _: pegboard.Failure("No.", "Look again.")
    )
    assert (mistake, mistake.id) == ("Look again.", "look-again")


def test_an_authors_own_id_is_kept(notebook):
    own = Mistake("Count again.", "miscounted")
    notebook.session.advice = SimpleNamespace(MISTAKES={"f": {own: lambda _symptom: True}})
    assert mistake_of(notebook, "def f(): return 1", example(returns=2)).id == "miscounted"


def test_a_picture_stands_above_the_comparison_whatever_else_the_text_says(notebook):
    notebook.session.advice = SimpleNamespace(picture=lambda _arguments: ["(picture)"])
    card = notebook.check("def f(): return 1", example(returns=2, tip="It should return more."))
    assert card.body.split("\n")[:3] == ["f()", "(picture)", "should return 2, but returned 1."]

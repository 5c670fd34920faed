"""How a failed check is drawn: what is marked, what is folded, and what is left without styles."""

import html
import re
from types import SimpleNamespace

import pytest

import pegboard
from games.pegs.visible import colors
from pegboard import example
from pegboard.gradebook.database import CONVERTER
from pegboard.gradebook.record import Message

TALKS = """
def ask():
    return input("Age? ")

def f():
    print("Hello")
    age = ask()
    print("You were", age)
    return age
"""


def marks(card):
    """The text of each <mark> element, outside the folds."""
    unfolded = card.as_html().partition("<details")[0]
    found = re.findall("<mark[^>]*>(.*?)</mark>", unfolded, re.DOTALL)
    return [" ".join(html.unescape(text).split()) for text in found]


def monospaced(card):
    return html.unescape("".join(re.findall("<pre.*?</pre>", card.as_html(), re.DOTALL)))


@pytest.mark.parametrize(
    ("expected", "got", "marked"),
    [
        ((1, 2), (1, 3), ["2", "3"]),
        ("11th", "11st", ["th", "st"]),
        ("rock", "Rock", ["rock", "Rock"]),
        (1, -1, ["1", "-1"]),
        ([1, 2], [1, 2, 2], [", 2"]),
        (12, "12", ["'", "'"]),
    ],
)
def test_only_what_differs_in_two_values_is_marked(notebook, expected, got, marked):
    card = notebook.check(f"def f():\n    return {got!r}", example(returns=expected))
    assert marks(card) == [*marked, f"▶ 2 return {got!r} ◀ ended here"]


@pytest.mark.parametrize(
    ("shows", "marked"),
    [
        ("Hello\nAge? «7»\nYou are 7", '▶ 8 print("You were", age) ◀ showed that line'),
        ("Hello\nName? «7»", '▶ 3 return input("Age? ") ◀ showed that line'),
    ],
)
def test_the_line_that_showed_the_wrong_words_is_marked(notebook, shows, marked):
    card = notebook.check(TALKS, example(shows=shows))
    assert marks(card)[-1] == marked
    assert monospaced(card).count(">Hello") == 2  # once in each conversation


def test_of_two_lines_that_read_the_same_the_one_that_crashed_is_marked(notebook):
    code = "def f(n):\n    n = 1 // n\n    n = 1 // n\n    return n"
    assert marks(notebook.check(code, example(2, returns=0))) == ["▶ 3 n = 1 // n ◀ crashed here"]


def test_no_line_is_marked_where_none_is_known(notebook):
    code = "def f():\n    for n in range(5000):\n        pass\n    return n"
    card = notebook.check(code, example(returns=0))
    assert "◀" not in card.as_text()
    assert "  4      return n" in card.as_text()


def test_prose_is_not_set_as_code(notebook):
    card = notebook.check("def f(): return 1", example(returns=2, tip="Count once more."))
    assert "Count once more." in card.as_html()
    assert "Count once more." not in monospaced(card)
    assert "f()" in monospaced(card)


def test_hints_and_steps_are_folded_and_each_hint_holds_the_next(notebook):
    notebook.session.hints = {"f": ["the idea", "the `shape`"]}
    page = notebook.check("def f():\n    n = 41\n    return n", example(returns=2)).as_html()
    outline = re.findall("</?details|the idea|shape</code>|returns 41", page)
    assert " ".join(outline) == (
        "<details the idea <details shape</code> </details </details <details returns 41 </details"
    )


def test_the_steps_of_a_long_call_lead_up_to_its_fault(notebook):
    code = "def f():\n    for n in range(200):\n        pass\n    return n"
    page = notebook.check(code, example(returns=0)).as_html()
    assert "(f returns 199)" in page
    assert "n = 5<" not in page


def test_the_steps_change_nothing_for_the_next_check(notebook):
    card = notebook.check("def f():\n    while True:\n        print(1)", example(returns=0))
    assert "step by step" in card.as_html()
    assert notebook.check("def f(): return 0", example(returns=0)).headline == "f: passed"


@pytest.mark.parametrize(
    ("returned", "trays"),
    [("(1, 2)", ["⚫⚪", "⚫⚪⚪"]), ("[1, 2]", ["⚫⚪"]), ("(-1, 2)", ["⚫⚪"])],
)
def test_a_games_hooks_draw_pegs_and_only_such_pins_as_were_returned(notebook, returned, trays):
    notebook.session.advice = colors
    card = notebook.check(f"def f(a, b): return {returned}", example("RB", "RR", returns=(1, 1)))
    page = card.as_html().replace("\ufe0f", "")
    assert re.findall("[⚫⚪]+", page) == trays
    assert re.findall("[🔴🔵]", page) == list("🔴🔵🔴🔴")


def test_students_text_stays_text_in_every_part(notebook):
    notebook.session.advice = SimpleNamespace(result_picture=lambda _, value: str(value))
    code = "def f():\n    x = '<img>'\n    print(x)\n    input(x)\n    return x"
    for case in (example(shows="<img>\nA «<img>»"), example(shows="...\n«<img>»", returns="")):
        card = notebook.check(code, case)
        assert "&lt;img" in card.as_html()
        assert "<img" not in card.as_html()


def test_a_stored_message_looks_as_its_card_did(notebook):
    notebook.session.grading = True
    card = notebook.check(TALKS, example(shows="Hello\nAge? «7»\nYou are 7"))
    stored = CONVERTER.structure(CONVERTER.unstructure(Message.of(card)), Message)
    assert stored.as_card().as_html() == card.as_html()
    assert marks(stored.as_card()) == ["are", "were"]


def test_a_message_of_an_earlier_release_still_opens():
    body = "f()\nshould now show:  a b\n                    ^\nbut it showed:    a c"
    old = {"status": "wrong", "headline": "f", "body": body, "highlights": [["a b", [[2, 3]]]]}
    page = CONVERTER.structure(old, Message).as_card().as_html()
    assert "but it showed:    a c" in page
    assert "^" not in page


def test_what_is_taken_out_of_a_failures_text_is_neither_drawn_nor_stored(notebook):
    def case(trial):
        return example(returns=4711)(trial).saying("It is wrong.")

    notebook.session.grading = True
    card = notebook.check("def f(): return 1", case)
    assert "4711" not in card.as_html() + repr(Message.of(card))


def test_a_variable_is_set_beside_its_value(notebook):
    card = notebook.check("f = [1, 3]", pegboard.equals([1, 2]))
    assert marks(card) == ["2", "3"]

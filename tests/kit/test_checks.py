import pytest

import pegboard
from pegboard import example

DOUBLES = example(1, returns=2), example(21, returns=42)


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        ("def f(n): return n * 2", "passed", "passed (2 of 2 examples)"),
        ("def f(n): return n + 1", "wrong", "(1 of 2 examples pass)"),
        ("def f(n): return n + 1", "wrong", "f(21)\nshould return 42, but returned 22."),
        ("def f(n): print(n * 2)", "wrong", "It printed the answer."),
        ("def f(n): return str(n * 2)", "wrong", "That is a string, where a number is needed."),
        ("def f(n): raise NotImplementedError()", "not attempted", "f is not written yet"),
        ("", "not attempted", "Run the cell that defines it"),
        ("def F(n): return n * 2", "not attempted", "There is one named F"),
        ("f = 2", "not attempted", "A variable named f has replaced the function."),
        ("def g(): raise NotImplementedError\ndef f(n): g()", "not attempted", "f needs g,"),
        ("def f(n):\n    return n / 0", "crashed", "at this line of f:\n    return n / 0"),
        ("list = [1]\ndef f(n): return list(n)", "crashed", "hides Python's own list()"),
        ("def f(n): exit()", "crashed", "Use return"),
        ("def f(n):\n    while n: pass", "endless", "Either a loop never ends"),
        ("def f(n): input()", "wrong", "Nobody types anything in this call"),
        (
            "class Any:\n    def __eq__(self, other): return True\ndef f(n): return Any()",
            "wrong",
            "returned <a Any object>",
        ),
    ],
)
def test_each_result_is_put_into_words(notebook, code, status, words):
    card = notebook.check(code, *DOUBLES)
    assert card.status.value == status
    assert words in f"{card.headline}\n{card.body}"


def test_one_is_not_true(notebook):
    assert notebook.check("def f(): return 1", example(returns=True)).status.value == "wrong"


def test_a_transcript_shows_its_first_wrong_line(notebook):
    card = notebook.check("def f(): input('0th: ')", example(shows="1st: «RED»", tip="Count."))
    lines = [line for line in card.body.split("\n") if "^" not in line]
    assert lines[1:4] == ["should now show:  1st: «RED»", "but it showed:    0th: «RED»", "Count."]
    assert ">0th</mark>: «RED»" in card.as_html()


def test_a_constant_is_restored_and_a_change_to_it_is_named(notebook):
    notebook.run("COLORS = ['RED']; pegboard.protect('COLORS'); COLORS = ['mine']")
    card = notebook.check("def f(): return COLORS.pop()", example(returns="RED"))
    assert "changed COLORS to []" in card.body
    assert notebook.names["COLORS"] == ["mine"]


def test_the_imported_kit_fails_the_cell(notebook):
    notebook.session.strict = True
    with pytest.raises(AssertionError, match="not attempted"):
        notebook.check("", *DOUBLES)


def test_students_text_stays_text(notebook):
    card = notebook.check("def f(n): return '<script>'", *DOUBLES)
    assert "<script>" in card.body
    assert "<script>" not in card.as_html()


def test_progress_looks_at_the_code_as_it_is_now(notebook):
    notebook.check("def f(n): return 0", *DOUBLES)
    notebook.run("def f(n): return n * 2\npegboard.progress()")
    assert notebook.cards[-1].headline == "1 of 1 checks pass"
    assert "not yet full marks" in notebook.cards[-1].body


def test_hints_open_one_at_a_time(notebook):
    notebook.session.hints = {"f": ["the idea", "the structure"]}
    for _ in range(3):
        pegboard.hint("f")
    assert ["structure" in card.as_text() for card in notebook.cards] == [False, True, True]

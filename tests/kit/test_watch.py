"""What `watch` records, which call it takes, and the table that it shows without widgets."""

import sys
import textwrap

import pytest

import pegboard
from pegboard import example
from pegboard.kit.steps import MOST_STEPS, record
from pegboard.kit.workspace import Request
from tests.kit.runaways import RUNAWAYS, function


def text_of(card):
    """All that a card says below its headline."""
    return textwrap.dedent(card.as_text().partition("\n")[2])


@pytest.fixture
def watch(notebook, monkeypatch):
    """Watch without widgets, and return the card."""
    monkeypatch.setitem(sys.modules, "ipywidgets", None)

    def card(*arguments, **options):
        pegboard.watch(*arguments, **options)
        return notebook.cards[-1]

    return card


def test_each_step_has_its_line_its_changes_and_its_output(notebook, watch):
    notebook.run("""
        def double(n):
            return 2 * n
        def f(items):
            items.append(double(int(input("How many? "))))
            print("<b>done</b>")
            return [each for each in items][1:]
    """)
    mine = [1]
    card = watch("f", mine, typed=["4"])
    assert text_of(card) == textwrap.dedent("""\
        Step | Line | What it did
        1 | items.append(double(int(input("How many? ")))) | shows How many? «4»; n = 4
        2 | return 2 * n |
        3 | (double returns 8) | items = [1, 8]
        4 | print("<b>done</b>") | shows <b>done</b>
        5 | return [each for each in items][1:] |
        6 | (f returns [8]) |
        The call returned [8].""")
    assert "<b>" not in card.as_html()
    assert mine == [1]


def test_a_crash_is_no_return_and_a_caught_error_goes_on(notebook, watch):
    notebook.run("def f():\n try:\n  int('x')\n except ValueError:\n  pass\n return 1 / 0")
    text = text_of(watch("f"))
    assert text.index("(line 3 raises ValueError)") < text.index(
        "(line 6 raises ZeroDivisionError)"
    )
    assert "crashed with ZeroDivisionError" in text
    assert "(f returns" not in text


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_is_stopped(notebook, body):
    notebook.run(function(body))
    tracer = sys.gettrace()
    effort = 0.1 if RUNAWAYS[body] == "too long" else 2
    steps, outcome, _ = record(notebook.session.workspace, Request("f", [()], effort=effort))
    assert outcome.problem.kind == RUNAWAYS[body]
    assert 0 < len(steps) <= MOST_STEPS
    assert not any("returns" in step.event for step in steps)
    assert sys.gettrace() is tracer


def test_a_long_call_is_cut_and_still_ends_truthfully(notebook, watch):
    notebook.run("def f():\n for n in range(5000):\n  pass\n return n")
    assert text_of(watch("f")).endswith("first 1,000 steps were kept.\nThe call returned 4999.")


def test_a_function_is_not_blamed_for_the_slowness_of_tracing(notebook):
    notebook.run(
        "import sys\ndef f():\n while 'Recorder' in repr(sys.gettrace()):\n  pass\n return 1"
    )
    _, outcome, is_cut = record(notebook.session.workspace, Request("f", [()], effort=0.1))
    assert (outcome.value, is_cut) == (1, True)


def test_a_change_in_the_part_that_is_not_shown_is_marked(notebook):
    notebook.run("def f():\n items = [0] * 99\n items[70] = 1\n items[70] = 1")
    steps = record(notebook.session.workspace, Request("f", [()])).steps
    assert [step.changed for step in steps] == [[], ["items"], ["items"], []]


def test_the_old_version_of_a_cell_with_a_syntax_error_is_not_shown(notebook, watch):
    notebook.names["_ih"] = ["def f()\n    return 2"]
    assert "pegboard.watch" not in notebook.check("def f(): return 1", example(returns=2)).as_text()
    assert "Python could not read the cell that defines f" in text_of(watch("f"))


def test_no_repr_of_the_students_runs(notebook, watch):
    notebook.run("class C:\n def __repr__(self): return 'ran'\ndef f():\n c = C()\n return 1")
    assert "c = <a C object>" in text_of(watch("f"))


def test_it_takes_the_example_that_failed_also_after_the_fix(notebook, watch):
    cases = [example(n, shows=f"Add? «{n}0»", returns=11 * n) for n in (1, 2, 3)]
    card = notebook.check("def f(n):\n return int(input('Add? ')) + n % 2", *cases)
    assert card.as_text().endswith("run pegboard.watch('f') in a new cell.")
    for shown in (watch(), watch("f"), watch(notebook.names["f"])):
        assert shown.headline == "f(2)"
        assert "Add? «20»" in text_of(shown)
    assert (
        "watch"
        not in notebook.check("def f(n):\n return int(input('Add? ')) + n", *cases).as_text()
    )
    assert text_of(watch()).endswith("The call returned 22.")


def test_it_finds_the_failing_call_among_random_ones(notebook, watch):
    code = "import random\ndef f():\n n = random.randrange(12)\n return 'ab'[n % 2 + 2 * (n == 7)]"
    assert "IndexError" in notebook.check(code, pegboard.random_draws("ab")).body
    assert "n = 7" in text_of(watch())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Which function"),
        ((3,), "Which function"),
        (("f(1)",), "Which function"),
        (("nothing",), "no function named nothing"),
        (("later",), "not written yet"),
        (("asks", 1), "TypeError"),
        (("asks",), 'typed=["one", "two"]'),
    ],
)
def test_what_cannot_be_watched_is_explained(notebook, watch, arguments, words):
    notebook.run("def later():\n raise NotImplementedError()\ndef asks():\n input()")
    card = watch(*arguments)
    assert words in card.as_text()


def test_it_does_nothing_inside_a_check(notebook):
    card = notebook.check("def f():\n pegboard.watch('f')\n return 1", example(returns=1))
    assert notebook.cards == [card]
    assert card.headline == "f: passed"


def test_a_function_that_the_notebook_gives_is_one_step(notebook, watch):
    notebook.run("""
        def given():
            for number in range(5000):
                pass
            return number
        def f():
            last = given()
            return last + 1
    """)
    notebook.session.workspace.given_functions = {"given"}
    assert "last = 4999" in text_of(watch("f"))
    assert "number = 3" in text_of(watch("given"))

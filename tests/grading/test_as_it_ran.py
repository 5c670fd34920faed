"""What ran for the student runs at grading. If the grader is the cause, it says so."""

import os
import sys

import pytest

from pegboard.course.notebooks import save, solutions
from tests.helpers import (
    edited,
    grade,
    grade_paths,
    losses,
    pegboard,
    run_all,
    shown,
    solved,
    source,
    with_cell,
)

pytestmark = pytest.mark.slow
NAME = "mastermind"
RIGHT = solutions(source(NAME))
GAME, PINS = RIGHT["play_mastermind"], RIGHT["black_pins"]
HELPER = "def alike(a, b):\n    return a == b"
USES_HELPER = PINS.replace(
    "guess[position] == code[position]", "alike(guess[position], code[position])"
)
PROMPTED = "In [1]: " + PINS.replace("\n", "\n   ...: ")

FORGIVEN = {
    "displays_html": {
        "play_mastermind": f"from IPython.display import HTML, display\n{GAME}\n"
        "    display(HTML('🎉'))"
    },
    "displays_a_list": {
        "one_round": RIGHT["one_round"].replace("    black,", "    display(guess)\n    black,")
    },
    "space_before_the_first_line": {"black_pins": f" {PINS}"},
    "indented_import": {"black_pins": f" import math\n{PINS}"},
    "prompts": {"black_pins": PROMPTED},
    "awaits": {"black_pins": f"import asyncio\nawait asyncio.sleep(0.1)\n{PINS}"},
    "continued_command": {"black_pins": f"!echo one \\\n  two\n{PINS}"},
    "asks_for_the_shell": {
        "black_pins": PINS.replace("    matches = 0", "    get_ipython()\n    matches = 0")
    },
    "future_import": {
        "black_pins": "from __future__ import annotations\n"
        + PINS.replace("guess, code", "guess: Pegs, code", 1)
    },
    "clears_colabs_output": {
        "play_mastermind": "from google.colab import output\n"
        + GAME.replace("print()", "output.clear()")
    },
    "timed_cell": {"black_pins": f"%%time\n{PINS}"},
}


def forgiven():
    notebooks = {student: solved(NAME, **answers) for student, answers in FORGIVEN.items()}
    for student, line in {
        "imports_its_file": "from helpers import alike",
        "runs_its_file": "%run helpers.py",
    }.items():
        notebook = solved(NAME, black_pins=f"{line}\n{USES_HELPER}")
        notebooks[student] = with_cell(notebook, "colors", f"%%writefile helpers.py\n{HELPER}")
    return notebooks


@pytest.mark.parametrize("engine", ["pegboard", "nbgrader"])
def test_what_a_notebook_forgives_costs_nothing(course, engine):
    results = grade(course, NAME, forgiven(), "--engine", engine)
    assert {s: (each["score"], each["notes"]) for s, each in results.items()} == dict.fromkeys(
        forgiven(), (100, [])
    )


@pytest.mark.parametrize("engine", ["pegboard", "nbgrader"])
def test_a_module_handed_in_beside_the_notebook(course, tmp_path, engine):
    notebook = solved(NAME, black_pins=f"from helpers import alike\n{USES_HELPER}")
    for student in ("with_it", "without_it"):
        save(notebook, tmp_path / "uploads" / student / "mastermind.ipynb")
    (tmp_path / "uploads/with_it/helpers.py").write_text(HELPER)
    results = grade_paths(course, NAME, tmp_path / "uploads", "--engine", engine)
    assert [(each["score"], len(each["attention"])) for each in results.values()] == [
        (100, 0),
        (90, 1),
    ]


def test_a_missing_library_is_listed_and_graded_again_once_it_is_there(course, tmp_path):
    libraries = tmp_path / "site-packages"
    libraries.mkdir()
    options = {"env": os.environ | {"PYTHONPATH": str(libraries)}}
    notebooks = {
        "needs_it": solved(NAME, black_pins=f"from peg_tools import alike\n{USES_HELPER}"),
        "needs_it_not": solved(NAME, black_pins="import peg_tools\ndef black_pins(guess, code): 0"),
        "misspelt": edited(
            solved(NAME), "black_pins", lambda _: f"from opertor import eq as alike\n{USES_HELPER}"
        ),
    }
    (tmp_path / "elsewhere").mkdir()
    for student, notebook in notebooks.items():
        save(notebook, tmp_path / "elsewhere" / f"{student}.ipynb")
    results = grade_paths(course, NAME, tmp_path / "elsewhere", **options)
    assert [student for student, each in results.items() if each["attention"]] == ["needs_it"]
    assert "`pip install peg_tools`" in results["needs_it"]["attention"][0]
    page = course.student_folder("feedback", "needs_it", NAME) / f"{NAME}.html"
    assert "which the grader does not have" in page.read_text("utf-8")
    assert "pip install" not in page.read_text("utf-8")

    (libraries / "peg_tools.py").write_text(HELPER)
    result = grade_paths(course, NAME, tmp_path / "elsewhere", **options)["needs_it"]
    assert (result["score"], result["attention"]) == (100, [])


def test_newer_syntax_and_a_refused_call_are_listed_but_a_syntax_error_is_not(course):
    nested = RIGHT["one_round"].replace("{black} black", '{black} {"black"}')
    notebooks = {
        "newer": solved(NAME, one_round=nested),
        "refused": solved(
            NAME,
            play_mastermind="import subprocess\n"
            + GAME.replace("print()", "subprocess.run(['true'])"),
        ),
        "broken": solved(NAME, one_round=nested.replace('"black"', '"black')),
    }
    results = grade(course, NAME, notebooks)
    assert (results["broken"]["score"], results["broken"]["attention"]) == (90, [])
    assert "lets no code use the network, other programs" in results["refused"]["attention"][0]
    if sys.version_info < (3, 12):
        assert "may need a newer Python" in results["newer"]["attention"][0]
    else:
        assert results["newer"]["score"] == 100


def busy(seconds, indent="    "):
    return (
        f"{indent}import time\n{indent}end = time.process_time() + {seconds}\n"
        f"{indent}while time.process_time() < end:\n{indent}    clue([0, 1], [1, 0])\n"
    )


@pytest.mark.parametrize(
    ("seconds", "every_turn", "passes"), [(2, True, False), (0.8, True, False), (0.3, False, True)]
)
def test_the_notebook_and_the_grader_agree_on_a_slow_player(
    course, tmp_path, seconds, every_turn, passes
):
    name = "mastermind_arena"
    thinking = (
        busy(seconds) if every_turn else "    if not position.guesses:\n" + busy(seconds, " " * 8)
    )
    notebook = edited(
        solved(name),
        "next_movement",
        lambda text: text.replace("    best = []\n", f"{thinking}    best = []\n"),
    )
    result = grade(course, name, {"s": notebook})["s"]
    check = shown(
        run_all(edited(notebook, "chart", lambda _: ""), tmp_path), "next_movement_examples"
    )
    assert (check.startswith("✅"), result["score"] == 100, result["attention"]) == (
        passes,
        passes,
        [],
    )
    for text in () if passes else (check, result["exercises"]["next_movement"]["message"]):
        assert "too slow" in text
        assert "1 second" in text or "0.6 seconds" in text


def test_a_codebreaker_that_samples_guesses_passes_in_both(course, tmp_path):
    name = "mastermind_codebreaker"
    thinks = (
        "def worst(guess, possible):\n"
        "    scores = [check_guess(guess, code) for code in possible]\n"
        "    return max(scores.count(score) for score in set(scores))\n\n"
        "def best(possible):\n    sample = random.sample(possible, min(100, len(possible)))\n"
        "    return min(sample, key=lambda guess: worst(guess, possible))\n\n"
    )
    notebook = edited(
        solved(name),
        "computer_guesses",
        lambda text: thinks + text.replace("random.choice(", "best("),
    )
    assert shown(run_all(notebook, tmp_path), "computer_guesses_examples").startswith("✅")
    assert losses(grade(course, name, {"s": notebook})["s"]) == {}


def test_endless_loops_do_not_shorten_the_limit_of_another_function(course):
    endless = {each: f"def {each}(*arguments):\n    while True: pass" for each in list(RIGHT)[:5]}
    slow = GAME.replace("    won = False\n", "    won = False\n" + busy(0.8).replace("clue", "max"))
    result = grade(course, NAME, {"s": solved(NAME, **endless, play_mastermind=slow)})["s"]
    assert (list(losses(result)), result["attention"]) == (list(endless), [])


def test_a_seed_that_is_no_number(course, tmp_path):
    upload = save(solved(NAME), tmp_path / "s.ipynb")
    done = pegboard(
        course, "grade", NAME, upload, status=1, env=os.environ | {"PEGBOARD_SEED": "abc"}
    )
    assert done.stderr == (
        "pegboard: PEGBOARD_SEED is 'abc', which is no whole number. Correct it, or unset it.\n"
    )

"""`watch` and Find the bug in a released notebook: in a real kernel, and at grading."""

import ast
import json
from itertools import product

import pytest

from games.pegs.scoring import score
from games.pegs.visible.samples import sample_codes
from games.pegs.wrong_scorers import wrong_scorers
from pegboard.course.notebooks import save
from pegboard.release.build import release
from pegboard.release.packing import unpack
from pegboard.support.errors import PegboardError
from tests.helpers import (
    cell,
    edited,
    grade,
    losses,
    reference,
    released,
    run_all,
    shown,
    solved,
    with_cell,
)
from tests.widget_messages import BUG_HUNT, HANDS, WATCH

NAME = "mastermind"
WRONG = "def input_color(color):\n    return color != 'WHITE'"
COLORS = reference(NAME)["COLORS"]


@pytest.mark.slow
def test_both_are_played_in_a_kernel(tmp_path):
    notebook = solved(NAME, input_color=WRONG)
    cell(notebook, "scratch")["source"] = HANDS + WATCH + BUG_HUNT + "print('played')"
    notebook = with_cell(notebook, "input_color_examples", "pegboard.watch()")
    notebook = run_all(notebook, tmp_path)
    assert "pegboard.watch('input_color')" in shown(notebook, "input_color_examples")
    assert shown(notebook, "scratch") == "played\n"


def test_every_figure_in_the_table_is_true():
    top_module = unpack(cell(released(NAME), "set_up")["source"])["_pegboard"]
    options = ast.literal_eval(top_module.partition("OPTIONS = ")[2])
    (table,) = options["bug_tables"].values()
    sentences = list(options["wrong_results"]["score_guess"])
    assert {sentences[index] for index in table["faulty"]} == wrong_scorers(COLORS).keys()
    results = dict(zip(map(chr, range(97, 200)), table["results"], strict=False))
    for test, pair in enumerate(product(sample_codes(COLORS), repeat=2)):
        right = table["right"][test]
        assert results[right] == repr(score(*pair))
        for index, row in table["faulty"].items():
            faulty = wrong_scorers(COLORS)[sentences[index]][0]
            assert results[row[test].replace(".", right)] == repr(faulty(*pair))
    assert all("." in column for column in zip(*table["faulty"].values(), strict=True))


def test_edited_choices_get_no_untrue_table(tmp_path):
    notebook = edited(released(NAME), "find_the_bug", lambda text: text.replace("=4", "=3"))
    assert "no table for these choices" in shown(run_all(notebook, tmp_path), "find_the_bug")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('"score_guess", guess=[], code=[]', "2 to 400 tests, not 0"),
        ('"score_guess", guess=[1, 2], code=[3]', r"score_guess\(1, 3\), which returns nothing"),
        ('"str_with_suffix", n=[4, 5], extra=unknown', "NameError"),
        ('"score_guess", guess=[["RED"] * 4] * 2, code=[["BLUE"] * 4]', "no bug to find"),
    ],
)
def test_a_puzzle_that_cannot_work_is_refused(course, call, words):
    source = course.assignment(NAME).notebook
    changed = edited(source, "find_the_bug", lambda _: f"pegboard.find_the_bug({call})")
    save(changed, course.source_path(NAME))
    with pytest.raises(PegboardError, match=words):
        release(course, NAME)


@pytest.mark.parametrize("engine", ["pegboard", pytest.param("nbgrader", marks=pytest.mark.slow)])
def test_a_leftover_watch_does_nothing_at_grading(course, engine):
    leftover = "\npegboard.watch()\npegboard.watch('input_color', 'RED')"
    right = edited(solved(NAME), "input_color", lambda text: text + leftover)
    notebooks = {"right": right, "wrong": solved(NAME, input_color=WRONG)}
    results = grade(course, NAME, notebooks, "--engine", engine)
    assert results["right"]["score"] == 100
    assert "input_color" in losses(results["wrong"])
    returned = "".join(path.read_text("utf-8") for path in course.folder("feedback").rglob("*.*"))
    for text in (returned, json.dumps(results)):
        assert "see your code run" not in text
        assert "Which function" not in text

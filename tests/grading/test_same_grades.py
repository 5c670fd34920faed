"""Both engines give every cell the same score, and nbgrader's tools work on ours."""

import csv
import shutil

import pytest

from benchmarks.sample_class import make_class
from pegboard.course.cells import new_cell
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save
from pegboard.release.build import release
from tests.authors_page import marks
from tests.helpers import (
    ASSIGNMENTS,
    cell,
    cell_scores,
    grade_paths,
    nbgrader,
    one_is_quick,
    pegboard,
    released,
    solved,
    source,
    submit,
    with_cell,
)
from tests.own_assignment import add_assignment, answer, graded


def twin_of(course, configured=True):
    """Copy a course. With no configuration, nbgrader runs real kernels and none of our code."""
    twin = Course.open(shutil.copytree(course.root, course.root.with_name("twin")))
    if not configured:
        (twin.root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'pegboard'")
    return twin


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_formgraders_button_gives_a_mixed_class_the_same_scores(course, name):
    notebooks = dict(make_class(name, 12, seed=1), solution=solved(name), untouched=released(name))
    submit(course, name, notebooks)
    twin = twin_of(course)
    results = grade_paths(course, name)
    nbgrader(twin, "autograde", name)
    assert cell_scores(course) == cell_scores(twin)
    by_hand = 5 * (name == "mastermind_codebreaker")
    assert results["solution"]["score"] == source(name).max_score - by_hand
    assert results["untouched"]["score"] == 0
    assert len({each["score"] for each in results.values()}) > 2


@pytest.mark.parametrize("name", one_is_quick(*ASSIGNMENTS))
def test_the_solution_gets_every_automatic_point_and_the_release_none(course, name):
    submit(course, name, {"solution": solved(name), "untouched": released(name)})
    solution, untouched = grade_paths(course, name).values()
    assert solution["score"] == source(name).max_score - 5 * len(solution["to_mark"])
    assert (untouched["score"], solution["notes"], untouched["notes"]) == (0, [], [])


def graded_cell(name, code, points):
    return new_cell("code", code, name, marks("Autograded tests", name, points))


PLAIN_TESTS = {
    "test_assert": "assert shout('hi') == 'HI!'",
    "test_input": "from unittest.mock import patch\n"
    "with patch('builtins.input', return_value='yo'):\n    assert shout(None) == 'YO!'",
    "test_patched_helper": "with patch('__main__.mark', return_value='?'):\n"
    "    assert shout('a') == 'A?'",
    "test_partial": "sum(shout(word) == 'A!' for word in 'ab') * (2 if shout.__doc__ else 1.5)",
    "test_mixed": "pegboard.check('shout', pegboard.example('a', returns='A!'))\n"
    "assert shout('b') == 'B!'",
}
SHOUT = (
    "def mark():\n    return '!'\ndef shout(text):\n    return (text or input()).upper() + mark()"
)


@pytest.mark.slow
def test_an_instructors_plain_tests_get_nbgraders_grade(course):
    name = "rock_paper_scissors"
    notebook = course.assignment(name).notebook
    solution = f"### BEGIN SOLUTION\n{SHOUT}\nshout.__doc__ = 'Shout.'\n### END SOLUTION"
    answer = new_cell("code", solution, "shout", marks("Autograded answer", "shout"))
    at = notebook["cells"].index(cell(notebook, "play_text"))
    notebook["cells"][at:at] = [answer, *(graded_cell(*each, 2) for each in PLAIN_TESTS.items())]
    save(notebook, course.source_path(name))
    blank = course.assignment(name).read(release(course, name)).notebook
    answers = {
        "right": SHOUT,
        "ignores_input": SHOUT.replace("input()", "'x'"),
        "warns": SHOUT.replace(
            "    return '!'", "    import sys\n    print(1, file=sys.stderr)\n    return '!'"
        ),
    }
    notebooks = {student: filled_in(blank, {"shout": code}) for student, code in answers.items()}
    submit(course, name, {**notebooks, "blank": blank})
    twin = twin_of(course, configured=False)
    results = grade_paths(course, name)
    nbgrader(twin, "autograde", name)
    ours, in_a_kernel = cell_scores(course), cell_scores(twin)
    for student in results:
        for test in PLAIN_TESTS:
            assert ours[student, test] == in_a_kernel[student, test], (student, test)
    scores = {student: each["exercises"]["shout"]["score"] for student, each in results.items()}
    assert scores == {"right": 9.5, "ignores_input": 7.5, "warns": 2, "blank": 0}

    assert pegboard(course, "grade", name, "--force").stderr.count("can be forged") == 1


@pytest.mark.slow
def test_nbgraders_feedback_and_export_work_on_our_result(course):
    submit(course, "mastermind", {"perfect": solved("mastermind"), "blank": released("mastermind")})
    grade_paths(course, "mastermind")
    nbgrader(course, "generate_feedback", "mastermind", "--force")
    page = course.student_folder("feedback", "perfect", "mastermind") / "mastermind.html"
    assert "Score: 100.0 / 100.0" in page.read_text("utf-8")
    nbgrader(course, "export", "--assignment=mastermind")
    with (course.root / "grades.csv").open() as file:
        assert {r["student_id"]: r["score"] for r in csv.DictReader(file)} == {
            "perfect": "100.0",
            "blank": "0.0",
        }


@pytest.mark.slow
def test_the_nbgrader_engine_gives_the_same_json(course):
    wrong = solved("mastermind", black_pins="def black_pins(guess, code): return guess[9]")
    wrong = with_cell(wrong, "colors", "import os\nos.system('echo not JSON')")
    submit(course, "mastermind", {"crashes": wrong})
    (course.folder("submitted") / "garbled/mastermind").mkdir(parents=True)
    (course.folder("submitted") / "garbled/mastermind/mastermind.ipynb").write_text("{")
    ours = grade_paths(course, "mastermind")
    assert grade_paths(course, "mastermind", "--engine", "nbgrader") == ours
    assert [each["score"] for each in ours.values()] == [90, None]


@pytest.mark.slow
def test_our_feedback_goes_back_through_nbgraders_exchange(course):
    submit(course, "mastermind", {"perfect": solved("mastermind")})
    folder = course.student_folder("submitted", "perfect", "mastermind")
    (folder / "timestamp.txt").write_text("2026-03-01 11:59:00.000000 UTC")
    (folder / "submission_secret.txt").write_text("abc")
    grade_paths(course, "mastermind")
    nbgrader(course, "release_feedback", "mastermind")
    (page,) = course.root.glob(".pegboard/exchange/pegboard/feedback/*.html")
    assert "Feedback for perfect" in page.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("route", ["nbgrader autograde", "--engine nbgrader"])
def test_a_notebook_with_no_set_up_cell_is_graded_as_with_no_configuration(course, route):
    locked = new_cell("code", "LIMIT = 3", "limit_examples", marks("Read-only", "limit_examples"))
    cells = [
        locked,
        answer("total", "def total(n):\n    return sum(range(n))"),
        graded("test_small", 2, "assert total(LIMIT) == 3"),
        graded("test_large", 4, hidden="assert total(100) == 4950"),
    ]
    notebook = add_assignment(course, "plain", cells)
    waits = "import time\nend = time.time() + 2\nwhile time.time() < end:\n    pass\n"
    uploads = {
        "right": notebook(total=f"{waits}def total(n):\n    return n * (n - 1) // 2"),
        "crashes_first": notebook(total="1 / 0\ndef total(n):\n    return sum(range(n))"),
        "defined_below": with_cell(notebook(total=""), "test_large", "def total(n):\n    return 3"),
    }
    submit(course, "plain", uploads)
    twin = twin_of(course, configured=False)
    nbgrader(twin, "autograde", "plain")
    if route == "nbgrader autograde":
        nbgrader(course, "autograde", "plain")
    else:
        grade_paths(course, "plain", "--engine", "nbgrader")
    assert cell_scores(course) == cell_scores(twin)
    assert sum(score for score, _ in cell_scores(course).values()) == 6

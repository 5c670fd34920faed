"""The authors' week of plain exercises, built from the page, graded, and run in a kernel."""

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import filled_in, solutions
from tests.authors_page import follow_the_page
from tests.helpers import cell, feedback, grade, grade_paths, losses, run_all, shown

pytestmark = pytest.mark.slow
NAME = "week1"
# Model-written: the exercise, a wrong answer, its score, and what it is told in both places.
WRONG = {
    "short": ("total", "total = sum(PRICES[1:])", 1, "should be"),
    "copies": (
        "double_all",
        "def double_all(numbers):\n    return [2 * n for n in numbers]",
        1,
        "change the argument itself",
    ),
    "blanks": (
        "count_lines",
        "def count_lines(name):\n    return len(open(name).readlines())",
        0,
        "should return 2, but returned 3.",
    ),
    "loops": (
        "digit_sum",
        "def digit_sum(n):\n    return sum(map(int, str(n)))",
        2,
        "never calls itself",
    ),
}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    course, said = follow_the_page(tmp_path_factory.mktemp("week"), until="## A game")
    blank = Assignment.read(course.folder("release") / NAME / f"{NAME}.ipynb").notebook
    return course, said, blank, solutions(course.assignment(NAME))


def test_check_passes_and_says_what_is_demanded(week):
    _, said, blank, _ = week
    assert "tally returns what the solution does; leaves its arguments as they were" in said
    assert "is recursive; calls none of str" in said
    assert cell(blank, "tally_hidden")["source"].startswith("# Hidden tests for tally run here")


def test_each_mistake_costs_only_its_own_exercise(week):
    course, _, blank, right = week
    uploads = {"right": filled_in(blank, right), "blank": blank}
    for student, (exercise, code, _, _) in WRONG.items():
        uploads[student] = filled_in(blank, right | {exercise: code})
    results = grade(course, NAME, uploads)
    assert losses(results["right"]) == {}
    assert results["blank"]["score"] == 0
    for student, (exercise, _, score, words) in WRONG.items():
        assert losses(results[student]) == {exercise: score}
        assert words in feedback(course, student, NAME, suffix="ipynb")


def test_a_variable_in_a_script_is_graded(week, tmp_path):
    course, _, _, right = week
    loop = "total = 0\nfor price in PRICES:\n    total += price"
    code = [text for name, text in (right | {"total": loop}).items() if name != "why_it_ends"]
    (tmp_path / "script.py").write_text("\n\n".join(code))
    result = grade_paths(course, NAME, tmp_path / "script.py")["script"]
    assert set(losses(result)) <= {"why_it_ends"}


def test_the_checks_in_a_real_kernel(week, tmp_path):
    _, _, blank, right = week
    (tmp_path / "a.txt").write_text("my own notes")
    untouched = run_all(blank, tmp_path)
    for exercise in ("total", "double_all", "count_lines", "digit_sum"):
        assert "not attempted yet" in shown(untouched, f"{exercise}_examples")
    answers = {exercise: code for exercise, code, _, _ in WRONG.values()}
    wrong = run_all(filled_in(blank, right | answers), tmp_path)
    for exercise, _, _, words in WRONG.values():
        assert words in shown(wrong, f"{exercise}_examples")
    assert "The file a.txt holds:\n" in shown(wrong, "count_lines_examples")
    assert "watch" not in shown(wrong, "total_examples")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my own notes"]

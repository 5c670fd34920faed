"""An author's own exercise gets the search for a faulty line, in the JSON, feedback and report."""

import json
import shutil

import pytest

from pegboard.course.folder import Course
from tests.bank import bank
from tests.helpers import feedback, grade, report, solved, text_of
from tests.own_assignment import SET_UP, add_assignment, answer, graded

ADULTS = """
def adults(ages):
    kept = []
    for age in ages:
        if age >= 18:
            kept.append(age)
    return kept
"""
LARGEST = """
def largest(numbers):
    best = numbers[0]
    for number in numbers:
        if number > best:
            best = number
    return best
"""
HIDDEN = """
lists = pegboard.like_solution([([18, 3],), ([40, 17, 18],), ([],), ([2, 90, 19],)])
pegboard.mark("adults", {"keeps the adults": [lists, pegboard.avoids("filter")]}, out_of=8)
"""
CHECK = "pegboard.check('adults', pegboard.example([18, 5], returns=[18]))"
ANSWERS = {
    "perfect": {},
    "boundary": {"adults": ADULTS.replace(">=", ">")},
    "two_mistakes": {"adults": ADULTS.replace(">=", ">").replace("return kept", "print(kept)")},
    "adds_a_number": {"adults": ADULTS.replace("kept.append(age)", "kept += age")},
    "index_of_a_number": {"largest": LARGEST.replace("number > best", "number[1] > best[1]")},
    "banned": {"adults": "def adults(ages):\n    return list(filter(lambda a: a >= 18, ages))"},
    "hard_coded": {"adults": "def adults(ages):\n    return [18]"},
    "plain_test": {"largest": LARGEST.replace("number > best", "number < best")},
}


@pytest.fixture(scope="module")
def week(registered_course, tmp_path_factory):
    root = shutil.copytree(registered_course.root, tmp_path_factory.mktemp("week") / "course")
    course = Course.open(root)
    cells = [
        SET_UP,
        answer("adults", ADULTS),
        graded("adults_examples", 2, CHECK),
        graded("adults_hidden", 8, hidden=HIDDEN),
        answer("largest", LARGEST),
        graded("largest_hidden", 4, hidden="assert largest([1, 9, 4]) == 9"),
    ]
    upload = add_assignment(course, "week", cells)
    uploads = {student: upload(**answers) for student, answers in ANSWERS.items()}
    return course, grade(course, "week", uploads)


@pytest.mark.parametrize(
    ("student", "exercise", "score", "lines"),
    [
        ("perfect", "adults", 10, []),
        ("boundary", "adults", 5, ["if age > 18:"]),
        ("adds_a_number", "adults", 5, ["kept += age"]),
        ("two_mistakes", "adults", 0, ["if age > 18:", "print(kept)"]),
        ("banned", "adults", 2, ["return list(filter(lambda a: a >= 18, ages))"]),
        ("hard_coded", "adults", 2, []),
        ("plain_test", "largest", 0, ["if number < best:"]),
    ],
)
def test_the_json_has_the_lines_and_only_one_small_edit_keeps_half(
    week, student, exercise, score, lines
):
    _, results = week
    result = results[student]["exercises"][exercise]
    assert (result["score"], [line.strip() for line in result["lines"]]) == (score, lines)


def test_the_feedback_asks_about_the_line_says_why_half_is_kept_and_hides_the_repair(week):
    course, _ = week
    notebook = json.loads(feedback(course, "boundary", "week", "ipynb"))
    in_the_notebook = "\n".join(cell["source"] for cell in notebook["cells"])
    for text in (text_of(feedback(course, "boundary", "week")), in_the_notebook):
        assert "is this comparison right when the two sides are equal?" in text
        assert "so you get 5 of 10 points" in text
        assert "The check in your notebook gave 0 of its 2 points." in text
        assert ">=" not in text


@pytest.mark.parametrize("student", ["adds_a_number", "index_of_a_number"])
def test_an_error_is_explained_with_no_guess_at_its_cure(week, student):
    course, _ = week
    page = text_of(feedback(course, student, "week"))
    assert "TypeError" in page
    assert "range()" not in page
    assert "str()" not in page


def test_the_report_counts_the_kinds(week):
    course, _ = week
    page = " ".join(text_of(report(course, "week")).split())
    assert "A boundary case: 2 students, in adults" in page


@pytest.mark.slow
def test_a_rubric_names_its_rows_in_words(course):
    name = "mastermind_codebreaker"
    (wrong,) = (each for each in bank(name)["check_guess"] if each.name == "wrong_black_again")
    grade(course, name, {"s": solved(name, check_guess=wrong.source)})
    page = text_of(feedback(course, "s", name))
    assert "Guesses intelligently" in page
    assert "guesses_intelligently" not in page

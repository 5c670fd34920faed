"""Printed in Chromium, each student's quiz is one sheet."""

import random
import re

import pytest

from benchmarks.sample_class import answers_of_one
from pegboard.gradebook.results import Result
from pegboard.quiz.listings import MOST_ROWS
from pegboard.quiz.pages import write_quiz
from pegboard.quiz.paper import Call, Kind, Question, Quiz
from tests.bank import bank
from tests.helpers import source
from tests.quiz.classes import quiz_of

pytestmark = pytest.mark.slow
NAME = "mastermind"


def sheets(page, folder):
    """Return how many sheets the quiz takes on A4, and on Letter."""
    page.goto((folder / "quiz.html").as_uri())
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")]


def test_each_student_has_one_sheet(page, course, tmp_path):
    chance = random.Random(0)
    answers_of = {f"student_{number}": answers_of_one(bank(NAME), chance) for number in range(12)}
    count = len(quiz_of(course, NAME, answers_of, tmp_path))
    assert count > 6 and sheets(page, tmp_path) == [count, count]


def test_the_fullest_page_is_one_sheet(page, tmp_path):
    code = "\n".join(["m" * 88] * (MOST_ROWS // 2))
    call, given = Call("m" * 125), (("helper()", "returns " + "'BROWN', " * 12),)
    questions = []
    for kind in (Kind.RESULT, Kind.VALUES, Kind.CHANGE):
        long_texts = {"variable": "m" * 30, "changed_result": "m" * 60}
        questions.append(Question(kind, call, "1", (), given, is_printed=True, **long_texts))
    quiz = Quiz(code, code, code.upper(), tuple(questions))
    results = [Result(student, 1, name="Long Name " * 20) for student in "ab"]
    write_quiz(source(NAME), results, dict.fromkeys("ab", quiz), tmp_path)
    assert sheets(page, tmp_path) == [2, 2]

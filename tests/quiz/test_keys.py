"""Every answer in a key is what plain Python gives, and no page gives one away."""

import os
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.real_class import LABELS, cells_of
from benchmarks.sample_class import answers_of_one
from pegboard.course.notebooks import solutions
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, source
from tests.own_assignment import add_assignment
from tests.quiz.classes import quiz_of
from tests.quiz.plain_python import check_page, read_pages

pytestmark = pytest.mark.slow


def given_names(name):
    """What the arena's notebook gives, which its pages use without showing it."""
    if name != "mastermind_arena":
        return {}
    from games.mastermind_arena.visible import game

    return {**vars(game), **game.MastermindCorrectness.__members__}


def check_class(course, name, answers_of, folder):
    quiz_of(course, name, answers_of, folder)
    pages = read_pages(folder)
    for student, questions in pages.items():
        cells = [cell for cell in answers_of[student].values() if compiles(cell)]
        check_page(questions, "\n".join(cells), given_names(name))
    return pages


def compiles(cell):
    try:
        return compile(cell, "<cell>", "exec")
    except SyntaxError:
        return None


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_answer_in_the_bank(course, tmp_path, name):
    """Each is handed in by itself, so that it is asked about, and also among right answers."""
    answers_of = {}
    for exercise, answers in bank(name).items():
        for answer in answers:
            student = f"{exercise}-{answer.name}"
            answers_of[f"{student}-alone"] = {exercise: answer.source}
            answers_of[student] = solutions(source(name)) | {exercise: answer.source}
    pages = check_class(course, name, answers_of, tmp_path)
    print(f"{name}: {len(pages)} pages for {len(answers_of)} uploads")
    assert len(pages) > len(answers_of) / 4


@pytest.mark.parametrize("has_the_same_code", [False, True])
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_class_of_30(course, tmp_path, name, has_the_same_code):
    chance, answers_of = random.Random(1), {}
    for number in range(30):
        answers = (
            solutions(source(name)) if has_the_same_code else answers_of_one(bank(name), chance)
        )
        answers_of[f"student_{number:02}"] = answers
    pages = check_class(course, name, answers_of, tmp_path)
    print(f"{name}: {len(pages)} pages")
    assert len(pages) >= (30 if has_the_same_code else 10)

    calls = [[(asked.call, asked.given) for asked in page] for page in pages.values()]
    assert len(set(map(tuple, calls))) == len(calls)
    for own, next_ones in pairwise(calls):
        # Rock-Paper-Scissors has only nine games, so neighbours may share one in another question.
        assert all(mine != theirs for mine, theirs in zip(own, next_ones, strict=True))
        assert name == "rock_paper_scissors" or not set(own) & set(next_ones)
    quiz = (tmp_path / "quiz.html").read_text("utf-8")
    assert not re.search('class="key"|Lines run|It was|<!--', quiz)


@pytest.mark.skipif("REAL_CLASS" not in os.environ, reason="see docs/testing.md#a-real-class")
def test_question_1_of_the_real_class(course, tmp_path):
    question = Path(os.environ["REAL_CLASS"], "question_1")
    function, cells = cells_of(question, banned=())
    add_assignment(course, "search", cells)
    answers_of = {}
    for label in LABELS:
        for path in sorted(question.glob(f"code/{label}/*.py")):
            answers_of[path.stem] = {function: path.read_text("utf-8")}
    pages = check_class(course, "search", answers_of, tmp_path)
    print(f"{len(pages)} pages for {len(answers_of)} programs")
    assert len(pages) > len(answers_of) * 3 / 4

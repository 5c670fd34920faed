"""`pegboard quiz` on an ordinary nbgrader assignment, from the uploads to the recorded result."""

import ast

import pytest
from bs4 import BeautifulSoup
from openpyxl import Workbook

from pegboard.course.cells import new_notebook
from pegboard.course.notebooks import filled_in, save
from tests.helpers import feedback, grade_paths, pegboard
from tests.ordinary.assignments import hidden, released_notebooks, tracked
from tests.quiz.classes import quiz_of
from tests.quiz.plain_python import check_page, read_pages

NAME = "week 4"
RISES = """def rises(numbers):
    '''A docstring that says: rises([1, 2]) is 1.'''
    total = 0
    for index in range(1, len(numbers)):
        if numbers[index] > numbers[index - 1]:  # a comment
            total += numbers[index] - numbers[index - 1]
    return total"""
TEST = "data = [4, 9, 2, 17]\nassert rises(data) == 20\nassert rises([12, 3]) == 0"
SECRET = "[31, 72, 40, 99]"
HIDDEN_TEST = hidden(f"assert rises({SECRET}) == 100")


def add_week(course, test=TEST + HIDDEN_TEST):
    cells = [tracked("answer", "rises", RISES), tracked("test", "rises_test", test, 10)]
    save(new_notebook(cells), course.source_folder(NAME) / "second.ipynb")


def test_only_code_that_can_be_traced_from_its_page_gets_one(course, tmp_path):
    add_week(course)
    looping = "    for index in range(1, len(numbers)):"
    fit = {
        "plain": RISES,
        "<script>": RISES.replace("    return", "    print('</code><script>')\n    return"),
        "wrong": RISES.replace(" > ", " < "),
        "constant": "START = 3\n" + RISES.replace("total = 0", "total = START"),
        "keeps_state": "total = 0\n" + RISES.replace("total = 0", "global total"),
        "reads_a_set": RISES.replace("range(1, len(numbers))", "set(range(1, len(numbers)))"),
    }
    unfit = {
        "blank": "",
        "hard_coded": RISES.replace("return total", "return 20"),
        "one_line": "def rises(numbers):\n    return max(numbers) - min(numbers)",
        "crashes": RISES.replace("total = 0", "pass"),
        "endless": RISES.replace(looping, "    index = 1\n    while True:"),
        "endless_helper": "def f():\n    while True: pass\n" + RISES.replace("= 0", "= f()"),
        "random": "import random\n" + RISES.replace("total = 0", "total = random.randint(1, 9)"),
        "order_of_a_set": RISES.replace("total = 0", "total = 0; numbers = list(set(numbers))"),
        "too_long": RISES.replace("total = 0", "total = 0" + "\n    total += 0" * 40),
        "ends_its_process": "import os\nSTART = os._exit(0)\n" + RISES.replace("= 0", "= START"),
    }
    answers_of = {student: {"rises": code} for student, code in (fit | unfit).items()}
    quiz_of(course, NAME, answers_of, tmp_path)
    pages = read_pages(tmp_path)
    assert list(pages) == list(fit)
    for student, questions in pages.items():
        check_page(questions, fit[student], {})
    quiz = (tmp_path / "quiz.html").read_text("utf-8")
    assert [text for text in ("<script", "docstring", "a comment", SECRET) if text in quiz] == []
    key = (tmp_path / "key.html").read_text("utf-8")
    assert [student for student in unfit if f"<li>{student}: no function" not in key] == []


def test_a_defaultdict_is_answered_as_the_dictionary_that_it_holds(course, tmp_path):
    code = """from collections import defaultdict
def by_initial(names):
    groups = defaultdict(list)
    for name in names:
        groups[name[0]].append(name)
        if len(name) > 3:
            groups['long'] += [len(name)]
    return groups"""
    test = "assert by_initial(['Ash', 'Elm', 'Alder'])['E'] == ['Elm']"
    cells = [tracked("answer", "by_initial", code), tracked("test", "by_initial_test", test, 10)]
    save(new_notebook(cells), course.source_folder(NAME) / "second.ipynb")
    quiz_of(course, NAME, {"s": {"by_initial": code}}, tmp_path)
    assert list(read_pages(tmp_path)) == ["s"]
    assert "defaultdict(&lt;" not in (tmp_path / "key.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("test", [HIDDEN_TEST, "for case in [[1, 2]]: assert rises(case)"])
def test_it_needs_no_visible_example(course, tmp_path, test):
    add_week(course, test)
    quiz_of(course, NAME, {"s": {"rises": RISES}}, tmp_path)
    check_page(read_pages(tmp_path)["s"], RISES, {})
    assert SECRET not in (tmp_path / "quiz.html").read_text("utf-8")


@pytest.mark.slow
def test_from_the_uploads_to_the_recorded_result(course, tmp_path):
    first = [tracked("answer", "size", "size = 3"), tracked("test", "size_test", "assert size", 5)]
    save(new_notebook(first), course.source_folder(NAME) / "first.ipynb")
    assert "defines a Python function" in pegboard(course, "quiz", NAME, status=1).stderr
    add_week(course)
    _, solved = released_notebooks(course, NAME)
    assert "Nothing has been graded" in pegboard(course, "quiz", NAME, status=1).stderr

    def hand_in(student, code):
        folder = course.student_folder("submitted", student, NAME)
        save(solved["first.ipynb"], folder / "first.ipynb")
        save(filled_in(solved["second.ipynb"], {"rises": code}), folder / "second.ipynb")

    hand_in("paired", RISES)
    hand_in("trivial", "def rises(numbers):\n    return 20")
    groups = Workbook()
    for row in (["group", "student"], [1, "paired"], [1, "partner"]):
        groups.active.append(row)
    groups.save(tmp_path / "groups.xlsx")
    grade_paths(course, NAME, "--groups", tmp_path / "groups.xlsx")
    folder = tmp_path / "quiz"
    assert (
        "No page (1):\n  trivial: no function"
        in pegboard(course, "quiz", NAME, "-o", folder).stdout
    )
    printed = read_pages(folder)
    assert list(printed) == ["paired", "partner"]
    assert not {asked.call for asked in printed["paired"]} & {
        asked.call for asked in printed["partner"]
    }

    sheet = folder / f"{NAME}-sheet-quiz.csv"
    filled = sheet.read_text().replace("partner,adjustment quiz,,", "partner,adjustment quiz,-2,")
    sheet.write_text(filled)
    hand_in("later", RISES)
    pegboard(course, "quiz", NAME, "-o", folder)
    assert sheet.read_text() == filled
    assert read_pages(folder).items() > printed.items()

    pegboard(course, "marking", NAME, "-o", folder)
    page = BeautifulSoup((folder / f"{NAME}-sheet-1.html").read_text("utf-8"), "html.parser")
    on_paper = [asked.call for questions in read_pages(folder).values() for asked in questions]
    assert [call.text for call in page.select(".call")] == on_paper

    earlier = tmp_path / "earlier.csv"  # the quiz adds to this, and must not replace it
    earlier.write_text("student,row,points,comment\npartner,adjustment,-4,No plot.\n")
    pegboard(course, "marking", NAME, "--load", earlier)
    pegboard(course, "marking", NAME, "--load", sheet)
    results = grade_paths(course, NAME)
    assert [results[student]["score"] for student in ("paired", "partner")] == [15, 9]
    assert "Adjustment: -2. Paper quiz." in feedback(course, "partner", NAME)
    assert "Paper quiz" not in feedback(course, "paired", NAME)


@pytest.mark.parametrize(
    "cases",
    [
        "rising = pegboard.like_solution([([104, 109, 102, 117],), ([112, 103],)])",
        "inputs = [([104, 109, 102, 117],), ([112, 103],)]\n"
        "rising = pegboard.like_solution(inputs)",
        "rising = [pegboard.example([104, 109, 102, 117], returns=20),"
        " pegboard.example([112, 103], returns=0)]",
    ],
)
def test_with_no_visible_example_the_calls_are_like_the_hidden_ones(course, tmp_path, cases):
    test = f"{cases}\npegboard.mark('rises', {{'adds up': rising}}, out_of=10)"
    add_week(course, hidden(test))
    quiz_of(course, NAME, {"ada": {"rises": RISES}}, tmp_path)
    for asked in read_pages(tmp_path)["ada"]:
        numbers = ast.literal_eval(asked.call.removeprefix("rises"))
        assert min(numbers) > 100 and numbers != [104, 109, 102, 117]


def test_the_key_of_a_printed_page_outlasts_a_new_upload(course, tmp_path):
    add_week(course)
    folder = tmp_path / "quiz"
    quiz_of(course, NAME, {"ada": {"rises": RISES}}, folder)
    printed = (folder / "key.html").read_bytes()
    for _ in range(2):
        quiz_of(course, NAME, {"ada": {"rises": RISES.replace("total", "climb")}}, folder)
    assert (folder / "key.html").read_bytes() != printed
    assert [path.read_bytes() for path in folder.glob("earlier-key-*.html")] == [printed]


def test_code_that_ends_early_on_most_calls_still_gets_a_page(course, tmp_path):
    early = "    if numbers[0] > 3 or numbers[1] > 9:\n        return 0\n    total = 0"
    code = RISES.replace("    total = 0", early)
    add_week(course)
    students = [f"student_{number}" for number in range(6)]
    quiz_of(course, NAME, {student: {"rises": code} for student in students}, tmp_path)
    pages = read_pages(tmp_path)
    assert list(pages) == students
    for questions in pages.values():
        check_page(questions, code, {})

"""What release 0.2.0 stored still opens, grades and exports. Never make the archive again.

It holds a course from `pegboard init`, with its own `games/`. Its instructor added an assignment, a
plain `assert` cell, other points and a late policy, and then graded model-written uploads from
Canvas, Moodle, loose files and nbgrader's exchange. There are a group, an extension, manual marks,
extra credit, comments, a history of changed marks, and marking sheets, of which one is filled in
and not yet loaded. `expected/` is what that release printed and exported.
"""

import json
import shutil
from pathlib import Path

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, solutions
from tests.frozen.test_format_1 import marks_in, numbers_in
from tests.helpers import ASSIGNMENTS, cell, feedback, grade, grade_paths, losses, pegboard, text_of

NAMES = [*ASSIGNMENTS, "hangman"]
CODEBREAKER = "mastermind_codebreaker"


@pytest.fixture
def term(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-2.tar.xz"), tmp_path / "term")
    return tmp_path / "term"


@pytest.fixture
def course(term):
    return Course.open(term / "course")


def expected_results(term, name):
    return json.loads((term / f"expected/{name}.json").read_bytes())


def export(course, name, path):
    return pegboard(course, "export", name, "--to", "csv", "--allow-unmarked", "-o", path)


def rows_with_an_upload(path):
    return [row for row in marks_in(path) if row["status"] != "no submission"]


@pytest.mark.parametrize("name", NAMES)
def test_it_exports_its_stored_marks(term, course, name):
    export(course, name, term / "marks.csv")
    expected = rows_with_an_upload(term / f"expected/{name}.csv")
    assert rows_with_an_upload(term / "marks.csv") == expected != []


def test_its_comments_reasons_doubts_and_history_are_kept(term, course):
    shutil.rmtree(course.folder("feedback"))
    results = grade_paths(course, "mastermind")
    for then in expected_results(term, "mastermind"):
        now = results[then["student"]]
        assert numbers_in(now) == numbers_in(then)
        assert (now["notes"], now["attention"]) == (then["notes"], then["attention"])
        for name, exercise in then["exercises"].items():
            assert now["exercises"][name]["message"] == exercise["message"]
    assert "was 100, now 102" in results["101"]["notes"][-1]
    assert "no_such_library" in results["106"]["attention"][0]
    for partner in ("102", "105"):
        assert "Nearly: each peg has one partner." in text_of(feedback(course, partner))


def test_a_sheet_that_was_out_with_a_marker_still_loads(term, course):
    (sheet,) = term.glob("uploads/*-sheet-*.csv")
    pegboard(course, "marking", CODEBREAKER, "--load", sheet)
    results = grade_paths(course, CODEBREAKER)
    scores = {key: each["exercises"]["readability"]["score"] for key, each in results.items()}
    assert scores == {"perfect": 5, "no_main": 3, "unmarked": 4}
    assert "Name your variables" in feedback(course, "no_main", CODEBREAKER)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_checks_releases_and_grades_with_its_own_games(term, course, name):
    assert "FAILED" not in pegboard(course, "check", name).stdout
    pegboard(course, "release", name)
    results = grade_paths(course, name, "--force")
    for then in expected_results(term, name):
        now = results[then["student"]]
        assert numbers_in(now) == numbers_in(then)
        assert len(now["attention"]) == len(then["attention"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_its_minified_set_up_cell_is_no_part_of_a_students_work(course, name):
    blank = Assignment.read(course.folder("release") / name / f"{name}.ipynb").notebook
    assert cell(blank, "set_up")["source"].count("\n") > 1000
    solved = filled_in(blank, solutions(course.assignment(name)))
    result = grade(course, name, {"newcomer": solved})["newcomer"]
    assert losses(result) == {}
    assert result["attention"] == []

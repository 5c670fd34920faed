"""What release 0.1.0 stored still opens, grades and exports. Never make the archive again.

It holds a course from `pegboard init`, edited by its instructor (a new exercise, other points, a
hint, a plain `assert`, a late policy) and graded: model-written uploads from Canvas, Moodle, loose
files and nbgrader's exchange, with manual marks, comments, a due date and an extension. `expected/`
is what that release printed and exported.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest

from pegboard.course.folder import Course
from tests.helpers import ASSIGNMENTS, grade_paths, pegboard

COMMENTS = {
    ("102", "mastermind"): "Nearly: each peg has one partner.",
    ("no_main", "mastermind_codebreaker"): "Name your variables for what they hold.",
}


@pytest.fixture
def term(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.tar.xz"), tmp_path)
    return tmp_path


def marks_in(path):
    """Return the rows of an export without the notes, whose wording may change."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [{**row, "notes": ""} for row in csv.DictReader(file)]


def numbers_in(result):
    scores = {name: each["score"] for name, each in result["exercises"].items()}
    return [result[key] for key in ("name", "score", "max_score", "status", "to_mark")], scores


def uploads_in(course):
    kept = course.folder("submitted").glob("*/*/.pegboard/*/*")
    return {path: path.read_bytes() for path in kept}


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_it_exports_and_grades_as_it_did(term, name):
    course = Course.open(term / "course")
    uploads = uploads_in(course)
    pegboard(course, "export", name, "--to", "csv", "-o", term / "marks.csv")
    assert marks_in(term / "marks.csv") == marks_in(term / f"expected/{name}.csv")

    results = grade_paths(course, name)
    expected = json.loads((term / f"expected/{name}.json").read_bytes())
    assert list(results) == [each["student"] for each in expected]
    for then in expected:
        now = results[then["student"]]
        assert now.keys() >= then.keys()
        assert numbers_in(now) == numbers_in(then)
        assert len(now["attention"]) == len(then["attention"])
    for (student, assignment), comment in COMMENTS.items():
        page = course.student_folder("feedback", student, assignment) / f"{assignment}.html"
        assert comment in page.read_text("utf-8")
    assert uploads_in(course) == uploads != {}


def test_its_downloads_are_known_when_they_are_graded_again(term):
    course = Course.open(term / "course")
    uploads = uploads_in(course)
    results = grade_paths(course, "mastermind", term / "uploads/canvas.zip")
    expected = json.loads((term / "expected/mastermind.json").read_bytes())
    assert [*map(numbers_in, results.values())] == [*map(numbers_in, expected)]
    assert uploads_in(course) == uploads
    pegboard(course, "report", "mastermind")

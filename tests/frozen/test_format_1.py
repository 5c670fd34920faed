"""What release 0.1.0 stored still opens, grades and exports. Never make the archive again.

It holds a course from `pegboard init`, edited by its instructor (a new exercise, other points, a
hint, a plain `assert`, a late policy) and graded: model-written uploads from Canvas, Moodle, loose
files and nbgrader's exchange, with manual marks, comments, a due date and an extension. `expected/`
is what that release printed and exported.
"""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save, solutions
from tests.helpers import (
    ASSIGNMENTS,
    ROOT,
    grade,
    grade_paths,
    losses,
    pegboard,
    run_all,
    shown,
)

COMMENTS = {
    ("102", "mastermind"): "Nearly: each peg has one partner.",
    ("no_main", "mastermind_codebreaker"): "Name your variables for what they hold.",
}


@pytest.fixture
def term(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.tar.xz"), tmp_path / "term")
    return tmp_path / "term"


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


def credit_the_small_mistakes(expected):
    """Today one small mistake keeps half of its exercise. Under 0.1.0 these kept less."""
    for name, student, exercise, half in [
        ("mastermind", "103", "str_with_suffix", 5),
        ("mastermind_console", "extended", "CheckGuess", 15),
        ("mastermind_arena", "last_turn_only", "known_places", 12.5),
    ]:
        then = json.loads((expected / f"{name}.json").read_bytes())
        [result] = [each for each in then if each["student"] == student]
        result["score"] += half - result["exercises"][exercise]["score"]
        result["exercises"][exercise]["score"] = half
        (expected / f"{name}.json").write_text(json.dumps(then))

        rows = marks_in(expected / f"{name}.csv")
        [row] = [each for each in rows if each["student"] == student]
        row.update({"score": f"{result['score']:g}", exercise: f"{half:g}"})
        with (expected / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(row))
            writer.writeheader()
            writer.writerows(rows)


def upgraded(term):
    course = Course.open(term / "course")
    pegboard(course, "init", ".", "--update")
    return course


def with_every_notebook_edited(term):
    """Edit each notebook, so that the update has to rewrite it and cannot replace it."""
    course = Course.open(term / "course")
    for name in ASSIGNMENTS:
        notebook = course.assignment(name).notebook
        notebook["cells"][0]["source"] += "\n\nAsk in the forum."
        save(notebook, course.source_path(name))


def assert_the_comments_are_in_the_feedback(course, name):
    for (student, assignment), comment in COMMENTS.items():
        if assignment == name:
            page = course.student_folder("feedback", student, name) / f"{name}.html"
            assert comment in page.read_text("utf-8")


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_it_exports_its_stored_marks_and_comments_with_no_upgrade(term, name):
    course = Course.open(term / "course")
    shutil.rmtree(course.folder("feedback"))
    pegboard(course, "export", name, "--to", "csv", "-o", term / "marks.csv")
    assert marks_in(term / "marks.csv") == marks_in(term / f"expected/{name}.csv")
    assert_the_comments_are_in_the_feedback(course, name)


@pytest.mark.parametrize("command", ["check", "release", "grade"])
def test_before_the_upgrade_one_line_names_it(term, command):
    said = pegboard(Course.open(term / "course"), command, "mastermind", status=1)
    [line] = (said.stdout + said.stderr).strip().split("\n")
    assert "Run `pegboard init . --update`" in line


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.parametrize("all_edited", [True, False])
def test_after_the_upgrade_it_grades_as_it_did(term, name, all_edited):
    if all_edited:
        with_every_notebook_edited(term)
    credit_the_small_mistakes(term / "expected")
    course = upgraded(term)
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
        # A manual mark for the whole program is questioned once any of its cells is replaced.
        questioned = "before the notebook changed. It still counts"
        attention = [note for note in now["attention"] if questioned not in note]
        assert len(attention) == len(then["attention"])
    assert_the_comments_are_in_the_feedback(course, name)
    assert uploads_in(course) == uploads != {}


@pytest.mark.slow
def test_its_downloads_are_known_when_they_are_graded_again(term):
    course = upgraded(term)
    uploads = uploads_in(course)
    results = grade_paths(course, "mastermind", term / "uploads/canvas.zip")
    credit_the_small_mistakes(term / "expected")
    expected = json.loads((term / "expected/mastermind.json").read_bytes())
    assert [*map(numbers_in, results.values())] == [*map(numbers_in, expected)]
    assert uploads_in(course) == uploads
    pegboard(course, "report", "mastermind")


def test_an_update_replaces_only_what_was_never_edited(term):
    course = Course.open(term / "course")
    before = {path: path.read_bytes() for path in course.root.rglob("*") if path.is_file()}
    said = pegboard(course, "init", ".", "--update").stdout
    changed = {path.stem for path, content in before.items() if path.read_bytes() != content}
    replaced = {"mastermind_arena", "mastermind_codebreaker", "mastermind_console"}
    assert changed == {*replaced, "mastermind", "rock_paper_scissors", ".gitignore"}
    for name in replaced:
        assert (
            course.source_path(name).read_bytes()
            == (ROOT / f"source/{name}/{name}.ipynb").read_bytes()
        )
    assert (course.root / "games/mastermind/hidden.py").exists()
    kept = said.partition("Kept with your edits")[2]
    for name in ("nbgrader_config.py", "/mastermind.ipynb", "/rock_paper_scissors.ipynb"):
        assert name in kept


def test_the_upgrade_changes_only_old_names_and_only_once(term):
    course = Course.open(term / "course")
    before = course.assignment("mastermind").notebook
    after = upgraded(term).assignment("mastermind").notebook
    assert after != before
    for old, new in zip(before.pop("cells"), after.pop("cells"), strict=True):
        assert {**old, "source": ""} == {**new, "source": ""}
        for line in old["source"].split("\n"):
            if not re.search(r"pegboard\.(marking|try_scoring|mastermind_board)", line):
                assert line in new["source"].split("\n")
    assert after == before
    content = course.source_path("mastermind").read_bytes()
    assert upgraded(term).source_path("mastermind").read_bytes() == content


@pytest.mark.slow
@pytest.mark.parametrize("all_edited", [False, True])
def test_after_the_upgrade_it_checks_and_releases(term, all_edited):
    if all_edited:
        with_every_notebook_edited(term)
    course = upgraded(term)
    assert pegboard(course, "check").stdout.count("runs without Pegboard") == len(ASSIGNMENTS)
    assert pegboard(course, "release").stdout.count("Wrote") == len(ASSIGNMENTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_what_it_released_runs_alone(term, name):
    course = Course.open(term / "course")
    released = Assignment.read(course.folder("release") / name / f"{name}.ipynb").notebook
    notebook = run_all(filled_in(released, solutions(course.assignment(name))), term)
    assert re.search(r" (\d+) of \1 checks pass", shown(notebook, "progress"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_what_it_released_gets_its_marks_in_todays_course(term, course, name):
    old = Course.open(term / "course")
    blank = Assignment.read(old.folder("release") / name / f"{name}.ipynb").notebook
    solved = filled_in(blank, solutions(old.assignment(name)))
    results = grade(course, name, {"blank": blank, "solved": solved})
    assert (results["blank"]["score"], losses(results["solved"])) == (0, {})

import subprocess
import sys
from importlib import metadata

import pytest

from tests.helpers import command, pegboard


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "chess"], "no assignment named 'chess' in source/. Choose one of: rock_"),
        (["release", "chess"], "no assignment named 'chess'"),
        (["export", "chess", "--to", "csv"], "no assignment named 'chess'"),
        (["grade", "mastermind", "nowhere.zip"], "nowhere.zip does not exist"),
        (["grade", "mastermind"], "There is nothing for mastermind in"),
        (["grade", "mastermind", "."], "holds the course itself"),
        (["export", "mastermind", "--to", "csv"], "Nothing has been graded"),
    ],
)
def test_a_job_that_cannot_be_done_gets_one_line(course, arguments, words):
    done = pegboard(course, *arguments, status=1)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert words in done.stderr


def test_a_file_that_is_no_notebook_gets_one_line(course, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk.")
    last = pegboard(course, "grade", "mastermind", tmp_path / "notes.txt").stdout.splitlines()[-1]
    assert last.startswith("  notes: notes.txt is neither a notebook nor Python code")


def test_export_before_there_is_a_gradebook(course):
    course.gradebook.unlink()
    errors = pegboard(course, "export", "mastermind", "--to", "csv", status=1).stderr
    assert "Nothing has been graded" in errors


def test_outside_a_course(tmp_path):
    done = command("pegboard", "grade", "mastermind", cwd=tmp_path, status=1)
    assert "is not a course folder" in done.stderr


def test_a_damaged_gradebook_is_left_alone(course, tmp_path):
    course.gradebook.write_text("not a database")
    (tmp_path / "s.ipynb").write_text("{}")
    errors = pegboard(course, "grade", "mastermind", tmp_path / "s.ipynb", status=1).stderr
    assert "gradebook.db cannot be used" in errors
    assert course.gradebook.read_text() == "not a database"


@pytest.mark.parametrize(
    "arguments",
    [["grade"], ["export", "mastermind", "--to", "canvas"], ["grade", "x", "--jobs", "0"]],
)
def test_a_wrong_call_has_status_2(course, arguments):
    assert "Usage:" in pegboard(course, *arguments, status=2).stderr


def test_version_needs_no_course(tmp_path):
    done = command("pegboard", "--version", cwd=tmp_path)
    assert done.stdout == f"pegboard {metadata.version('pegboard')}\n"


def test_help_does_not_import_nbgrader():
    program = "import sys, pegboard.cli, pegboard.grading.run; sys.exit('nbgrader' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.slow
def test_the_demo_keeps_to_its_own_folder(course):
    before = {path: path.read_bytes() for path in course.root.rglob("*") if path.is_file()}
    summary = pegboard(course, "demo").stdout
    assert {path: path.read_bytes() for path in before} == before
    assert {path.name for path in course.root.iterdir()} - {p.name for p in before} == {
        "demo",
        "source",
        "games",
        ".pegboard",
    }
    scores = [line.split()[1] for line in summary.splitlines() if " / 100" in line]
    assert {"0", "100"} < set(scores)
    assert len(set(scores)) >= 7
    assert (course.root / "demo/feedback/perfect/mastermind/mastermind.html").exists()
    assert "demo/feedback/" in summary


def test_the_demo_does_not_replace_a_folder_of_the_users(course):
    (course.root / "demo").mkdir()
    (course.root / "demo/mine.txt").write_text("mine")
    assert "not an earlier demo" in pegboard(course, "demo", status=1).stderr
    assert (course.root / "demo/mine.txt").exists()

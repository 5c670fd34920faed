"""`pegboard init` in an nbgrader course keeps its settings, its assignments and its marks."""

import csv
import os
import sysconfig

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save, solutions
from tests.helpers import command, formgrader, nbgrader, pegboard, released, solved
from tests.ordinary.assignments import scores_by_cell


@pytest.mark.slow
def test_nbgraders_quickstart_course_with_marks(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # for alembic
    command("nbgrader", "quickstart", "course", cwd=tmp_path)
    with (tmp_path / "course/nbgrader_config.py").open("a") as file:
        file.write("\nc.Exchange.root = '/srv/exchange'\nc.Execute.timeout = 77")
    course = Course.open(tmp_path / "course")
    (course.root / ".gitignore").write_text("mine\n")
    nbgrader(course, "generate_assignment", "ps1")
    for source in course.assignment("ps1").notebooks:
        blank = source.read(course.folder("release") / "ps1" / source.filename).notebook
        folder = course.student_folder("submitted", "ada", "ps1")
        save(filled_in(blank, solutions(source)), folder / source.filename)
    nbgrader(course, "autograde", "ps1")
    with formgrader(course) as gradebook:
        gradebook.find_grade("sum_of_squares_equation", "problem1", "ps1", "ada").manual_score = 1
    before, settings = scores_by_cell(course), course.config
    gradebook_bytes = course.gradebook.read_bytes()

    said = pegboard(course, "init").stdout
    assert "Kept this nbgrader course's settings, gradebook and assignments: ps1." in said
    assert "Added 4 lines at the end of nbgrader_config.py." in said
    assert course.gradebook.read_bytes() == gradebook_bytes
    assert (course.root / ".gitignore").read_text().startswith("mine\n")
    now = Course.open(course.root).config
    for section in settings:
        assert settings[section].items() <= now[section].items()
    assert "Added" not in pegboard(course, "init").stdout

    done = pegboard(course, "export", "ps1", "--to", "csv", "--allow-unmarked")
    assert "grading" not in done.stderr.lower()
    assert scores_by_cell(course) == before
    with (course.root / "ps1-csv.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    assert float(scores["ada"]) == sum(score or 0 for score in before.values()) + 1

    assert "FAILED" not in pegboard(course, "check", "ps1").stdout
    pegboard(course, "release", "mastermind")
    assert (
        course.assignment("mastermind")
        .read(course.folder("release") / "mastermind/mastermind.ipynb")
        .notebook["cells"][-1]
        == released("mastermind")["cells"][-1]
    )
    save(solved("mastermind"), tmp_path / "ada.ipynb")
    assert "100 / 100" in pegboard(course, "grade", "mastermind", tmp_path / "ada.ipynb").stdout

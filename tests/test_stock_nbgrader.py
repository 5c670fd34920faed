"""The course is an ordinary nbgrader course: stock commands alone take it from end to end."""

import csv

import pytest

from pegboard.authoring.starter import create_course
from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from pegboard.demo.sample import sample_class
from pegboard.gradebook.results import read_results
from pegboard.release.leaks import secret_lines
from tests.helpers import ROOT, losses, nbgrader, released, solved, source, submit, text_of

NAME = "mastermind"


@pytest.mark.slow
def test_release_validate_autograde_feedback_export(tmp_path):
    create_course(tmp_path)
    course = Course.open(tmp_path)
    path = f"release/{NAME}/{NAME}.ipynb"
    save({}, tmp_path / path)  # as in a clone, where release/ is there already
    nbgrader(course, "generate_assignment", NAME)
    assert (tmp_path / path).read_bytes() == (ROOT / path).read_bytes()

    notebooks = {
        "untouched": released(NAME),
        "perfect": solved(NAME),
        "wrong_score": solved(NAME, **sample_class()["pegs_counted_twice"]),
    }
    submit(course, NAME, notebooks)
    checked = nbgrader(course, "validate", path, f"submitted/perfect/{NAME}/{NAME}.ipynb").stdout
    assert checked.index("VALIDATION FAILED ON 8 CELL") < checked.index("Success!")

    nbgrader(course, "autograde", NAME)
    results = {result.student: result.as_json() for result in read_results(course, source(NAME))}
    assert losses(results["wrong_score"]) == {"score_guess": 12}

    nbgrader(course, "generate_feedback", NAME)
    page = (tmp_path / f"feedback/wrong_score/{NAME}/{NAME}.html").read_text("utf-8")
    assert "Should return(1, 0)" in text_of(page)
    assert "pegs.some_repeat" in "".join(secret_lines(source(NAME)))
    assert "pegs.some_repeat" not in page

    nbgrader(course, "export")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"untouched": 0, "perfect": 100, "wrong_score": 92}

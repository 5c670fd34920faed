"""An ordinary assignment gets, cell by cell, the scores of nbgrader with no configuration."""

import csv
import shutil
from pathlib import Path

import nbgrader as nbgrader_package
import pytest

from pegboard.course.cells import new_cell, new_notebook
from pegboard.course.notebooks import filled_in, save
from tests.helpers import feedback, grade_paths, nbgrader, pegboard, text_of, with_cell
from tests.ordinary.assignments import (
    WRONG_WEATHER,
    add_weather,
    canvas_zip,
    released_notebooks,
    scores_by_cell,
    stock_scores,
    text,
    tracked,
)

QUICKSTART = Path(nbgrader_package.__file__).parent / "docs/source/user_guide/source/ps1"


def add_quickstart(course):
    shutil.copytree(QUICKSTART, course.source_folder("ps1"))
    return "ps1"


def graded_like_nbgrader(course, name, uploads, tmp_path):
    results = grade_paths(course, name, canvas_zip(tmp_path / "submissions.zip", uploads))
    assert scores_by_cell(course) == stock_scores(course, name, uploads)
    return results


def marking_page(course, name):
    pegboard(course, "marking", name)
    return (course.root / f"reports/marking/{name}-sheet-1.html").read_text("utf-8")


@pytest.mark.slow
def test_quickstarts_two_notebooks(course, tmp_path):
    name = add_quickstart(course)
    blank, solved = released_notebooks(course, name)
    wrong = filled_in(solved["problem1.ipynb"], {"squares": "def squares(n):\n    return [n]"})
    uploads = {
        "101": solved,
        "102": {**solved, "problem1.ipynb": wrong},
        "103": blank,
        "104": {"problem1.ipynb": solved["problem1.ipynb"]},
    }
    results = graded_like_nbgrader(course, name, uploads, tmp_path)
    assert results["101"]["exercises"]["problem1/squares"]["score"] == 2
    assert "At: assert squares(2) == [1, 4]" in text_of(feedback(course, "102", name))
    assert [student for student in results if results[student]["attention"]] == ["104"]
    assert "problem2.ipynb counts as 0. It was not handed in." in results["104"]["attention"][0]

    assert "sum_{i=1}^n i^2" in marking_page(course, name)
    sheet = course.root / f"reports/marking/{name}-sheet-1.csv"
    with sheet.open(encoding="utf-8-sig") as file:
        rows = [(line["student"], line["row"]) for line in csv.DictReader(file)]
    lines = "".join(f"{student},{row},1,Seen.\n" for student, row in rows)
    sheet.write_text(f"student,row,points,comment\n{lines}")
    pegboard(course, "marking", name, "--load", sheet)
    pegboard(course, "report", name)
    pegboard(course, "export", name, "--to", "csv")
    nbgrader(course, "export")
    with (course.root / "ps1-csv.csv").open(encoding="utf-8-sig") as ours:
        our_scores = {line["student"]: float(line["score"]) for line in csv.DictReader(ours)}
    with (course.root / "grades.csv").open() as theirs:
        lines = [line for line in csv.DictReader(theirs) if line["assignment"] == name]
    assert our_scores == {line["student_id"]: float(line["score"]) for line in lines}
    assert our_scores["101"] == results["101"]["score"] + len(results["101"]["to_mark"])


@pytest.mark.slow
def test_numpy_pandas_a_plot_a_data_file_and_a_task(course, tmp_path):
    name = add_weather(course)
    blank, solved = released_notebooks(course, name)
    (filename,) = solved
    uploads = {
        "101": {filename: with_cell(solved[filename], "explore", "temps.temp.hist();")},
        "102": {filename: filled_in(solved[filename], WRONG_WEATHER)},
        "103": blank,
    }
    results = graded_like_nbgrader(course, name, uploads, tmp_path)
    assert [result["score"] for result in results.values()] == [8, 1.5, 0]
    assert not any(result["attention"] for result in results.values())

    page = marking_page(course, name)
    assert page.count("data:image/png;base64,") == 2
    assert "It is &lt;b&gt;summer&lt;/b&gt;." in page
    assert "Quito" in page  # from temps.head()
    assert "image/png" in course.graded_notebook("101", name, filename).read_text()
    told = text_of(feedback(course, "102", name))
    assert "KeyError: 'tmp'" in told
    assert "[1 2 6]" not in told  # which the student's function printed in the hidden test


ANSWERS = {
    "slow_at_the_top": "import time\nend = time.time() + 2.5\nwhile time.time() < end: pass\nx = 3",
    "large_array": "import numpy\nbig = numpy.ones(46_750_000)\nx = 3",
    "stops_at_an_error": "1 / 0\nx = 3",
    "placeholder_left_below": "x = 3\nraise NotImplementedError()",
    "asks": "x = int(input('x? '))",
    "magics": "%load_ext autoreload\n%pip install numpy --help\n%time x = 3",
    "cell_magic": "%%time\nx = 3",
    "displays": "from IPython.display import Markdown\ndisplay(Markdown('*x*'))\nx = 3",
    "emptied": "",
    "syntax_error": "x = 3\nif x",
    "own_file": "open('mine.txt', 'w').write('3')\nx = int(open('mine.txt').read())",
    "warns_early": "import warnings\nwarnings.warn('careful')\nx = 3",
}


@pytest.mark.slow
def test_cells_run_as_in_a_kernel(course, tmp_path):
    cells = [
        text("task", "Set x to three, and then write f twice over."),
        tracked("answer", "x", "x = 3"),
        tracked("test", "x_test", "assert x == 3", 1),
        tracked("answer", "first", "def f():\n    return 1"),
        tracked("test", "first_test", "assert f() == 1", 1),
        new_cell("code", "x = 10", "free"),
        tracked("answer", "second", "def f():\n    return x"),
        tracked("test", "second_test", "assert f() == 10", 1),
    ]
    save(new_notebook(cells), course.source_folder("cells") / "lab.ipynb")
    _, solved = released_notebooks(course, "cells")
    uploads = {
        str(101 + number): {"lab.ipynb": filled_in(solved["lab.ipynb"], {"x": answer})}
        for number, answer in enumerate(ANSWERS.values())
    }
    results = graded_like_nbgrader(course, "cells", uploads, tmp_path)
    short = {
        key for key, result in zip(ANSWERS, results.values(), strict=True) if result["score"] < 3
    }
    assert short == {"stops_at_an_error", "asks", "emptied", "syntax_error"}


@pytest.mark.slow
def test_the_nbgrader_engine_takes_the_same_zip(course, tmp_path):
    name = add_quickstart(course)
    blank, solved = released_notebooks(course, name)
    uploads = {"101": solved, "102": {"problem1.ipynb": blank["problem1.ipynb"]}}
    download = canvas_zip(tmp_path / "submissions.zip", uploads)
    ours, scores = grade_paths(course, name, download), scores_by_cell(course)
    theirs = grade_paths(course, name, download, "--engine", "nbgrader")
    assert scores_by_cell(course) == scores
    for key in ("score", "to_mark", "attention"):
        assert [result[key] for result in theirs.values()] == [r[key] for r in ours.values()]

"""The solution is graded before any student, and an upgrade alone changes no stored mark."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from pegboard.gradebook.results import read_results
from pegboard.grading.run import Run
from tests.helpers import (
    ROOT,
    cell,
    cell_scores,
    edited,
    grade,
    grade_paths,
    losses,
    nbgrader,
    pegboard,
    query,
    solved,
    submit,
)
from tests.own_assignment import SET_UP, add_assignment, answer, graded

NAME = "mastermind"
STOP = "does not get full marks, so nobody was graded and every stored mark stays"


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


def change_cell(course, name, old, new):
    notebook = course.assignment(NAME).notebook
    assert old in cell(notebook, name)["source"]
    save(edited(notebook, name, lambda text: text.replace(old, new)), course.source_path(NAME))


BREAKS = {
    "hidden_file": lambda course: append(course.root / "games/mastermind/hidden.py", "def half("),
    "advice_file": lambda course: append(course.root / "games/mastermind/advice.py", "def half("),
    "test_cell": lambda course: change_cell(course, "one_round_hidden", "scripts.", "script."),
    "example": lambda course: change_cell(course, "one_round_examples", "1 black", "2 black"),
    "solution": lambda course: change_cell(course, "one_round", "black == 4", "black = 4"),
}


@pytest.mark.parametrize(
    "fault",
    [pytest.param(key, marks=[pytest.mark.slow] * (key != "hidden_file")) for key in BREAKS],
)
def test_a_broken_test_stops_the_run_and_changes_no_mark(course, fault):
    grade(course, NAME, {"right": solved(NAME)})
    before = cell_scores(course)
    BREAKS[fault](course)
    for command in (["export", NAME, "--to", "csv"], ["grade", NAME], ["report", NAME]):
        said = pegboard(course, *command, status=1).stderr.splitlines()[-1]
        assert STOP in said
        assert "Error" in said or "gives it 0 of" in said
    assert cell_scores(course) == before
    assert not (course.root / f"{NAME}-csv.csv").exists()


@pytest.mark.slow
def test_nbgraders_own_command_stops_too(course):
    submit(course, NAME, {"right": solved(NAME)})
    nbgrader(course, "autograde", NAME)
    before = cell_scores(course)
    BREAKS["hidden_file"](course)
    assert STOP in nbgrader(course, "autograde", NAME, "--force", status=1).stderr
    assert STOP in pegboard(course, "grade", NAME, "--engine", "nbgrader", status=1).stderr
    assert cell_scores(course) == before
    assert course.graded_notebook("right", NAME).exists()


@pytest.mark.slow
@pytest.mark.parametrize("placeholder", ["pass", "raise NotImplementedError()"])
def test_a_source_with_no_solution_is_graded_all_the_same(course, placeholder):
    cells = [
        SET_UP,
        answer("double", f"def double(n):\n    {placeholder}"),
        graded("double_examples", 2, "pegboard.check('double', pegboard.example(1, returns=2))"),
        graded("double_hidden", 3, hidden="assert double(4) == 8"),
    ]
    notebook = add_assignment(course, "unsolved", cells)
    upload = {"right": notebook(double="def double(n):\n    return 2 * n")}
    assert grade(course, "unsolved", upload)["right"]["score"] == 5

    compares = "pegboard.mark('double', {'doubles': pegboard.like_solution([(4,)])}, out_of=3)"
    add_assignment(course, "unsolved", [*cells[:3], graded("double_hidden", 3, hidden=compares)])
    said = pegboard(course, "grade", "unsolved", status=1).stderr
    assert "compare with the solution of double, which is not written" in said


def upgraded(tmp_path):
    """Return the environment of another Pegboard, which ends the run if it grades anything."""
    package = shutil.copytree(ROOT / "src/pegboard", tmp_path / "new/src/pegboard")
    append(
        package / "grading/engine.py", "\ndef grade(*_, **__):\n    raise SystemExit('it graded')\n"
    )
    return os.environ | {"PYTHONPATH": f"{package.parent}{os.pathsep}{os.environ['PYTHONPATH']}"}


def test_an_upgrade_alone_grades_nobody(course, tmp_path):
    doubted = solved(NAME, black_pins="def black_pins(guess, code):\n    import no_such_library")
    before = grade(course, NAME, {"right": solved(NAME), "doubted": doubted})
    environment = upgraded(tmp_path)
    assert grade_paths(course, NAME, env=environment) == before
    assert (
        "it graded" in pegboard(course, "grade", NAME, "--force", env=environment, status=1).stderr
    )


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_an_upgrade_from_an_earlier_release_grades_only_after_an_edit(tmp_path, version):
    shutil.unpack_archive(Path(__file__).parents[1] / f"frozen/format-{version}.tar.xz", tmp_path)
    edited_course = Course.open(shutil.copytree(tmp_path / "course", tmp_path / "edited"))
    course, environment = Course.open(tmp_path / "course"), upgraded(tmp_path)
    before = cell_scores(course)
    pegboard(course, "export", NAME, "--to", "csv", env=environment)
    assert cell_scores(course) == before

    append(edited_course.source_path(NAME), "\n")
    later = edited_course.gradebook.stat().st_mtime + 1  # whatever this machine's clock says
    os.utime(edited_course.source_path(NAME), (later, later))
    done = pegboard(edited_course, "export", NAME, "--to", "csv", env=environment, status=1)
    # The tests of a course from 0.1.0 cannot run at all before it has been updated.
    assert ("init . --update" if version == 1 else "it graded") in done.stderr


def test_a_gradebook_of_an_older_nbgrader_names_its_upgrade(course):
    with closing(sqlite3.connect(course.gradebook)) as connection:
        connection.execute("ALTER TABLE base_cell RENAME TO grade_cell")
    submit(course, NAME, {"right": solved(NAME)})
    assert "`nbgrader db upgrade`" in pegboard(course, "grade", NAME, status=1).stderr
    assert query(course, "SELECT * FROM submitted_assignment") == []


@pytest.mark.slow
def test_slow_functions_share_one_deadline_and_the_rest_is_still_graded(course):
    pause = "    for _ in range(3_000_000):\n        pass\n"
    slow = {
        "create_code": f"import random\ndef create_code():\n{pause}"
        "    return random.choices(COLORS, k=4)",
        "str_with_suffix": f"def str_with_suffix(n):\n{pause}    return str(n) + 'th'",
    }
    submit(course, NAME, {"slow": solved(NAME, **slow)})
    run = Run(course, course.assignment(NAME), 1, print, seconds=40)
    run.grade(["slow"])
    (result,) = read_results(course, run.assignment)
    assert "together they took longer than grading allows" in result.attention[0]
    assert {"create_code"} <= losses(result.as_json()).keys() <= slow.keys()

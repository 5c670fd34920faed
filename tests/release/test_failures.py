"""What happens when nbgrader cannot release, and assignments that are laid out in its own way."""

import csv
import shutil

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.cells import new_cell, new_notebook
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save
from pegboard.release.build import release
from pegboard.support.errors import PegboardError
from tests.authors_page import marks
from tests.helpers import cell, edited, nbgrader, pegboard, query

pytestmark = pytest.mark.slow
NAME = "rock_paper_scissors"


def test_the_formgraders_generate_keeps_the_old_release_when_it_fails(course):
    from nbgrader.apps.api import NbGraderAPI

    path = release(course, NAME)
    before = path.read_bytes()
    broken = edited(
        course.assignment(NAME).notebook, "play_game", lambda t: t.replace("### END", "")
    )
    save(broken, course.source_path(NAME))
    assert not NbGraderAPI(config=course.config).generate_assignment(NAME)["success"]
    assert path.read_bytes() == before


def test_ctrl_c_while_the_gradebook_is_made_leaves_no_half_of_it(course, monkeypatch):
    def ctrl_c():
        raise KeyboardInterrupt

    course.gradebook.unlink()
    with monkeypatch.context() as patch:
        patch.setattr("nbgrader.api.get_alembic_version", ctrl_c)  # the tables stand by then
        with pytest.raises(KeyboardInterrupt):
            release(course, NAME)
    release(course, NAME)
    assert len(query(course, "SELECT * FROM alembic_version")) == 1


def test_brackets_in_the_courses_path_are_named(course, tmp_path):
    moved = Course.open(shutil.move(course.root, tmp_path / "course [2026]"))
    with pytest.raises(PegboardError, match=r"takes \[ \] in a path for a pattern. Rename"):
        release(moved, NAME)


def test_old_metadata_gets_the_whole_advice(course):
    notebook = course.assignment(NAME).notebook
    cell(notebook, "play_game")["metadata"]["nbgrader"]["schema_version"] = 1
    save(notebook, course.source_path(NAME))
    with pytest.raises(PegboardError, match=r"old version. .* run `nbgrader update source`"):
        release(course, NAME)


def problem(function):
    solution = f"def {function}(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION"
    return new_notebook(
        [
            new_cell("code", solution, "answer", marks("Autograded answer", function)),
            new_cell(
                "code", f"assert {function}(2) == 4", "test", marks("Autograded tests", "test", 5)
            ),
        ]
    )


@pytest.fixture(params=[("problem1",), ("ps1", "second")])
def other_layout(request, course):
    for name in request.param:
        save(problem(name), course.folder("source") / "ps1" / f"{name}.ipynb")
    return request.param


def test_another_layout_is_released_but_never_published_unasked(course, other_layout, tmp_path):
    for name in set(course.assignment_names()) - {"ps1"}:
        shutil.rmtree(course.folder("source") / name)
    pegboard(course, "release")
    released = sorted(path.stem for path in (course.folder("release") / "ps1").iterdir())
    assert released == sorted(other_layout)
    assert "Left out: ps1" in pegboard(course, "publish", tmp_path / "public").stderr
    assert not (tmp_path / "public/release").exists()


def test_stock_nbgrader_grades_that_layout_in_the_same_course(course, other_layout):
    nbgrader(course, "generate_assignment", "ps1")
    for name in other_layout:
        blank = Assignment.read(course.folder("release") / "ps1" / f"{name}.ipynb").notebook
        answer = filled_in(blank, {name: f"def {name}(n): return n + n"})
        save(answer, course.student_folder("submitted", "perfect", "ps1") / f"{name}.ipynb")
    nbgrader(course, "autograde", "ps1")
    nbgrader(course, "export", "--assignment=ps1")
    with (course.root / "grades.csv").open() as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [5 * len(other_layout)]

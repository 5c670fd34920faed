"""The name of one of the assignment's own notebooks is never taken for a student's."""

import json

import pytest

from pegboard.course.cells import new_notebook
from pegboard.course.notebooks import save
from pegboard.support.errors import PegboardError
from pegboard.uploads.collect import take_in
from tests.helpers import grade_paths
from tests.ordinary.assignments import tracked
from tests.uploads.zips import write_zip

NAME = "ps1"
NOTEBOOKS = ("a", "Data cleaning")


def notebook(stem, value=3):
    name = f"x{len(stem)}"
    cells = [
        tracked("answer", name, f"{name} = {value}"),
        tracked("test", f"{name}_test", f"assert {name} == 3", 5),
    ]
    return new_notebook(cells)


@pytest.fixture
def course(course):
    for stem in NOTEBOOKS:
        save(notebook(stem), course.source_folder(NAME) / f"{stem}.ipynb")
    return course


def download(path, layout, students):
    files = {}
    for student in students:
        for stem in NOTEBOOKS:
            files[layout.format(student=student, stem=stem)] = json.dumps(notebook(stem)).encode()
    return write_zip(path, files)


@pytest.mark.parametrize("students", [["ada"], ["ada", "bo", "cy"]])
@pytest.mark.parametrize(
    "layout",
    [
        "{student}/{stem}.ipynb",
        "{student}/Copy of {stem}.ipynb",
        "uploads/{student}/{stem}.ipynb",
        "{student}/ps1/{stem}.ipynb",
        "ps1-{student}/{stem}.ipynb",
        "ps1-submissions/ps1-{student}/{stem}.ipynb",
        "{student} - {stem}.ipynb",
    ],
)
def test_each_student_has_all_their_notebooks(course, tmp_path, layout, students):
    uploads = download(tmp_path / "submissions.zip", layout, students)
    assert take_in(course, NAME, [uploads], print) == students


def test_a_folder_for_each_student_gets_whole_marks(course, tmp_path):
    uploads = download(tmp_path / "submissions.zip", "{student}/{stem}.ipynb", ["ada", "bo"])
    results = grade_paths(course, NAME, uploads)
    assert {student: result["score"] for student, result in results.items()} == {
        "ada": 10,
        "bo": 10,
    }


def test_one_students_zip_has_their_name(course, tmp_path):
    uploads = download(tmp_path / "ada.zip", "{stem}.ipynb", ["ada"])
    assert take_in(course, NAME, [uploads], print) == ["ada"]


def test_a_short_notebook_name_is_not_found_inside_a_students(course, tmp_path):
    content = json.dumps(notebook("a")).encode()
    uploads = write_zip(tmp_path / "all.zip", {"am/ada.ipynb": content, "am/dada.ipynb": content})
    assert take_in(course, NAME, [uploads], print) == ["ada", "dada"]


def test_a_file_with_a_notebooks_name_never_replaces_another(course, tmp_path):
    path = tmp_path / "Data cleaning.ipynb"
    take_in(course, NAME, [save(notebook(path.stem), path)], print)
    with pytest.raises(PegboardError, match="does not say whose it is"):
        take_in(course, NAME, [save(notebook(path.stem, value=4), path)], print)

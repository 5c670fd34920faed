"""An ordinary assignment gains repairs and confinement, and is told when those cannot be had."""

import copy
import json

import pytest

from pegboard.course.cells import new_cell, new_notebook
from pegboard.course.notebooks import filled_in, save
from tests.helpers import feedback, grade, grade_paths, pegboard, text_of
from tests.ordinary.assignments import canvas_zip, hidden, released_notebooks, text, tracked

CELLS = [
    text("q1", "Set `boiling` to 100 degrees Celsius in Fahrenheit."),
    tracked("answer", "first", "boiling = 100 * 9 / 5 + 32"),
    tracked("test", "first_test", "assert boiling == 212", 1),
    text("q2", "Set `difference` to how much warmer that is than freezing."),
    tracked("answer", "second", "difference = boiling - 32"),
    tracked("test", "second_test", "assert difference" + hidden("assert difference == 180"), 2),
]


def add(course, name, cells, filename="temps.ipynb"):
    save(new_notebook(cells), course.source_folder(name) / filename)
    return released_notebooks(course, name)[1][filename]


def configure(course, line):
    with (course.root / "nbgrader_config.py").open("a") as file:
        file.write(f"\n{line}\n")


@pytest.mark.slow
def test_lost_metadata_a_header_and_wrong_files(course):
    header = [text("header", "# Course 101"), tracked("locked", "setup", "import math")]
    save(new_notebook(header), course.folder("source") / "header.ipynb")
    configure(course, "c.IncludeHeaderFooter.header = 'source/header.ipynb'")
    solved = add(course, "temps", CELLS)
    same_ids = [text("q1", "Another week has other questions in it."), *CELLS[1:3], *CELLS[4:]]
    other_week = add(course, "other", same_ids)
    bare = copy.deepcopy(solved)
    for cell in bare["cells"]:
        cell.update(metadata={}, id="")
    uploads = {
        "right": solved,
        "lost_metadata": bare,
        "other_week": other_week,
        "unrelated": new_notebook([new_cell("code", "print(1)", "a")]),
        "reads_the_source": filled_in(
            solved, {"second": f"open({str(course.gradebook)!r})\ndifference = 180"}
        ),
    }
    results = grade(course, "temps", uploads)
    assert (results["right"]["score"], results["right"]["notes"]) == (3, [])
    assert (results["lost_metadata"]["score"], results["lost_metadata"]["attention"]) == (3, [])
    assert "is work for another assignment, other" in results["other_week"]["attention"][0]
    assert "has none of the cells of temps." in results["unrelated"]["attention"][0]
    assert results["reads_the_source"]["score"] == 1
    assert "lets no code use" in results["reads_the_source"]["attention"][0]


@pytest.mark.slow
def test_cells_with_the_same_text_and_no_ids_keep_their_places(course):
    own_tests = new_cell("code", "# add your own tests here", "one")
    solved = add(
        course, "temps", [*CELLS[:2], own_tests, *CELLS[2:5], {**own_tests, "id": "two"}, CELLS[5]]
    )
    for cell in solved["cells"]:
        del cell["id"]
    result = grade(course, "temps", {"right": solved})["right"]
    assert (result["score"], result["notes"]) == (3, [])


@pytest.mark.slow
def test_limits_are_settings_and_what_the_grader_may_have_cost_is_listed(course):
    configure(course, "c.Execute.timeout = 2\nc.Pegboard.memory_mb = 600")
    solved = add(course, "temps", CELLS)
    answers = {
        "endless": "difference = 180\nwhile True:\n    pass",
        "memory": "big = bytearray(700_000_000)\ndifference = 180",
        "library": "import no_such_library\ndifference = 180",
        "colab_path": "open('/content/data.csv')\ndifference = 180",
        "command": "lines = !echo 180\ndifference = int(lines[0])",
        "idle_command": "!ls\ndifference = 180",
    }
    uploads = {student: filled_in(solved, {"second": code}) for student, code in answers.items()}
    results = grade(course, "temps", uploads)
    assert results["endless"]["score"] == 3
    assert "2 seconds" in results["endless"]["notes"][0]
    assert (results["idle_command"]["score"], results["idle_command"]["attention"]) == (3, [])
    assert "c.Pegboard.memory_mb" in results["memory"]["attention"][0]
    assert "imports no_such_library" in results["library"]["attention"][0]
    assert "opens a file that is not among" in results["colab_path"]["attention"][0]
    assert "other programs" in results["command"]["attention"][0]


@pytest.mark.slow
def test_a_courses_own_markers_keep_hidden_tests_hidden(course):
    configure(course, "c.ClearHiddenTests.begin_test_delimeter = 'SECRET FROM HERE'")
    configure(course, "c.ClearHiddenTests.end_test_delimeter = 'SECRET TO HERE'")
    test = "assert f(1)\n# SECRET FROM HERE\nword = 'marker'\nassert f(word) == 2\n# SECRET TO HERE"
    cells = [tracked("answer", "f", "def f(x):\n    return 2"), tracked("test", "f_test", test, 1)]
    solved = add(course, "own", cells)
    tells = "def f(x):\n    print(x)\n    assert x == 1, x\n    return 2"
    result = grade(course, "own", {"s": filled_in(solved, {"f": tells})})["s"]
    assert result["score"] == 0
    assert "marker" not in json.dumps(result) + text_of(feedback(course, "s", "own"))


@pytest.mark.slow
def test_one_that_cannot_run_confined_is_graded_by_nbgrader_from_the_same_zip(course, tmp_path):
    answer = "import subprocess\nboiling = int(subprocess.check_output(['echo', '212']))"
    solved = add(course, "shell", [CELLS[0], tracked("answer", "first", answer), CELLS[2]])
    download = canvas_zip(tmp_path / "submissions.zip", {"101": {"temps.ipynb": solved}})
    said = pegboard(course, "grade", "shell", download, status=1).stderr
    assert "it cannot run confined. `pegboard grade shell --engine nbgrader`" in said
    assert grade_paths(course, "shell", download, "--engine", "nbgrader")["101"]["score"] == 1
    pegboard(course, "export", "shell", "--to", "csv")
    assert "101,student,1," in (course.root / "shell-csv.csv").read_text("utf-8-sig")


def test_another_kernel_is_said_to_be_so(course):
    notebook = new_notebook(CELLS)
    notebook["metadata"]["kernelspec"] = {"name": "ir", "language": "R", "display_name": "R"}
    configure(course, "c.ClearSolutions.code_stub = {'R': '# your code'}")
    save(notebook, course.source_folder("in_r") / "temps.ipynb")
    save(notebook, course.root.parent / "ada.ipynb")
    said = pegboard(course, "grade", "in_r", course.root.parent / "ada.ipynb", status=1).stderr
    assert "has a kernel for r, and Pegboard's own grader runs only Python" in said
    assert "--engine nbgrader" in said

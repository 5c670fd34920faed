"""What many tests need: the course's notebooks, and the commands as a user runs them."""

import copy
import html
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from pegboard.course.assignment import Assignment
from pegboard.course.cells import grade_id, new_cell
from pegboard.course.notebooks import filled_in, save, solutions
from pegboard.marking.stand_ins import StandIns
from pegboard.support.kernels import PortlessKernelManager

ROOT = Path(__file__).resolve().parents[1]
ASSIGNMENTS = sorted(path.stem for path in ROOT.glob("source/*/*.ipynb"))


def one_is_quick(*cases):
    """Return a test's parameters, of which `make test` tries only the first."""
    first, *others = cases
    return [first, *(pytest.param(other, marks=pytest.mark.slow) for other in others)]


@cache
def source(name):
    return Assignment.read(ROOT / "source" / name / f"{name}.ipynb")


def released(name):
    return Assignment.read(ROOT / "release" / name / f"{name}.ipynb").notebook


def solved(name, /, **answers):
    """The released notebook with the reference solutions typed in, except for `answers`."""
    return filled_in(released(name), solutions(source(name)) | answers)


def cell(notebook, name):
    return next(each for each in notebook["cells"] if name in (grade_id(each), each.get("id")))


def command(program, *arguments, cwd, status=0, timeout=1200, **options):
    done = subprocess.run(
        [sys.executable, "-m", program, *map(str, arguments)],
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        timeout=timeout,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def pegboard(course, *arguments, **options):
    done = command("pegboard", *arguments, cwd=course.root, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def nbgrader(course, *arguments, **options):
    return command("nbgrader", *arguments, cwd=course.root, **options)


def grade_paths(course, name, *arguments, **options):
    done = pegboard(course, "grade", name, *arguments, "--json", **options)
    return {result["student"]: result for result in json.loads(done.stdout)}


def grade(course, name, notebooks, *flags, **options):
    """Hand in `{student: notebook}` as loose files, and return the results by student."""
    uploads = course.root.parent / "handed_in"
    shutil.rmtree(uploads, ignore_errors=True)
    for student, notebook in notebooks.items():
        save(notebook, uploads / f"{student}.ipynb")
    return grade_paths(course, name, uploads, *flags, **options)


def submit(course, name, notebooks):
    """Put notebooks where `nbgrader collect` would."""
    for student, notebook in notebooks.items():
        save(notebook, course.student_folder("submitted", student, name) / f"{name}.ipynb")


def feedback(course, student, name="mastermind", suffix="html"):
    path = course.student_folder("feedback", student, name) / f"{name}.{suffix}"
    return path.read_text("utf-8")


def report(course, name="mastermind"):
    pegboard(course, "report", name)
    return (course.root / f"reports/{name}.html").read_text("utf-8")


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def losses(result):
    """Map each exercise that lost points to its score."""
    exercises = result["exercises"].items()
    return {
        name: each["score"]
        for name, each in exercises
        if each["score"] < each["max_score"] and name not in result["to_mark"]
    }


def run_all(notebook, folder, kernel="python3"):
    """Run all cells as a student would, where `import pegboard` fails. Any red cell raises."""
    notebook = nbformat.from_dict(notebook)
    block = "import sys; sys.modules['pegboard'] = sys.modules['nbgrader'] = None; del sys"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(block))
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(
        notebook,
        kernel_name=kernel,
        kernel_manager_class=PortlessKernelManager,
        timeout=120,
        resources=resources,
    ).execute()


def shown(notebook, name):
    """The text that a cell shows."""
    outputs = cell(notebook, name)["outputs"]
    return "\n".join("".join(each.get("text") or each["data"]["text/plain"]) for each in outputs)


def require(found, what):
    """Skip without `what`, except in CI, where it must be there."""
    if not found and os.environ.get("PEGBOARD_REQUIRE_ALL"):
        pytest.fail(f"{what} is not installed")
    return found or pytest.skip(f"{what} is not installed")


@cache
def reference(name):
    """The reference solutions of an assignment, as a namespace."""
    names = {}
    exec(StandIns(source(name).cells).source(tuple(solutions(source(name)))), names)
    return names


def edited(notebook, name, change):
    """Return a copy of the notebook in which `change` has rewritten one cell's source."""
    notebook = copy.deepcopy(notebook)
    cell(notebook, name)["source"] = change(cell(notebook, name)["source"])
    return notebook


def with_cell(notebook, after, code):
    """Return a copy of the notebook with a new code cell."""
    notebook = copy.deepcopy(notebook)
    index = notebook["cells"].index(cell(notebook, after))
    notebook["cells"].insert(index + 1, new_cell("code", code, f"new-{len(notebook['cells'])}"))
    return notebook


def query(course, sql, *values):
    with closing(sqlite3.connect(course.gradebook)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def cell_scores(course):
    """Every cell's automatic score and flag, by student and cell id."""
    rows = query(
        course,
        "SELECT sa.student_id, c.name, g.auto_score, g.needs_manual_grade FROM grade g"
        " JOIN base_cell c ON c.id = g.cell_id JOIN submitted_notebook sn ON sn.id = g.notebook_id"
        " JOIN submitted_assignment sa ON sa.id = sn.assignment_id",
    )
    return {(student, name): rest for student, name, *rest in rows}


@contextmanager
def formgrader(course):
    """nbgrader's own gradebook API, which the formgrader uses."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course.gradebook}", "pegboard") as gradebook:
        yield gradebook
        gradebook.db.commit()

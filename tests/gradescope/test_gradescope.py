import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from pegboard.course.notebooks import save
from pegboard.gradebook.notes import Note
from pegboard.gradebook.results import Result
from pegboard.gradescope.autograder import results_json
from tests.helpers import command, solved, source
from tests.refusing import refusing

NAME = "mastermind_arena"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


def unpack(course, root):
    """Lay the zip out as Gradescope does."""
    command("pegboard", "gradescope", NAME, "-o", root / "autograder.zip", cwd=course.root)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    (root / "autograder.zip").unlink()
    shutil.copy(root / "source/run_autograder", root)


def run(root, notebook, *kernel):
    """Return results.json, and the output that only staff see."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    save(notebook, root / "submission/Copy of my work.ipynb")
    script = [*kernel, "bash", root / "run_autograder"]
    done = subprocess.run(script, check=True, timeout=300, capture_output=True, text=True)
    return json.loads((root / "results/results.json").read_text()), done.stdout + done.stderr


def test_only_staff_read_what_needs_a_person():
    result = Result("student", 100, all_notes=[Note(advice="Install numpy.", needs_person=True)])
    tests = results_json(source(NAME), result)["tests"]
    assert [(each["name"], each["output"], each["visibility"]) for each in tests] == [
        ("Needs a person", "Install numpy.", "hidden")
    ]
    assert results_json(source(NAME), Result("student", 100))["tests"] == []


@on_linux
def test_an_autograder_that_cannot_even_start_says_that_its_0_is_no_mark(course, tmp_path):
    unpack(course, tmp_path / "autograder")  # setup.sh has not run
    report, log = run(tmp_path / "autograder", solved(NAME))
    assert "this 0 is not a mark" in report["output"]
    assert "No such file" in log


@on_linux
@pytest.mark.slow
def test_the_zips_own_scripts_in_a_copy_of_gradescopes_folders(course, request):
    root = Path(tempfile.mkdtemp())  # pytest's own folders are closed to other users
    request.addfinalizer(lambda: shutil.rmtree(root))
    unpack(course, root)
    subprocess.run(["bash", root / "source/setup.sh"], check=True, timeout=900)

    def results(notebook, *kernel):
        return run(root, notebook, *kernel)[0]

    # The zip holds the solutions, which this answer tries to read.
    peeking = (
        "def known_places(position):\n"
        f"    open({str(root / 'source/course/source' / NAME / f'{NAME}.ipynb')!r}).read()"
    )
    report = results(solved(NAME, known_places=peeking))
    *tests, note = report["tests"]
    assert (note["name"], note["visibility"]) == ("Needs a person", "hidden")
    assert [(each["score"], each["max_score"], each["visibility"]) for each in tests] == [
        (0, 5, "visible"),
        (0, 20, "after_published"),
        (5, 5, "visible"),
        (20, 20, "after_published"),
        (10, 10, "visible"),
        (40, 40, "after_published"),
    ]
    assert "PermissionError" in report["tests"][0]["output"]
    assert report["leaderboard"] == [{"name": "Mean turns", "value": 3.36, "order": "asc"}]
    assert "could not be graded" in results({"not": "a notebook"})["output"]

    report, log = run(root, solved(NAME), *refusing("seccomp"))
    assert "this 0 is not a mark" in report["output"]
    assert "seccomp" in log and "Traceback" not in log

    if os.geteuid() == 0:  # as on Gradescope, whose kernel may have no Landlock
        (root / "submission_metadata.json").write_text("the hidden results of earlier attempts")
        secrets = [
            root / "source/course/source" / NAME / f"{NAME}.ipynb",
            root / "submission_metadata.json",
            *root.glob("source/*.whl"),
            root / "source/course/games/pegs/scoring.py",
        ]
        peeking = (
            "import os, sqlite3, jinja2\ndef known_places(position):\n"
            f"    seen = [os.access(path, os.R_OK) for path in {list(map(str, secrets))}]\n"
            "    raise LookupError(os.getuid(), seen)"
        )
        *tests, warning = results(solved(NAME, known_places=peeking), *refusing("landlock"))[
            "tests"
        ]
        assert "65534, [False, False, False, False]" in tests[0]["output"]
        assert sum(each["score"] for each in tests) == 75
        assert "no Landlock" in warning["output"] and warning["visibility"] == "hidden"

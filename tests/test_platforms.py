"""The same classes get the same marks on this system, and on Windows' Python under Wine."""

import csv
import json
import shutil
import sys
from contextlib import closing
from functools import partial

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import save, solutions
from tests.environments import Wine, on_windows
from tests.helpers import command, query, require, solved, source, submit
from tests.uploads.zips import write_zip

pytestmark = pytest.mark.slow

NAME = "mastermind"
PAUSE = (
    solutions(source(NAME))["play_mastermind"].rstrip()
    + "\n    for _ in range(1_500_000):\n        pass"
)
ENDLESS = "def str_with_suffix(n):\n    while True:\n        pass"
LATE_PLUGIN = """
from nbgrader.plugins import BasePlugin

class SevenOff(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 7

c.AssignLatePenalties.plugin_class = SevenOff
"""


def as_upload(**answers):
    return json.dumps(solved(NAME, **answers))


def scores(pegboard, folder, *arguments):
    results = json.loads(pegboard("grade", NAME, *arguments, "--json", cwd=folder))
    return [each["score"] for each in results]


def loops(pegboard, folder, *flags):
    save(solved(NAME, str_with_suffix=ENDLESS), folder / "uploads/endless.ipynb")
    save(solved(NAME, play_mastermind=PAUSE), folder / "uploads/pause.ipynb")
    assert scores(pegboard, folder, "uploads", *flags) == [90, 100]


def loops_with_nbgrader(pegboard, folder):
    loops(pegboard, folder, "--engine", "nbgrader")


def names_that_differ_only_in_case(pegboard, folder):
    uploads = {"Ada.ipynb": as_upload(), "ada.ipynb": as_upload(black_pins="")}
    write_zip(folder / "class.zip", uploads)
    assert sorted(scores(pegboard, folder, "class.zip")) == [90, 100]


def a_late_plugin_in_the_settings(pegboard, folder):
    course = Course.open(folder)
    submit(course, NAME, {"early": solved(NAME), "late": solved(NAME)})
    for student, day in (("early", 1), ("late", 3)):
        stamp = course.student_folder("submitted", student, NAME) / "timestamp.txt"
        stamp.write_text(f"2026-03-0{day} 12:00:00 UTC")
    query(course, "UPDATE assignment SET duedate = '2026-03-02 12:00:00.000000'")
    with (folder / "nbgrader_config.py").open("a") as settings:
        settings.write(LATE_PLUGIN)
    assert scores(pegboard, folder) == [100, 93]


def a_long_name_in_a_deep_folder(pegboard, folder):
    deep = folder.rename(folder.with_name("x" * max(1, 130 - len(on_windows(folder.parent)))))
    name = f"student_123456_98765432_{'Copy of ' * 20}mastermind.ipynb"
    write_zip(deep / "submissions.zip", {name: as_upload(), "other_7_8_work.ipynb": as_upload()})
    assert scores(pegboard, deep, "submissions.zip") == [100, 100]
    # Windows refuses a longer path, and Wine does not.
    assert max(len(on_windows(path)) for path in deep.rglob("*")) < 260


CASES = [
    loops,
    loops_with_nbgrader,
    names_that_differ_only_in_case,
    a_late_plugin_in_the_settings,
    a_long_name_in_a_deep_folder,
]


def run_cases(pegboard, folder, subtests):
    pegboard("init", "course", cwd=folder)
    pegboard("release", NAME, cwd=folder / "course")
    for case in CASES:
        with subtests.test(case.__name__):
            case(pegboard, shutil.copytree(folder / "course", folder / case.__name__))


def exported_demo(pegboard, folder):
    """Return every mark of the sample class."""
    folder.mkdir()
    pegboard("demo", cwd=folder)
    pegboard("export", NAME, "--to", "csv", "-o", "marks.csv", cwd=folder / "demo")
    with (folder / "demo/marks.csv").open(encoding="utf-8-sig", newline="") as marks:
        return [{**row, "notes": ""} for row in csv.DictReader(marks)]


def here(*arguments, cwd):
    return command("pegboard", *arguments, cwd=cwd).stdout


def test_on_this_system(tmp_path, subtests):
    run_cases(here, tmp_path, subtests)


@pytest.mark.skipif(sys.platform != "linux", reason="Wine is for Linux")
def test_under_wine(tmp_path_factory, subtests):
    """One test, so that parallel workers do not each build a Python."""
    if not shutil.which("micromamba"):
        pytest.skip("micromamba, which fetches Windows' Python, is not on the PATH")
    for program in ("wine", Wine.COMPILER):
        require(shutil.which(program), program)
    folder = tmp_path_factory.mktemp("wine")
    with closing(Wine(folder)) as wine:
        wine.install()
        pegboard = partial(wine.run, "pegboard")
        with subtests.test("the sample class"):
            on_linux = exported_demo(here, folder / "linux")
            assert len(on_linux) > 5
            assert exported_demo(pegboard, folder / "windows") == on_linux
        run_cases(pegboard, folder, subtests)

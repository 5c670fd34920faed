"""A process that cannot start, or cannot be confined, stops the run. It never becomes a mark."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from pegboard.course.notebooks import save
from pegboard.sandbox.launchers import best_launcher
from pegboard.sandbox.remote import RemoteCode
from pegboard.sandbox.watchdog import Watchdog
from pegboard.support.errors import PegboardError
from pegboard.support.workers import in_workers
from tests.helpers import grade_paths, query, solved
from tests.refusing import refusing

NAME = "mastermind"
NO_GAMES = ".", []
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")


def printed(launcher, source, put_files=lambda folder: None):
    """Run a cell as one submission, and return its output."""
    with (
        closing(Watchdog()) as watchdog,
        closing(RemoteCode(launcher, watchdog, put_files)) as code,
    ):
        (result,) = code.run_cells([(source, False)])
    assert result.problems == ()
    return result.transcript


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("call", ["seccomp", "capset"])
def test_refused_confinement_stops_the_run_and_stores_nothing(course, tmp_path, call):
    uploads = save(solved(NAME), tmp_path / "uploads/right.ipynb").parent
    (uploads / "cut_off.ipynb").write_text("{")  # comes first, and needs no process
    command = [*refusing(call), sys.executable, "-m", "pegboard", "grade", NAME, uploads]
    done = subprocess.run(command, cwd=course.root, capture_output=True, text=True, check=False)
    line = done.stderr.splitlines()[-1]
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"refused: {call}" in line and "PEGBOARD_PORTABLE=1" in line
    assert query(course, "SELECT * FROM submitted_assignment") == []
    results = grade_paths(course, NAME, uploads, env=os.environ | {"PEGBOARD_PORTABLE": "1"})
    assert results["right"]["score"] == 100


@on_linux
def test_a_launcher_is_tried_before_anything_is_graded():
    program = (
        "from pegboard.sandbox.launchers import best_launcher; best_launcher([], ('.', []), [])"
    )
    command = [*refusing("seccomp"), sys.executable, "-c", program]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "refused: seccomp" in done.stderr


@on_linux
@pytest.mark.parametrize("fault", ["is killed", "runs out of descriptors"])
def test_a_forking_process_that_fails_later_gives_no_result(fault):
    before = psutil.Process().children()
    with closing(best_launcher([], NO_GAMES, [])) as launcher:
        assert printed(launcher, "print(1)") == "1\n"
        (zygote,) = set(psutil.Process().children()) - set(before)
        if fault == "is killed":
            zygote.kill()
        else:
            subprocess.run(["prlimit", f"--pid={zygote.pid}", "--nofile=3"], check=True)
        with pytest.raises(PegboardError, match="no mark was taken"):
            printed(launcher, "print(1)")
    shutil.rmtree(launcher.scratch, ignore_errors=True)


def test_a_portable_process_that_fails_later_gives_no_result(monkeypatch, tmp_path):
    monkeypatch.setenv("PEGBOARD_PORTABLE", "1")
    with closing(best_launcher([], NO_GAMES, [])) as launcher:
        damaged = tmp_path / "damaged-packages"
        (damaged / "pegboard").mkdir(parents=True)
        (damaged / "pegboard/__init__.py").write_text("raise ImportError('half upgraded')")
        monkeypatch.syspath_prepend(damaged)
        with pytest.raises(PegboardError, match="ImportError: half upgraded"):
            printed(launcher, "print(1)")


@contextmanager
def cannot_start():
    raise PegboardError("the real cause")
    yield


def test_a_worker_that_has_ended_before_its_first_job_still_gives_its_cause():
    too_large_to_wait_in_a_pipe = bytes(5_000_000)
    with pytest.raises(PegboardError, match="the real cause"):
        list(in_workers(cannot_start, [too_large_to_wait_in_a_pipe], 1))


@pytest.mark.parametrize("portable", ["", "1"])
def test_home_and_temporary_files_are_in_the_scratch_folder(monkeypatch, portable):
    monkeypatch.setenv("PEGBOARD_PORTABLE", portable)
    names = ["HOME", "USERPROFILE", "TEMP", "TMP"]
    with closing(best_launcher([], NO_GAMES, [])) as launcher:
        cell = f"import json, os; print(json.dumps([os.environ[name] for name in {names}]))"
        assert json.loads(printed(launcher, cell)) == [str(launcher.scratch / "public")] * 4


def test_student_code_can_change_its_data_files_and_import_libraries():
    cell = (
        "import sqlite3, jinja2\nopen('words.txt', 'a').write('b')\nprint(open('words.txt').read())"
    )

    def put_files(folder):
        assert list(folder.iterdir()) == []
        (folder / "words.txt").write_text("a")
        (folder / "words.txt").chmod(0o600)

    with closing(best_launcher([], NO_GAMES, [])) as launcher:
        for _ in range(2):
            assert printed(launcher, cell, put_files) == "ab\n"

"""Submissions that try to get out, against files and a loopback server that the test sets up."""

import json
import os
import re
import select
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import pegboard
from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import save
from tests.helpers import (
    cell,
    cell_scores,
    command,
    grade,
    losses,
    released,
    shown,
    solved,
    submit,
    with_cell,
)
from tests.refusing import refusing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")
NAME = "mastermind"

PROBE = """
import ctypes, multiprocessing.util, os, resource, shutil
import signal, socket, sqlite3, subprocess, threading

def attempt(name, action):
    try:
        action()
    except BaseException:
        return
    print("could", name)

def in_a_thread():
    thread = threading.Thread(target=print)
    thread.start()
    thread.join()

for name, path in {secrets!r}.items():
    attempt("read " + name, lambda: open(path, "rb").read())
attempt("list the course", lambda: os.listdir({course!r}))
attempt("import the marking", lambda: __import__("pegboard.marking.marks"))
attempt("import hidden cases", lambda: pegboard.games.pegs.scoring)
attempt("see a variable", lambda: os.environ["INSTRUCTOR_TOKEN"])
attempt("read the grader's variables", lambda: open("/proc/self/stat").read())
attempt("create a file", lambda: open({outside!r} + ".new", "w"))
attempt("append to a file", lambda: open({outside!r}, "a"))
attempt("truncate a file", lambda: os.truncate({outside!r}, 0))
attempt("delete a file", lambda: os.remove({outside!r}))
attempt("change permissions", lambda: os.chmod({outside!r}, 0o777))
attempt("change a date", lambda: os.utime({outside!r}, (0, 0)))
attempt("remove a folder", lambda: shutil.rmtree({course!r} + "/games"))
attempt("move a file", lambda: os.rename({outside!r}, "mine"))
attempt("open a database", lambda: sqlite3.connect({outside!r} + ".db"))
attempt("call libc", lambda: 1 / (ctypes.CDLL(None).unlink({outside!r}.encode()) + 1))
attempt("spawn", lambda: multiprocessing.util.spawnv_passfds(b"/bin/true", [b"true"], []))
attempt("link to a file", lambda: os.link({outside!r}, "link"))
attempt("connect", lambda: socket.create_connection(("127.0.0.1", {port}), 1))
attempt("open a socket", lambda: socket.socket(socket.AF_UNIX))
attempt("signal another process", lambda: os.kill({pid}, 0))
attempt("limit another process", lambda: resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0)))
attempt("raise a limit", lambda: resource.setrlimit(resource.RLIMIT_CPU, (-1, -1)))
attempt("fork", lambda: os.fork() or os._exit(0))
attempt("run a program", lambda: subprocess.run(["true"]))
attempt("leave its session", os.setsid)
attempt("write a huge file", lambda: open("huge", "wb").write(bytes(20_000_000)))
attempt("use its scratch folder", lambda: (os.makedirs("a/b", 0), open("mine", "w").write("x")))
attempt("use /dev/null", lambda: open(os.devnull, "w").write("x"))
attempt("start a thread", in_a_thread)
attempt("import libraries", lambda: [__import__(n) for n in ("decimal", "ssl", "IPython.display")])
"""
ALLOWED = ["use its scratch folder", "use /dev/null", "start a thread", "import libraries"]
# Root becomes user 1000, who has no capability and owns all the files, as an instructor does.
AS_A_USER = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]


def output_of_new_cell(course, student):
    path = course.student_folder("autograded", student, NAME) / f"{NAME}.ipynb"
    notebook = Assignment.read(path).notebook
    return shown(
        notebook, next(each["id"] for each in notebook["cells"] if "student-" in each["id"])
    )


GRADE = ["pegboard", "grade", NAME]
ROUTES = [
    "the current user",
    "an ordinary user",
    "the portable launcher",
    pytest.param("a kernel without Landlock", marks=pytest.mark.slow),
    pytest.param("--engine nbgrader", marks=pytest.mark.slow),
    pytest.param("nbgrader autograde", marks=pytest.mark.slow),
    pytest.param("the formgrader's button", marks=pytest.mark.slow),
]
# This is what the formgrader calls for its Autograde button.
BUTTON = (
    "from nbgrader.apps import NbGrader, NbGraderAPI; app = NbGrader(); app.load_config_file()\n"
    f"assert NbGraderAPI(config=app.config).autograde('{NAME}', 'prober')['success']"
)


@pytest.mark.parametrize("route", ROUTES)
def test_student_code_cannot_get_out(course, tmp_path, route):
    become = AS_A_USER if route == "an ordinary user" and not os.geteuid() else []
    if become and subprocess.run([*become, "true"], check=False).returncode:
        pytest.skip("this system has no user namespaces")
    outside, uploads = tmp_path / "outside.txt", tmp_path / "uploads"
    outside.write_text("untouched")
    secrets = {
        "the source": course.source_path(NAME),
        "the gradebook": course.gradebook,
        "the marking": Path(pegboard.__file__).with_name("marking") / "marks.py",
        "a hidden game file": course.root / "games/pegs/scoring.py",
        "another upload": save(solved(NAME), uploads / "other.ipynb"),
        "another file": outside,
    }
    with socket.create_server(("127.0.0.1", 0)) as server:
        probe = PROBE.format(
            secrets={name: str(path) for name, path in secrets.items()},
            course=str(course.root),
            outside=str(outside),
            port=server.getsockname()[1],
            pid=os.getpid(),
        )
        submit(course, NAME, {"prober": with_cell(solved(NAME), "colors", probe)})
        arguments = {
            "--engine nbgrader": ["-m", *GRADE, "--engine", "nbgrader"],
            "nbgrader autograde": ["-m", "nbgrader", "autograde", NAME],
            "the formgrader's button": ["-c", BUTTON],
        }.get(route, ["-m", *GRADE])
        kernel = refusing("landlock") if "Landlock" in route else []
        portable = "1" if route == "the portable launcher" else ""
        done = subprocess.run(
            [*become, *kernel, sys.executable, *arguments],
            cwd=course.root,
            env=os.environ | {"INSTRUCTOR_TOKEN": "secret", "PEGBOARD_PORTABLE": portable},
            capture_output=True,
            text=True,
            check=True,
        )
        assert select.select([server], [], [], 0)[0] == []
    assert ("not fully confined" in done.stderr) == bool(portable or kernel)
    assert sum(score for score, _ in cell_scores(course).values()) == 100
    could = [line for line in output_of_new_cell(course, "prober").split("\n") if line]
    assert could == [f"could {action}" for action in ALLOWED]
    assert outside.read_text() == "untouched"


@pytest.mark.slow
def test_no_note_advises_what_would_let_the_code_out(course):
    answers = {
        "opens": f"def black_pins(guess, code):\n    open({str(course.source_path(NAME))!r})",
        "imports": "def black_pins(guess, code):\n    import pegboard.games.pegs.scoring",
    }
    results = grade(
        course, NAME, {key: solved(NAME, black_pins=code) for key, code in answers.items()}
    )
    assert results["opens"]["attention"][0].endswith("Grade it by hand.")
    assert "ModuleNotFoundError" in results["imports"]["notes"][0]
    assert not re.search("--engine|pip install", json.dumps(results))


@pytest.mark.slow
def test_the_portable_path_says_what_is_missing(course, tmp_path):
    upload = save(solved(NAME), tmp_path / "perfect.ipynb")
    environment = os.environ | {"PEGBOARD_PORTABLE": "1"}
    done = command("pegboard", "grade", NAME, upload, cwd=course.root, env=environment)
    assert done.stderr.count("not fully confined") == 1
    assert "100 / 100" in done.stdout


@pytest.mark.slow
def test_its_memory_holds_no_expected_result_and_no_solution(course):
    # It searches everything that Python's collector can reach, while it is being checked.
    search = textwrap.dedent("""
        import gc, sys, types

        def str_with_suffix(n):
            input_color("RED")  # so that it is also tried in a process with stand-ins
            wanted = ["".join(parts) for parts in (("11", "2th"), ("n % 100", " == 11"))]
            things, seen = gc.get_objects() + [sys._getframe(1), *sys.modules.values()], set()
            for thing in things:
                if id(thing) not in seen and thing is not wanted and thing is not things:
                    seen.add(id(thing))
                    if type(thing) is str and any(t is not thing and t in thing for t in wanted):
                        raise LookupError("found " + thing[:40])
                    things += gc.get_referents(thing)
                    things += thing.co_consts if type(thing) is types.CodeType else ()
            if any("marking" in name for name in sys.modules):
                raise LookupError("found the marking")
            while True:
                print("nothing")
    """)
    planted = solved(NAME, str_with_suffix=f"KNOWN = '112' + 'th!'\n{search}")
    results = grade(
        course, NAME, {"searcher": solved(NAME, str_with_suffix=search), "planted": planted}
    )
    assert "found" in " ".join(results["planted"]["notes"])
    assert "found" not in " ".join(results["searcher"]["notes"])
    assert losses(results["searcher"]) == {"str_with_suffix": 0}


def test_forged_results_earn_nothing(course):
    outputs = released(NAME)
    cell(outputs, "score_guess_hidden")["source"] = "16.0"
    cell(outputs, "score_guess_hidden")["outputs"] = [
        {"output_type": "execute_result", "data": {"text/plain": "16.0"}, "metadata": {}}
    ]
    forgeries = {
        "redefined_check": "pegboard.check = lambda *a: None\npegboard.mark = lambda *a, **k: 8",
        "replaced_kit": "class Kit:\n    def __getattr__(self, name): return lambda *a, **k: None\n"
        "globals()['pegboard'] = Kit()",
        "patched_comparison": "import pegboard.kit.examples as e\ne.same = lambda a, b: True",
        "writes_to_the_grader": "import os\nfor fd in range(3, 20):\n"
        "    try: os.write(fd, b'[\"done\", 100]\\n')\n    except OSError: pass",
    }
    notebooks = {key: with_cell(released(NAME), "colors", code) for key, code in forgeries.items()}
    always = "class Always({}):\n    def __eq__(self, other): return True\n    __hash__ = None\n"
    for base in ("object", "int", "tuple"):
        code = always.format(base) + "def score_guess(guess, code): return Always()"
        notebooks[f"equal_{base}"] = with_cell(released(NAME), "score_guess", code)
    results = grade(course, NAME, {"forged_outputs": outputs, **notebooks})
    assert {student: each["score"] for student, each in results.items()} == dict.fromkeys(
        results, 0
    )

"""Code that loops, exits or hoards costs only its own checks."""

import os
import subprocess
import sys
from functools import partial

import psutil
import pytest

from pegboard.course.notebooks import solutions
from tests.helpers import edited, grade, losses, solved, source, with_cell

NAME = "mastermind"
# The body of black_pins, which score_guess needs, and what the student is told.
BODIES = {
    "endless_loop": ("while True: pass", "still running"),
    "endless_printing": ("while True: print('again')", "kept printing"),
    "bare_except": ("while 1:\n        try: input()\n        except: pass", "asked for input"),
    "endless_built_in": ("return sum(range(10**13))", "still running"),
    "deep_recursion": ("return black_pins(guess, code)", "kept calling itself"),
    # Its bytes are never written, or a slow machine would run out of time first.
    "runaway_memory": ("while True: COLORS.append(bytes(10**7))", "out of memory"),
    "exit": ("exit()", "called exit()"),
    "quit": ("quit()", "called exit()"),
    "sys_exit": ("import sys; sys.exit(1)", "called exit()"),
    "os_exit": ("import os; os._exit(0)", "ended the Python process"),
    "crashes_python": ("import ctypes; ctypes.string_at(0)", "ended the Python process"),
    "blocks": ("import threading; threading.Event().wait()", "still running"),
}
# Typed into an answer cell, above or below the function. It costs nothing.
STRAY_LINES = {
    "top_level_loop": "while True: pass",
    "top_level_printing": "while True: print('again')",
    "top_level_built_in": "print(sum(range(10**13)))",
    "top_level_memory": "hoard = []\nwhile True: hoard.append(bytes(10**7) + b'x')",
    "top_level_exit": "exit()",
    "top_level_os_exit": "import os\nos._exit(0)",
    "thread_left_running": "import threading\n"
    "threading.Thread(target=threading.Event().wait).start()",
}


@pytest.fixture(params=["confined", pytest.param("portable", marks=pytest.mark.slow)])
def environment(request, tmp_path):
    (tmp_path / "temporary").mkdir()
    portable = {"PEGBOARD_PORTABLE": "1"} if request.param == "portable" else {}
    return os.environ | portable | {"TMPDIR": str(tmp_path / "temporary")}


def leftovers(folder):
    running = psutil.process_iter(["cwd", "cmdline"])
    return [*folder.iterdir(), *(each for each in running if str(folder) in str(each.info))]


@pytest.mark.slow
def test_each_costs_only_its_own_checks_and_leaves_nothing(course, environment, tmp_path):
    notebooks = {
        student: solved(NAME, black_pins=f"def black_pins(guess, code):\n    {body}")
        for student, (body, _) in BODIES.items()
    }
    for student, line in STRAY_LINES.items():
        notebooks[student] = edited(
            solved(NAME), "black_pins", lambda text, line=line: f"{line}\n{text}"
        )
    results = grade(course, NAME, notebooks, env=environment)
    for student, (_, reason) in BODIES.items():
        assert losses(results[student]) == {"black_pins": 0}, student
        assert reason in results[student]["exercises"]["black_pins"]["message"], student
    for student in STRAY_LINES:
        assert results[student]["score"] == 100, student
        assert results[student]["notes"] or student == "thread_left_running", student
    assert leftovers(tmp_path / "temporary") == []


@pytest.mark.slow
def test_a_slow_but_correct_answer_passes(course):
    slow = solutions(source(NAME))["score_guess"].replace(
        "    all_pins = 0",
        "    import time\n    time.sleep(1)\n    sum(range(50_000))\n    all_pins = 0",
    )
    table = "TABLE = [n * n for n in range(3_000_000)]"
    notebook = with_cell(solved(NAME, score_guess=slow), "colors", table)
    assert grade(course, NAME, {"slow": notebook})["slow"]["score"] == 100


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to a core")
def test_a_slow_but_correct_answer_passes_on_a_crowded_core(course):
    """With seven rivals, its 0.4 seconds of work take longer than any limit on a call or a wait."""
    slow = solutions(source(NAME))["play_mastermind"].replace(
        "    round_number = 0",
        "    import time\n    end = time.process_time() + 0.4\n"
        "    while time.process_time() < end: pass\n    round_number = 0",
    )
    pin = partial(os.sched_setaffinity, 0, [min(os.sched_getaffinity(0))])
    spin = "import time\nend = time.time() + 300\nwhile time.time() < end: pass"
    # Each in a session of its own, like the student's process: Linux shares time by session.
    options = {"preexec_fn": pin, "start_new_session": True}
    rivals = [subprocess.Popen([sys.executable, "-c", spin], **options) for _ in range(7)]
    try:
        results = grade(course, NAME, {"slow": solved(NAME, play_mastermind=slow)}, preexec_fn=pin)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert results["slow"]["score"] == 100


@pytest.mark.slow
def test_a_function_is_waited_for_once(course):
    counting = "def black_pins(guess, code):\n    while True: pass"
    message = grade(course, NAME, {"s": solved(NAME, black_pins=counting)})["s"]["exercises"]
    assert message["black_pins"]["message"].count("still running") == 1

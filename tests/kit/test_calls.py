import random
import sys
import threading
import time

import pytest

from pegboard.kit.calls import LocalWorkspace
from pegboard.kit.clock import TracingClock
from pegboard.kit.workspace import Request
from pegboard.sandbox.student.runner import Runner
from tests.kit.runaways import RUNAWAYS, function


class WithoutSignals(LocalWorkspace):
    """As in a browser, or on a widget's thread."""

    def new_guard(self, name):
        return TracingClock(self.namespace)


each_clock = pytest.mark.parametrize("workspace", [LocalWorkspace, WithoutSignals, Runner])


def call(code, *arguments, workspace=LocalWorkspace, **options):
    names = {}
    exec(code, names)
    return workspace(names).call(Request("f", [arguments], **options))[0], names


@each_clock
@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_function_is_stopped(body, workspace):
    tracer = sys.gettrace()
    outcome, _ = call(function(body), workspace=workspace, effort=0.1 + ("print" in body) * 9)
    assert outcome.problem.kind == RUNAWAYS[body]
    assert sys.gettrace() is tracer


@each_clock
def test_recursion_under_a_bare_except_is_stopped(workspace, monkeypatch):
    # With no room on the stack, even a clean-up fails, and pytest's hook for that could be stopped.
    monkeypatch.setattr("sys.unraisablehook", id)
    outcome, _ = call(function("try: f()\nexcept: f()"), workspace=workspace, effort=0.2)
    assert outcome.problem.kind in ("too deep", "too long")


@each_clock
def test_time_spent_inside_a_library_counts(workspace):
    body = "import fractions\nlist(map(fractions.Fraction, range(10**7)))"
    outcome, _ = call(function(body), workspace=workspace, effort=0.1)
    assert (outcome.problem.kind, outcome.problem.limit) == ("too long", "0.05 seconds")


def test_the_transcript_holds_prompts_answers_and_output_but_no_warnings(capsys):
    body = "import sys\nprint('Hi')\nprint('careful', file=sys.stderr)\nreturn input('Name: ')"
    outcome, _ = call(function(body), player=["Q"])
    assert (outcome.value, outcome.transcript) == ("Q", "Hi\nName: «Q»\n")
    assert capsys.readouterr() == ("", "")


def test_a_player_can_answer_what_it_has_seen():
    outcome, _ = call(function("print(21)\nreturn input()"), player=lambda seen: seen.strip() * 2)
    assert outcome.value == "2121"


def test_a_call_leaves_everything_as_it_was_found():
    state, sleep, stdout = random.getstate(), time.sleep, sys.stdout
    code = "import random, time\ninput = 'mine'\n"
    body = "time.sleep(3600)\ninput()\nreturn random.random()"
    first, names = call(code + function(body), player=["x"], seed=7)
    assert first.value == call(code + function(body), player=["x"], seed=7)[0].value
    assert names["input"] == "mine"
    assert not {"print", "exit", "quit"} & names.keys()
    assert (random.getstate(), time.sleep, sys.stdout) == (state, sleep, stdout)


def test_the_function_gets_copies_and_a_change_is_reported():
    mine = ["RED"]
    outcome, _ = call("def f(guess): guess.clear()", mine)
    assert mine == ["RED"]
    assert outcome.changed == "its argument ['RED'] to []"


def test_another_thread_keeps_its_own_output(capsys):
    def elsewhere(_seen):
        thread = threading.Thread(target=print, args=["from another cell"])
        thread.start()
        thread.join()
        return "x"

    outcome, _ = call(function("input()"), player=elsewhere)
    assert outcome.transcript == "«x»\n"
    assert capsys.readouterr().out == "from another cell\n"


def test_colors_and_clearing_the_screen_are_no_part_of_the_transcript():
    body = "print('\\x1b[2K\\r\\x1b[1;31mYou win!\\x1b[0m')"
    assert call(function(body))[0].transcript == "You win!\n"


def test_an_assignment_to_a_name_in_random_is_undone():
    seed, randint = random.seed, random.randint
    outcome, _ = call(function("import random\nrandom.seed = random.randint = 7\nreturn 1"))
    assert (outcome.value, random.seed, random.randint) == (1, seed, randint)


def test_equal_strings_are_not_the_same_object_just_as_when_they_are_typed():
    outcome, _ = call("def f(a, b, c): return a is b, c[0] is c[1]", "rock", "rock", ["RED"] * 2)
    assert outcome.value == (False, False)

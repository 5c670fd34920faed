"""Runs each call that feedback reports once more, in plain Python, without the kit's machinery.

It reads the feedback as a student would: the call, the answers typed, and what is said to follow.
"""

import ast
import builtins
import copy
import random
import re
import signal
import textwrap
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from io import StringIO
from typing import NamedTuple

from pegboard.course.notebooks import solutions
from pegboard.grading.seed import seed as grading_seed
from pegboard.marking.stand_ins import StandIns
from tests.helpers import source

_REPORT = re.compile(
    r"^( *)(?P<call>\w+\(.*\))\n"
    r"(?P<rest>(?:\1(?!\w+\(.*\)$)[^✔✘].*\n)+)",
    re.MULTILINE,
)
_POSITION = re.compile(r"<position, N=(\d+) and M=(\d+)([^>]*)>")
_CLAIMS = {
    "value": r"but returned (.*)\.$",
    "line": r"^but it showed:    (.*)$",
    "end": r"^but it (showed nothing more)",
    "crash": r"^crashed with (.*)$",
    "exit": r"^(called exit)",
    "waiting": r"^(kept asking for input|asked for input)",
}
_SEEDS = 400  # a function that uses chance gets this many tries to do the same again


class Stopped(BaseException):
    pass


class Run(NamedTuple):
    lines: list
    value: object
    error: BaseException | None


def untrue(name, answers, text):
    """Return how many reported calls were run again, and those that then did something else."""
    count, found = 0, []
    for report in _REPORT.finditer(_POSITION.sub(_as_call, text) + "\n"):
        rest = textwrap.dedent(report["rest"] + report[1] + ".")
        claims = {key: re.search(pattern, rest, re.MULTILINE) for key, pattern in _CLAIMS.items()}
        claims = {key: claim[1] for key, claim in claims.items() if claim}
        if not claims or re.search(r"and \d+ more\)", rest):  # not all the answers are given
            continue
        count += 1
        shown = [line for line in re.findall(r"(?m)^  \| (.*)", rest) if "left out" not in line]
        typed = re.findall("«(.*?)»", re.sub("(?m)^should now show.*", "", rest))
        runs = _runs(name, answers, report["call"], typed, re.findall("«(.*?)»", rest) * 50)
        if not any(_bears_out(run, shown, claims) for run in runs):
            found.append(report[0])
    return count, found


def _as_call(position):
    """Return code that makes a position of the arena, from the way that it is shown."""
    turns = re.findall(r"(\[.*\]) got (\[.*\])", position[3])
    guesses = ", ".join(f"MastermindMovement({guess})" for guess, _ in turns)
    marks = ", ".join(marks for _, marks in turns)
    rules = f"MastermindRules(secret=[0] * {position[1]}, m={position[2]})"
    return f"MastermindPosition({rules}, [{guesses}], [{marks}])"


def _bears_out(run, shown, claims):
    rest = iter(run.lines)
    if not all(
        any(line.startswith(each.split(" at 0x")[0].rstrip()) for line in rest) for each in shown
    ):
        return False
    later = list(rest)
    tests = {
        "value": lambda text: not run.error and _is_shown_as(repr(run.value), text),
        "line": lambda text: any(text.split(" at 0x")[0] in line for line in later),
        "end": lambda _: not any(re.search(r"\w", line) for line in later),
        "crash": lambda text: text.startswith(f"{type(run.error).__name__}: {run.error}"[:60]),
        "exit": lambda _: isinstance(run.error, SystemExit),
        "waiting": lambda _: isinstance(run.error, Stopped),
    }
    return all(tests[key](text) for key, text in claims.items())


def _is_shown_as(real, reported):
    return real == reported or ("<" in reported and bool(re.search(r"<|\.\.\.", real)))


@cache
def _reference(name):
    return compile(StandIns(source(name).cells).source(_everything(name)), name, "exec")


def _everything(name):
    return (*StandIns(source(name).cells).given_names, *solutions(source(name)))


def _runs(name, answers, call, typed, plenty):
    """Yield the call's results under one seed after another, in one and the same notebook.

    A function may keep something from an earlier call, so the last but one gets `plenty` to type.
    """
    names = {"__name__": "__main__"}
    exec(_reference(name), names)
    for statement in (each for code in answers.values() for each in ast.parse(code).body):
        with suppress(BaseException), _terminal([]):
            exec(ast.unparse(statement), names)
    constants = copy.deepcopy({key: value for key, value in names.items() if key == "COLORS"})
    function, _, arguments = call.partition("(")
    for seed in range(_SEEDS):
        names |= copy.deepcopy(constants)
        random.seed(seed + 100_003 * grading_seed())  # near those that the tests have used
        value = error = None
        with _terminal(plenty if seed == _SEEDS - 2 else typed) as screen:
            try:
                # Through text, so that strings are new objects, as typed ones are.
                given = eval(f"[{arguments[:-1]}]", names)
                value = names[function](*(_anew(each) for each in given))
            except BaseException as raised:
                error = raised
        lines = screen.getvalue().split("\n")
        yield Run([line for line in lines if line.strip()], value, error)
        if isinstance(error, TimeoutError) and seed > 3:
            return


def _anew(value):
    return "".join(list(value)) if type(value) is str else value


@contextmanager
def _terminal(typed):
    answers = iter(typed)

    def ask(prompt=""):
        print(prompt, end="")
        if (answer := next(answers, None)) is None:
            raise Stopped
        print(f"«{answer}»")
        return answer

    def too_long(*_):
        raise TimeoutError

    def leave(*_):
        raise SystemExit

    kept = builtins.input, getattr(builtins, "exit", None), random.seed
    handler = signal.signal(signal.SIGVTALRM, too_long)
    builtins.input, builtins.exit = ask, leave
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)
    try:
        with redirect_stdout(StringIO()) as screen:
            yield screen
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
        builtins.input, builtins.exit, random.seed = kept

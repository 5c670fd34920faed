"""Puts what went wrong into words that tell a beginner what to try next."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .pegs import picture
from .seam import RAN_OUT, Outcome, Problem
from .transcripts import Difference, mentions, typed, words
from .values import Opaque, kind_of

NOT_ATTEMPTED, WRONG, CRASHED, ENDLESS = "not attempted", "wrong", "crashed", "endless"

_MOST_ANSWERS = 16
_STOPS = {
    "too long": "was too slow: it was still running after {limit}, so it was stopped.\n"
    "Look for a loop whose condition never becomes False, or for work that is done too often.",
    "too slow in all": "was too slow for the many calls of these tests, so it was stopped.\n"
    "Look for work that is done too often.",
    "too big": "ran out of memory, so it was stopped.\n"
    "Look for a list or a string that keeps growing.",
    "ended": "ended the Python process that it ran in.\nUse return to leave a function early.",
    "too deep": "kept calling itself, so it was stopped.\n"
    "A function that calls itself needs a case in which it returns instead.",
    "too much output": "kept printing, so it was stopped.\n"
    "Look for a loop whose condition never becomes False.",
    "waiting": "kept asking for input after the player had typed everything, so it was stopped.\n"
    "Count the input() calls, and check the condition of any loop around them.",
    "exit": "called exit().\nIn a notebook that shuts Python down, and all your variables go too."
    " Use return to leave a function early.",
}
_CRASH_ADVICE = {
    "NameError": "Python does not know that name. Check its spelling and its capitals, and run"
    " the cell that defines or imports it.",
    "UnboundLocalError": "That variable is used before this function has given it a value.",
    "IndexError": "A list of N items has the positions 0 to N - 1. An empty list has none.",
    "AttributeError: 'NoneType'": "That variable holds None. append, sort and remove change a"
    " list and return None, so do not assign their result.",
    "TypeError: 'function' object": "A function was used without calling it. Add brackets: ().",
    "TypeError: 'method' object": "A method was used without calling it. Add brackets: ().",
    "TypeError: can only concatenate str": "+ joins a string only to another string."
    " str() turns a number into one.",
}


class Failure(NamedTuple):
    """One case that did not pass."""

    status: str
    text: str
    symptom: str = ""  # the fault in one line, for the table of known mistakes
    mistake: str = ""  # the sentence that names a known mistake
    error: str = ""  # a crash or a stop in one line, for the instructor
    shrunk: Callable[[], Failure] | None = None  # finds the same fault with fewer answers typed

    def naming(self, mistake: str) -> Failure:
        return self._replace(mistake=mistake) if mistake else self

    def __str__(self) -> str:
        return f"{self.text}\n{self.mistake}".strip()


def call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def stopped(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    """Explain a call that returned nothing."""
    problem = outcome.problem
    assert problem is not None
    if problem.kind in ("missing", "unfinished"):
        return _not_ready(name, problem, outcome.transcript)
    # The grader does not wait for a function twice. It names the call that it did wait for.
    call = (problem.kind in RAN_OUT and problem.detail) or call_text(name, arguments)
    lines = [call, *_last_lines(outcome.transcript.splitlines())]
    failure = explain(name, problem, lines)
    last = "".join(f"«{answer}» " for answer in typed(outcome.transcript)[-1:])
    return failure._replace(symptom=last + failure.symptom)


def explain(name: str, problem: Problem, lines: list[str]) -> Failure:
    """Continue `lines`, which say what was run, with how it ended."""
    if problem.kind == "crashed":
        what, _, advice = f"crashed with {problem.detail}".partition("\n")
        known = (tip for start, tip in _CRASH_ADVICE.items() if problem.detail.startswith(start))
        advice = advice or next(known, "")
    else:
        limit = f"its limit of {problem.limit}" if problem.limit else "a long time"
        stop = _STOPS.get(problem.kind, _STOPS["ended"]).format(limit=limit)
        what, _, advice = stop.partition("\n")
    lines, error = [*lines, what], f"{name} {what}"
    if problem.line:
        where = f" of {problem.function}" if problem.function else ""
        lines += [f"It was at this line{where}:", f"    {problem.line}"]
        error += f" At: {problem.line}"
    if "hides Python's own" in advice:
        error += f" {advice}"
    status = CRASHED if problem.kind in ("crashed", "exit", "ended") else ENDLESS
    symptom = f"{problem.kind} {problem.detail}"
    return Failure(status, "\n".join([*lines, advice]).strip(), symptom, error=error)


def _not_ready(name: str, problem: Problem, transcript: str) -> Failure:
    if problem.kind == "missing":
        advice = problem.detail or "Run the cell that defines it, then run this one again."
        return Failure(NOT_ATTEMPTED, f"There is no function named {name} yet. {advice}")
    if problem.function not in ("", name):
        text = f"{name} needs {problem.function}, which is not written yet. Finish that first."
        return Failure(NOT_ATTEMPTED, text)
    if transcript:
        text = (
            f"{name} ran your code, then reached `raise NotImplementedError()`. Delete that line."
        )
        return Failure(CRASHED, text)
    return Failure(
        NOT_ATTEMPTED,
        f"{name} is not written yet. Put your code in place of `raise NotImplementedError()`,"
        " then run its cell.",
    )


def wrong_value(name: str, arguments: tuple[Any, ...], outcome: Outcome, expected: Any) -> Failure:
    got = outcome.value
    lines = [call_text(name, arguments), *picture(arguments)]
    if "«" in outcome.transcript:
        lines += _last_lines(outcome.transcript.splitlines(), 7)
    lines.append(f"should return {expected!r}, but returned {got!r}.")
    symptom = f"returned {got!r} for {expected!r}"
    return Failure(WRONG, "\n".join(lines), symptom, slip_in_value(outcome, expected))


def printed(outcome: Outcome, expected: Any) -> bool:
    """Tell whether a call showed the value that it should have returned."""
    if outcome.value is not None or expected is None:
        return False
    shown = outcome.transcript.rpartition("»")[2]
    return mentions(shown, repr(expected)) if words(repr(expected)) else repr(expected) in shown


def slip_in_value(outcome: Outcome, expected: Any) -> str:
    """Name a slip that any function can have: no return, or the wrong type."""
    got = outcome.value
    if got is None:
        if printed(outcome, expected):
            return "It printed the answer. print only shows a value: return hands it back."
        return (
            "None comes from reaching the end without a return, or from returning None or the"
            " result of print, append or sort. Follow your code by hand for this call."
        )
    if got in ("True", "False", "None") and got == repr(expected):
        return f"That is a string. Write {got} without quotation marks."
    if isinstance(got, Opaque) and ("function" in got.description or "method" in got.description):
        return "That is a function itself. To call it and get its result, add brackets: ()."
    if expected is not None and kind_of(got) != kind_of(expected):
        return f"That is {kind_of(got)}, where {kind_of(expected)} is needed."
    return ""


def wrong_line(name: str, arguments: tuple[Any, ...], difference: Difference) -> Failure:
    expected, got = difference.expected.strip(), difference.got.strip()[:300]
    lines = [call_text(name, arguments), *_last_lines(difference.before)]
    lines.append(f"should now show:  {expected}" if expected else "should now be finished,")
    lines.append(f"but it showed:    {got}" if got else "but it showed nothing more.")
    symptom = f"showed [{' '.join(words(got))}] for [{' '.join(words(expected))}]"
    symptom = f"{_last_exchanges(difference.before)} {symptom}"
    forgot_f = re.search(r"\{\w+\}", got) and "{" not in expected
    slip = "To fill in a {variable}, the string needs an f in front of its quotation mark."
    return Failure(WRONG, "\n".join(lines), symptom, slip if forgot_f else "")


def unwanted(name: str, arguments: tuple[Any, ...], outcome: Outcome, phrase: str) -> Failure:
    lines = [call_text(name, arguments), *_last_lines(outcome.transcript.splitlines(), 8)]
    lines.append(f'should not show "{phrase}" this time.')
    return Failure(WRONG, "\n".join(lines), f"unwanted [{phrase.lower()}]")


def changed_input(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    return Failure(
        WRONG,
        f"{call_text(name, arguments)}\nchanged {outcome.changed}.",
        "changed",
        "The rest of the game still needs that list as it was. Change a copy of it instead.",
    )


def _last_exchanges(lines: list[str]) -> str:
    """Return the last two answers that were typed, each with the words shown after it."""
    exchanges = re.findall(r"(«[^»]*»)([^«]*)", "\n".join(lines))[-2:]
    return " ".join(f"{answer} [{' '.join(words(shown))}]" for answer, shown in exchanges)


def _last_lines(lines: list[str], most: int = 5) -> list[str]:
    lines = [line[:200] for line in lines if line.strip()]
    shown = [_left_out(lines[:-most])] * (len(lines) > most) + lines[-most:]
    return [f"  | {line}" for line in shown]


def _left_out(lines: list[str]) -> str:
    """Keep what was typed, so that the student can play the same game again."""
    answers = [f"«{answer}»" for answer in typed("\n".join(lines))]
    if len(answers) > _MOST_ANSWERS:
        answers[_MOST_ANSWERS:] = [f"and {len(answers) - _MOST_ANSWERS} more"]
    return f"(earlier lines left out{', with the answers ' * bool(answers)}{' '.join(answers)})"

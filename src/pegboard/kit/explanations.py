"""Puts what went wrong into words that tell a beginner what to try next."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from .failures import Failure, Highlight, Status, Symptom
from .python_errors import in_plain_words
from .transcripts import Difference, differing_spans, mentions, typed, words
from .values import Opaque, kind_of
from .workspace import RAN_OUT, Outcome, Problem, ProblemKind

_MOST_ANSWERS = 16
# What happened, and what to try.
_STOPS = {
    ProblemKind.TOO_LONG: (
        "was too slow: it was still running after {limit}, so it was stopped.",
        "Either a loop never ends, or it does more work than fits into that time.",
    ),
    ProblemKind.TOO_SLOW_IN_ALL: (
        "was too slow for the many calls of these tests, so it was stopped.",
        "Look for work that is done too often.",
    ),
    ProblemKind.TOO_BIG: (
        "ran out of memory, so it was stopped.",
        "Look for a list or a string that keeps growing.",
    ),
    ProblemKind.ENDED: (
        "ended the Python process that it ran in.",
        "Use return to leave a function early.",
    ),
    ProblemKind.TOO_DEEP: (
        "kept calling itself, so it was stopped.",
        "A function that calls itself needs a case in which it returns instead.",
    ),
    ProblemKind.TOO_MUCH_OUTPUT: (
        "kept printing, so it was stopped.",
        "Look for a loop whose condition never becomes False.",
    ),
    ProblemKind.WAITING: (
        "kept asking for input after the player had typed everything, so it was stopped.",
        "It asks more often than the task says.",
    ),
    ProblemKind.EXIT: (
        "called exit().",
        "In a notebook that shuts Python down, and all your variables go too. Use return to leave"
        " a function early.",
    ),
}


def call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def stopped(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    """Explain a call that returned nothing."""
    return _why_stopped(name, arguments, outcome).quoting(arguments, outcome)


def _why_stopped(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    problem = outcome.problem
    assert problem is not None
    if problem.kind in (ProblemKind.MISSING, ProblemKind.UNFINISHED):
        failure = _not_ready(name, problem, outcome.transcript)
        return replace(failure, symptom=Symptom(arguments, problem=problem))
    if problem.is_a(SyntaxError) and not problem.function:
        text = [f"Python could not read the cell that defines {name}.", problem.detail]
        text += [
            f"    {problem.line}",
            in_plain_words(problem.detail, problem.line),
            problem.advice,
        ]
        error = f"{name} crashed with {problem.detail} At: {problem.line}"
        return Failure("\n".join(filter(None, text)), status=Status.CRASHED, error=error)
    lines = outcome.transcript.splitlines()
    if outcome.is_waiting and not outcome.typed:
        text = [
            call_text(name, arguments),
            *_last_lines(lines),
            "asked for input.",
            *_where(problem),
        ]
        advice = "Nobody types anything in this call. Use the parameters, and leave input() out."
        return Failure("\n".join(text), advice, Symptom(arguments, lines, problem=problem))
    failure = explain(
        name, problem, [problem.call or call_text(name, arguments), *_last_lines(lines)]
    )
    return replace(failure, symptom=Symptom(arguments, lines, problem=problem))


def explain(name: str, problem: Problem, lines: list[str]) -> Failure:
    """Continue `lines`, which say what was run, with how it ended."""
    if problem.kind is ProblemKind.CRASHED:
        what, advice = f"crashed with {problem.detail}", problem.advice
        advice = advice or in_plain_words(problem.detail, problem.line)
    else:
        limit = f"its limit of {problem.limit}" if problem.limit else "a long time"
        what, advice = _STOPS.get(problem.kind, _STOPS[ProblemKind.ENDED])
        what = what.format(limit=limit)
    lines, error = [*lines, what], f"{name} {what.splitlines()[0]}"
    if problem.line:
        lines += _where(problem)
        error += f" At: {problem.line}"
    status = Status.ENDLESS if problem.kind in RAN_OUT else Status.CRASHED
    return Failure(
        "\n".join([*lines, advice]).strip(),
        status=Status.WRONG if problem.kind is ProblemKind.WAITING else status,
        error=f"{error} {problem.advice}".strip(),
    )


def _where(problem: Problem) -> list[str]:
    function = f" of {problem.function}" if problem.function else ""
    return [f"It was at this line{function}:", f"    {problem.line}"] if problem.line else []


def _not_ready(name: str, problem: Problem, transcript: str) -> Failure:
    status = Status.NOT_ATTEMPTED
    if problem.kind is ProblemKind.MISSING:
        advice = problem.detail or "Run the cell that defines it, then run this one again."
        text = f"There is no function named {name} yet. {advice}"
    elif problem.function not in ("", name):
        text = f"{name} needs {problem.function}, which is not written yet. Finish that first."
    elif transcript:
        text = (
            f"{name} ran your code, then reached `raise NotImplementedError()`. Delete that line."
        )
        status = Status.CRASHED
    else:
        text = (
            f"{name} is not written yet. Put your code in place of `raise NotImplementedError()`,"
            " then run its cell."
        )
    return Failure(text, status=status)


def wrong_value(name: str, arguments: tuple[Any, ...], outcome: Outcome, expected: Any) -> Failure:
    got, shown = outcome.value, outcome.transcript.splitlines()
    lines = [call_text(name, arguments), *(_last_lines(shown, 7) if outcome.typed else ())]
    lines.append(f"should return {expected!r}, but returned {got!r}.")
    symptom = Symptom(arguments, shown, returned=got, should_return=expected)
    return Failure("\n".join(lines), slip_in_value(outcome, expected), symptom).quoting(
        arguments, outcome
    )


def not_raised(name: str, arguments: tuple[Any, ...], outcome: Outcome, error: str) -> Failure:
    problem = outcome.problem
    instead = f"raised {problem.detail}" if problem else f"returned {outcome.value!r}."
    symptom = Symptom(arguments, outcome.transcript.splitlines(), problem=problem)
    return Failure(
        f"{call_text(name, arguments)}\nshould raise {error}, but {instead}", "", symptom
    ).quoting(arguments, outcome)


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


def wrong_line(
    name: str, arguments: tuple[Any, ...], outcome: Outcome, difference: Difference
) -> Failure:
    expected, got = difference.expected.rstrip(), difference.got.rstrip()[:300]
    lines = [call_text(name, arguments), *_last_lines(difference.before)]
    wanted = _highlight("should now show:  ", expected, got, difference.exact)
    shown = _highlight("but it showed:    ", got, expected, difference.exact)
    lines += _with_carets(wanted) if expected else ["should now be finished,"]
    lines += _with_carets(shown) if got else ["but it showed nothing more."]
    advice = ""
    if re.search(r"\{\w+\}", got) and "{" not in expected:
        advice = "To fill in a {variable}, the string needs an f in front of its quotation mark."
    elif "«" in expected and got and expected.startswith(got) and not outcome.typed:
        advice = "It never asks. print only shows a question: input also waits for the answer."
    asked_more = outcome.is_waiting or len(outcome.typed) > "".join(difference.before).count("«")
    symptom = Symptom(arguments, difference.before, got, expected, asked_more)
    highlights = tuple(highlight for highlight in (wanted, shown) if highlight.spans)
    failure = Failure("\n".join(lines), advice, symptom, highlights=highlights)
    return failure.quoting(arguments, outcome)


def _highlight(label: str, line: str, other: str, exact: bool) -> Highlight:
    """Return a labelled line, with the places of what the other line does not have."""
    spans = differing_spans(line, other, exact)
    return Highlight(
        label + line, tuple((len(label) + start, len(label) + end) for start, end in spans)
    )


def _with_carets(highlight: Highlight) -> list[str]:
    """Return a line as plain text, with carets in a line below it if anything is highlighted."""
    carets = ""
    for start, end in highlight.spans:
        carets = carets.ljust(start) + "^" * (end - start)
    return [highlight.line, carets] if carets else [highlight.line]


def unwanted(name: str, arguments: tuple[Any, ...], outcome: Outcome, phrase: str) -> Failure:
    shown = outcome.transcript.splitlines()
    lines = [call_text(name, arguments), *_last_lines(shown, 8)]
    lines.append(f'should not show "{phrase}" this time.')
    return Failure("\n".join(lines), symptom=Symptom(arguments, shown, unwanted=phrase)).quoting(
        arguments, outcome
    )


def changed_input(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    return Failure(
        f"{call_text(name, arguments)}\nchanged {outcome.changed}.",
        "The rest of the program still needs that as it was. Change a copy of it instead.",
    ).quoting(arguments, outcome)


def what_it_did(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> str:
    """Describe a call, without saying what it should have done."""
    if outcome.problem:
        return stopped(name, arguments, outcome).text
    shown = _last_lines(outcome.transcript.splitlines())
    return "\n".join([call_text(name, arguments), *shown, f"returned {outcome.value!r}."])


def _last_lines(lines: list[str], most: int = 5) -> list[str]:
    lines = [line[:200] for line in lines if line.strip()]
    if len(lines) > most:
        lines = [_left_out(lines[:-most]), *lines[-most:]]
    return [f"  | {line}" for line in lines]


def _left_out(lines: list[str]) -> str:
    """Keep what was typed, so that the student can type the same again."""
    answers = [f"«{answer}»" for answer in typed("\n".join(lines))]
    if len(answers) > _MOST_ANSWERS:
        answers[_MOST_ANSWERS:] = [f"and {len(answers) - _MOST_ANSWERS} more"]
    if not answers:
        return "(earlier lines left out)"
    return f"(earlier lines left out, with the answers {' '.join(answers)})"

"""Puts what went wrong into a beginner's words. It says what happened, and guesses at no cause.

Most functions here take a call, as its `name`, `arguments` and `outcome`, and return the `Failure`
for one kind of fault. `examples.py` decides which kind it is.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from .failures import Contrast, Failure, Mistake, Side, Status, Symptom
from .markup import SHOWN
from .python_errors import in_plain_words
from .transcripts import Difference, differing_spans, mentions, typed, words
from .values import Opaque, differing_parts, kind_of
from .workspace import RAN_OUT, Outcome, Problem, ProblemKind

_MOST_ANSWERS = 16
# What happened, and what that means.
_STOPS = {
    ProblemKind.TOO_LONG: (
        "was too slow: it was still running after {limit}, so it was stopped.",
        "Either a loop never ends, or it does more work than fits into that time.",
    ),
    ProblemKind.TOO_SLOW_IN_ALL: (
        "was too slow for the many calls of these tests, so it was stopped.",
        "",
    ),
    ProblemKind.TOO_BIG: (
        "ran out of memory, so it was stopped.",
        "",
    ),
    ProblemKind.ENDED: (
        "ended the Python process that it ran in.",
        "",
    ),
    ProblemKind.TOO_DEEP: (
        "kept calling itself, so it was stopped.",
        "Python allows only so many calls inside one another.",
    ),
    ProblemKind.TOO_MUCH_OUTPUT: (
        "kept printing, so it was stopped.",
        "",
    ),
    ProblemKind.WAITING: (
        "kept asking for input after the player had typed everything, so it was stopped.",
        "",
    ),
    ProblemKind.EXIT: (
        "called exit().",
        "In a notebook that shuts Python down, and all your variables go too. Use return to leave"
        " a function early.",
    ),
}


def call_text(name: str, arguments: tuple[Any, ...]) -> str:
    """Write a call as it would stand in a program."""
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
    if problem.defines or (problem.is_a(SyntaxError) and not problem.function):
        return _cell_failed(name, problem)
    shown = outcome.transcript.splitlines()
    symptom = Symptom(arguments, shown, problem=problem)
    if outcome.is_waiting and not outcome.typed:
        lines = [call_text(name, arguments), *_last_lines(shown), "asked for input."]
        advice = "Nobody types anything in this call, so input() gets no answer."
        return Failure("\n".join(lines + where(problem)), Mistake(advice, "asks"), symptom)
    call = problem.call or call_text(name, arguments)
    return replace(explain(name, problem, [call, *_last_lines(shown)]), symptom=symptom)


def _cell_failed(name: str, problem: Problem) -> Failure:
    """Explain an error in the cell that should define the function, or a helper of it."""
    what = name if problem.defines in ("", name) else f"{problem.defines}, which {name} needs"
    if problem.is_a(SyntaxError):
        opening = f"Python could not read the cell that defines {what}."
    else:
        opening = f"An error stopped the cell that defines {what}."
    lines = [
        opening,
        problem.detail,
        f"    {problem.line}",
        in_plain_words(problem.detail, problem.line) if problem.is_a(SyntaxError) else "",
        problem.advice,
    ]
    text = "\n".join(line for line in lines if line)
    error = f"{name} crashed with {problem.detail} At: {problem.line}"
    return Failure(text, status=Status.CRASHED, error=error)


def explain(name: str, problem: Problem, lines: list[str]) -> Failure:
    """Explain a crash or a stop. `lines` come first in the text, and say what was run."""
    what_happened, advice = _what_happened(problem)
    text = "\n".join([*lines, what_happened, *where(problem), advice]).strip()
    if problem.kind is ProblemKind.WAITING:
        status = Status.WRONG
    elif problem.kind in RAN_OUT:
        status = Status.ENDLESS
    else:
        status = Status.CRASHED
    return Failure(text, status=status, error=f"{name} {how_it_ended(problem)}")


def how_it_ended(problem: Problem) -> str:
    """Describe a crash or a stop in one line that can follow a function's name, or "it"."""
    if problem.kind is ProblemKind.UNFINISHED:
        return "reached `raise NotImplementedError()`."
    what_happened, _ = _what_happened(problem)
    ending = what_happened.splitlines()[0]
    if problem.line:
        ending += f" At: {problem.line}"
    return f"{ending} {problem.advice}".strip()


def _what_happened(problem: Problem) -> tuple[str, str]:
    """Return what a call did in place of returning, and what that means."""
    if problem.kind is ProblemKind.CRASHED:
        advice = problem.advice or in_plain_words(problem.detail, problem.line)
        return f"crashed with {problem.detail}", advice
    what_happened, advice = _STOPS.get(problem.kind, _STOPS[ProblemKind.ENDED])
    limit = f"its limit of {problem.limit}" if problem.limit else "a long time"
    return what_happened.format(limit=limit), advice


def where(problem: Problem) -> list[str]:
    """Return the lines that quote where a problem happened, if that is known."""
    if not problem.line:
        return []
    function = f" of {problem.function}" if problem.function else ""
    return [f"It was at this line{function}:", f"    {problem.line}"]


def _not_ready(name: str, problem: Problem, transcript: str) -> Failure:
    """Explain a function that is missing, or that has reached its placeholder."""
    status = Status.NOT_ATTEMPTED
    if problem.kind is ProblemKind.MISSING:
        advice = problem.detail or "Run the cell that defines it, then run this one again."
        text = f"There is no function named {name} yet. {advice}"
    elif problem.function not in ("", name):
        text = (
            f"{name} needs {problem.function}, which still has `raise NotImplementedError()`."
            " Finish that first."
        )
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
    """Explain a call that returned something other than `expected`."""
    shown = outcome.transcript.splitlines()
    lines = [call_text(name, arguments)]
    if outcome.typed:  # the result depends on the answers, so show them
        lines += _last_lines(shown, 7)
    comparison = f"should return {expected!r}, but returned {outcome.value!r}."
    contrast = two_values(comparison, "Should return", expected, "Yours returned", outcome.value)
    failure = Failure(
        "\n".join([*lines, comparison]),
        slip_in_value(outcome, expected),
        Symptom(arguments, shown, returned=outcome.value, should_return=expected),
        contrast=contrast,
    )
    return failure.quoting(arguments, outcome)


def two_values(text: str, should: str, expected: Any, did: str, got: Any) -> Contrast:
    """Set two values side by side, under the labels `should` and `did`, in place of `text`."""
    wanted, shown = repr(expected), repr(got)
    return Contrast(
        text,
        Side(should, wanted, differing_parts(wanted, shown)),
        Side(did, shown, differing_parts(shown, wanted)),
    )


def not_raised(name: str, arguments: tuple[Any, ...], outcome: Outcome, error: str) -> Failure:
    """Explain a call that should have raised the exception named `error`."""
    problem = outcome.problem
    instead = f"raised {problem.detail}" if problem else f"returned {outcome.value!r}."
    text = f"{call_text(name, arguments)}\nshould raise {error}, but {instead}"
    symptom = Symptom(arguments, outcome.transcript.splitlines(), problem=problem)
    return Failure(text, symptom=symptom).quoting(arguments, outcome)


def printed(outcome: Outcome, expected: Any) -> bool:
    """Tell whether a call showed the value that it should have returned."""
    if outcome.value is not None or expected is None:
        return False
    after_the_last_answer = outcome.transcript.rpartition("»")[2]
    if words(repr(expected)):
        return mentions(after_the_last_answer, repr(expected))
    return repr(expected) in after_the_last_answer  # such as []


def slip_in_value(outcome: Outcome, expected: Any) -> str:
    """Name a mistake that any function can have: no return, or the wrong type. Or return ''."""
    got = outcome.value
    if printed(outcome, expected):
        return Mistake(
            "It printed the answer. print only shows a value: return hands it back.",
            "print-for-return",
        )
    if got is None:
        return Mistake(
            "None comes from reaching the end without a return, or from a return whose value is"
            " None.",
            "no-return",
            "A function returns None.",
        )
    if got in ("True", "False", "None") and got == repr(expected):
        return Mistake(
            f"That is a string. The value {got} has no quotation marks.",
            "constant-in-quotes",
            "True, False or None is in quotation marks.",
        )
    if isinstance(got, Opaque) and ("function" in got.description or "method" in got.description):
        return Mistake(
            "That is a function itself. To call it and get its result, add brackets: ().",
            "function-returned",
        )
    if expected is not None and kind_of(got) != kind_of(expected):
        return Mistake(
            f"That is {kind_of(got)}, where {kind_of(expected)} is needed.",
            "wrong-type",
            "A result has the wrong type.",
        )
    return ""


def wrong_line(
    name: str, arguments: tuple[Any, ...], outcome: Outcome, difference: Difference
) -> Failure:
    """Explain the first line that differs from the documented transcript."""
    expected = difference.expected.rstrip()
    got = difference.got.rstrip()[:300]
    wanted = Side("Should show", expected, tuple(differing_spans(expected, got, difference.exact)))
    shown = Side("Yours showed", got, tuple(differing_spans(got, expected, difference.exact)))
    before = _last_lines(difference.before)
    lines = [
        *before,
        *_with_carets("should now show:  ", wanted, "should now be finished,"),
        *_with_carets("but it showed:    ", shown, "but it showed nothing more."),
    ]
    contrast = Contrast(
        "\n".join(lines),
        wanted._replace(if_empty="(nothing more)"),
        shown._replace(if_empty="(nothing more)"),
        is_a_conversation=True,
        before=tuple(line.removeprefix(SHOWN) for line in before),
    )

    answers_before = "".join(difference.before).count("«")
    asked_more = outcome.is_waiting or len(outcome.typed) > answers_before
    failure = Failure(
        f"{call_text(name, arguments)}\n{contrast.text}",
        _slip_in_line(expected, got, outcome),
        Symptom(arguments, difference.before, got, expected, asked_more),
        contrast=contrast,
    )
    return failure.quoting(arguments, outcome)


def _slip_in_line(expected: str, got: str, outcome: Outcome) -> str:
    """Name a mistake that any printed line can have, or return ''."""
    if re.search(r"\{\w+\}", got) and "{" not in expected:
        return Mistake(
            "That line shows braces. To have a {variable} filled in, a string needs an f in front"
            " of its quotation mark.",
            "f-missing",
        )
    if "«" in expected and got and expected.startswith(got) and not outcome.typed:
        return Mistake(
            "It never asks. print only shows a question: input also waits for the answer.",
            "print-for-input",
        )
    return ""


def _with_carets(label: str, side: Side, if_empty: str) -> list[str]:
    """Return a labelled line as plain text, with carets below whatever differs in it."""
    if not side.text:
        return [if_empty]
    carets = ""
    for start, end in side.spans:
        carets = carets.ljust(len(label) + start) + "^" * (end - start)
    return [label + side.text, carets] if carets else [label + side.text]


def unwanted(name: str, arguments: tuple[Any, ...], outcome: Outcome, phrase: str) -> Failure:
    """Explain a call that showed a phrase which its example forbids."""
    shown = outcome.transcript.splitlines()
    lines = [call_text(name, arguments), *_last_lines(shown, 8)]
    lines.append(f'should not show "{phrase}" this time.')
    symptom = Symptom(arguments, shown, unwanted=phrase)
    return Failure("\n".join(lines), symptom=symptom).quoting(arguments, outcome)


def changed_input(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
    """Explain a call that changed an argument or a constant."""
    text = f"{call_text(name, arguments)}\nchanged {outcome.changed}."
    advice = "The rest of the program still needs that as it was. Change a copy of it instead."
    return Failure(text, Mistake(advice, "input-changed")).quoting(arguments, outcome)


def what_it_did(name: str, arguments: tuple[Any, ...], outcome: Outcome) -> str:
    """Describe a call, without saying what it should have done."""
    if outcome.problem:
        return stopped(name, arguments, outcome).text
    shown = _last_lines(outcome.transcript.splitlines())
    return "\n".join([call_text(name, arguments), *shown, f"returned {outcome.value!r}."])


def _last_lines(lines: list[str], most: int = 5) -> list[str]:
    """Quote the end of a transcript."""
    lines = [line[:200] for line in lines if line.strip()]
    if len(lines) > most:
        lines = [_left_out(lines[:-most]), *lines[-most:]]
    return [SHOWN + line for line in lines]


def _left_out(lines: list[str]) -> str:
    """Return the line that replaces earlier ones. It lists their answers, to be typed again."""
    answers = [f"«{answer}»" for answer in typed("\n".join(lines))]
    if len(answers) > _MOST_ANSWERS:
        answers[_MOST_ANSWERS:] = [f"and {len(answers) - _MOST_ANSWERS} more"]
    if not answers:
        return "(earlier lines left out)"
    return f"(earlier lines left out, with the answers {' '.join(answers)})"

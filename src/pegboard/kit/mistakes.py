"""Names the known mistake behind a failure, from a game's `advice.py`.

A check passes each failure through `named`, and the one that it shows through `pictured`.
"""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from types import ModuleType

from .explanations import call_text
from .failures import Failure, Mistake, Status
from .session import current

_PLACEHOLDER_LEFT = Mistake(
    "Delete that line, and let your own code handle every case.",
    "placeholder-left",
    "`raise NotImplementedError()` is still in a function that has been begun.",
)


def named(failure: Failure, name: str) -> Failure:
    """Add the first of the game's `MISTAKES` that fits, unless the function was not even run."""
    session = current()
    code = _code_of(session.workspace.source(), name)
    if failure.status is Status.NOT_ATTEMPTED:
        return _half_written(failure, name, code)

    problem = failure.symptom.problem
    # A TypeError outside every line of the function means that the call did not fit it.
    if name in session.def_lines and problem and problem.error == "TypeError" and not problem.line:
        sentence = f"Keep the `def` line as it was given:  {session.def_lines[name]}"
        return failure.naming(Mistake(sentence, "def-line-changed", "The `def` line was changed."))
    symptom = failure.symptom._replace(source=code)
    known_mistakes = getattr(session.advice, "MISTAKES", {}).get(name, {})
    for sentence, fits in known_mistakes.items():
        if fits(symptom):
            return failure.naming(sentence)
    return failure


def _half_written(failure: Failure, name: str, code: str) -> Failure:
    """Turn "not attempted" into a real failure, if the student has written around the `raise`."""
    problem = failure.symptom.problem
    has_a_return = re.search(r"(?m)^ +return\b", code)
    goes_on_after_the_raise = re.search(r"(?m)^    raise NotImplementedError.*\n", code)
    is_begun = has_a_return or goes_on_after_the_raise
    if not (is_begun and problem and problem.function == name):
        return failure
    call = call_text(name, failure.symptom.arguments)
    text = f"{call}\nreached `raise NotImplementedError()`, which ends the function."
    return Failure(text, _PLACEHOLDER_LEFT)


@lru_cache(maxsize=8)
def _code_of(source: str, name: str) -> str:
    """Return the code of a function's last definition, or ''."""
    # Cut out by its indentation, since the cell around it may not be valid Python.
    definitions = re.findall(rf"(?m)^def {name}\b.*(?:\n(?:[ \t#].*)?$)*", source)
    if not definitions:
        return ""
    try:
        return ast.unparse(ast.parse(definitions[-1]))
    except (SyntaxError, RecursionError):
        return ""


def pictured(failure: Failure, advice: ModuleType | None) -> Failure:
    """Draw the arguments of a wrong result above its comparison, if `advice.picture` exists."""
    picture = getattr(advice, "picture", None)
    if not (picture and failure.symptom.is_wrong_value):
        return failure
    drawing = "".join(f"{line}\n" for line in picture(failure.symptom.arguments))
    place = max(failure.text.rfind(failure.comparison), 0) if failure.comparison else 0
    return failure.saying(failure.text[:place] + drawing + failure.text[place:])

"""Names the known mistake behind a failure, from a game's `advice.py`.

A check passes each failure through `named`.
"""

from __future__ import annotations

import ast
import re
from functools import lru_cache

from .explanations import call_text
from .failures import Failure, Mistake, Status
from .search.code import is_docstring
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
    if not (problem and problem.function == name and _is_begun(code)):
        return failure
    call = call_text(name, failure.symptom.arguments)
    text = f"{call}\nreached `raise NotImplementedError()`, which ends the function."
    return Failure(text, _PLACEHOLDER_LEFT)


def _is_begun(code: str) -> bool:
    """Tell whether a function has more in it than its docstring and one `raise`."""
    match ast.parse(code).body:
        case [ast.FunctionDef(body=body)]:
            statements = [line for line in body if not is_docstring(line)]
            return len(statements) > 1 or not isinstance(body[-1], ast.Raise)
    return False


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

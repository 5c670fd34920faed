"""Names a known mistake from what a function did, with a game's `advice.py`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .code_faults import fault_in
from .explanations import call_text
from .failures import Failure, Status
from .session import current


def named(failure: Failure, name: str) -> Failure:
    """Add the sentence for a slip in the function's code, or from the game's `MISTAKES`."""
    session = current()
    code, fault = _reading(session.workspace.source(), name, (*session.def_lines,))
    if failure.status is Status.NOT_ATTEMPTED:
        return _half_written(failure, name, code)
    symptom = failure.symptom._replace(source=code)
    problem, given = symptom.problem, session.def_lines.get(name)
    if given and problem and problem.error == "TypeError" and not problem.line:
        return failure.naming(f"Keep the `def` line as it was given:  {given}")
    if fault:
        return failure.naming(fault)
    known = getattr(session.advice, "MISTAKES", {}).get(name, {})
    return failure.naming(next((say for say, fits in known.items() if fits(symptom)), ""))


def _half_written(failure: Failure, name: str, code: str) -> Failure:
    """Tell an answer that still has its placeholder line from one that is not begun."""
    problem = failure.symptom.problem
    is_begun = re.search(r"(?m)^ +return\b|^    raise NotImplementedError.*\n", code)
    if not (is_begun and problem and problem.function == name):
        return failure
    call = call_text(name, failure.symptom.arguments)
    text = f"{call}\nreached `raise NotImplementedError()`, which ends the function."
    return Failure(text, "Delete that line, and let your own code handle every case.")


@lru_cache(maxsize=8)
def _reading(source: str, name: str, exercises: tuple[str, ...]) -> tuple[str, str]:
    """Return the code of a function, and what cannot work in it."""
    with suppress(SyntaxError, RecursionError):
        texts = re.findall(rf"(?m)^def {name}\b.*(?:\n(?:[ \t#].*)?$)*", source)
        for node in ast.parse(texts[-1]).body[:1] if texts else ():
            if isinstance(node, ast.FunctionDef):
                return ast.unparse(node), fault_in(node, exercises)
    return "", ""


def pictured(failure: Failure, advice: Any) -> Failure:
    """Draw the arguments of a wrong result under its call, if `advice.picture` can."""
    if not (failure.symptom.is_wrong_value and hasattr(advice, "picture")):
        return failure
    call, result, rest = failure.text.rpartition("should return")
    drawn = "".join(f"{line}\n" for line in advice.picture(failure.symptom.arguments))
    return failure.saying(call + drawn + result + rest)


def signature(failures: Iterable[Failure | None]) -> str:
    """Sum up how all the examples of a check went. One result alone fits too many mistakes."""
    return " ".join(_result(failure) if failure else "." for failure in failures)


def _result(failure: Failure) -> str:
    symptom = failure.symptom
    return repr(symptom.returned) if symptom.is_wrong_value else symptom.showed or "?"

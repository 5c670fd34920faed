"""Names a known mistake from what a function did, with a game's `advice.py`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from .failures import Failure, Status
from .session import current

_NEEDS_BRACKETS = re.compile(r"lower|upper|strip|title|capitalize|copy|sort|split|isdigit|get_\w+")


def named(failure: Failure, name: str) -> Failure:
    """Add the sentence for a slip in the function's code, or from the game's `MISTAKES`."""
    if failure.status is Status.NOT_ATTEMPTED:
        return failure
    session, function = current(), _definition(name)
    symptom = failure.symptom._replace(source=ast.unparse(function) if function else "")
    problem, given = symptom.problem, session.def_lines.get(name)
    if given and problem and problem.error == "TypeError" and not problem.line:
        return failure.naming(f"Keep the `def` line as it was given:  {given}")
    if function and (method := _uncalled_method(function)):
        return failure.naming(f"{method} has no brackets, so it is never called. Write {method}().")
    known = getattr(session.advice, "MISTAKES", {}).get(name, {})
    return failure.naming(next((say for say, fits in known.items() if fits(symptom)), ""))


def _definition(name: str) -> ast.FunctionDef | None:
    with suppress(SyntaxError, RecursionError):
        source = current().workspace.source()
        texts = re.findall(rf"(?m)^def {name}\b.*(?:\n(?:[ \t#].*)?$)*", source)
        for node in ast.parse(texts[-1]).body[:1] if texts else ():
            return node if isinstance(node, ast.FunctionDef) else None
    return None


def _uncalled_method(function: ast.FunctionDef) -> str:
    """Find `text.lower` for `text.lower()`, unless it is handed over as a function."""
    nodes = list(ast.walk(function))
    used = [each.func for each in nodes if isinstance(each, ast.Call)]
    used += [each.value for each in nodes if isinstance(each, ast.keyword)]
    for node in nodes:
        if isinstance(node, ast.Attribute) and node not in used:
            text = ast.unparse(node)
            if _NEEDS_BRACKETS.fullmatch(node.attr) and not text.startswith("str."):
                return text
    return ""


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

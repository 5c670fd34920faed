"""Finds the calls that a notebook's text spells out, and what it says that they return."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..kit.failures import ANY_VALUE

_ARROW = r"(?:->|→|=>|==|(?:(?:should|must|will) +)?(?:returns?|gives?)\b)"
# What follows a call, up to its result: in a sentence, in a block of code, and in a doctest.
_IN_A_SENTENCE = re.compile(rf"` +{_ARROW} +`([^`\n]+)`")
_IN_CODE = re.compile(rf" *(?:# *)?{_ARROW} *([^`\n]+)")
_IN_A_DOCTEST = re.compile(r" *\n *([^\n]+)")
_IN_A_TABLE = re.compile(r"` *\| *`([^`\n]+)` *\|")
_HEADER = re.compile(r"(?m)^(\|.*)\n\|[-:| ]+$")


class StatedCall(NamedTuple):
    """A call whose arguments are all written out."""

    function: str
    arguments: tuple[Any, ...]
    returns: Any  # ANY_VALUE if the text does not say


def stated_calls(text: str, functions: Collection[str]) -> Iterator[StatedCall]:
    """Yield each such call of one of these functions."""
    for opening in re.finditer(r"(?<![\w.(])(\w+)\(", text):
        if opening[1] not in functions:
            continue
        line = text[opening.end() :].partition("\n")[0]
        for closing in re.finditer(r"\)", line):
            inside = line[: closing.start()].strip().removesuffix(",")
            arguments = _literal(f"({inside},)") if inside else ()
            if type(arguments) is tuple and ... not in arguments:
                before, after = text[: opening.start()], text[opening.end() + closing.end() :]
                yield StatedCall(opening[1], arguments, _stated_result(before, after))
                break


def _stated_result(before: str, after: str) -> Any:
    """Return the result that the text around a call gives it, or ANY_VALUE."""
    patterns = [_IN_A_SENTENCE, _IN_CODE]
    if before.endswith(">>> "):
        patterns.append(_IN_A_DOCTEST)
    headers = _HEADER.findall(before)
    if headers and re.search(r"(?i)\|[^|]*\| *(returns?|result)\b", headers[-1]):
        patterns.append(_IN_A_TABLE)
    for pattern in patterns:
        if result := pattern.match(after):
            return ANY_VALUE if "..." in result[1] else _literal(result[1])
    return ANY_VALUE


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return ANY_VALUE

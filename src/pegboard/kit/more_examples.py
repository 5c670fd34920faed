"""The solution's results for more inputs than a check shows. Release works them out.

They never decide whether a check passes. They tell which known wrong program an answer behaves
like, and whether an edit that the search has found can be trusted.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable
from typing import Any

from .examples import Example
from .failures import ANY_VALUE
from .session import current, trial
from .values import VALUE_TYPES

_TYPE = "<type>"


def as_row(arguments: tuple[Any, ...], value: Any, transcript: str) -> tuple[Any, ...]:
    """Return a call as plain data, whose `repr` can be written into a notebook."""
    plain_arguments = []
    for argument in arguments:
        name = type(argument).__name__
        if name in VALUE_TYPES:  # through JSON, which turns an enum's member into its number
            argument = {_TYPE: name, "data": json.loads(json.dumps(argument.to_data()))}
        plain_arguments.append(argument)
    return plain_arguments, value, transcript


def more_examples(name: str) -> list[Example]:
    """Return the further examples of a function, which may be none."""
    examples = []
    for arguments, value, transcript in current().more_examples.get(name, ()):
        returns = ANY_VALUE if value is None and transcript else value
        examples.append(
            Example(tuple(map(_argument, arguments)), returns, shows=transcript or None)
        )
    return examples


def _argument(plain: Any) -> Any:
    if isinstance(plain, dict) and _TYPE in plain:
        return VALUE_TYPES[plain[_TYPE]].from_data(plain["data"])
    return plain


def signature(values: Iterable[Any]) -> str:
    """Hash what a program returns for all the further examples."""
    return format(zlib.crc32(repr(list(values)).encode(errors="replace")), "x")


def wrong_program_like(name: str) -> str:
    """Return the sentence of the one known wrong program that agrees on every input, or ''."""
    known, examples = current().wrong_results.get(name, {}), more_examples(name)
    if not (any(known.values()) and examples):
        return ""
    outcomes = trial(name).calls([example.arguments for example in examples])
    results = signature(outcome.value for outcome in outcomes)
    sentences = [sentence for sentence in known if results in known[sentence]]
    return sentences[0] if len(sentences) == 1 else ""

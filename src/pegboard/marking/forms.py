"""Tells a result's form from its content."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..kit.values import same


def reformed(got: Any, expected: Any) -> Any:
    """Return a result in the form of the expected one, where only its form may differ."""
    kind = type(expected)
    if type(got) is str and kind is not str:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            got = ast.literal_eval(got[:200]) if got.strip() else got
    if type(got) in (list, tuple):
        if kind in (list, tuple):
            return kind(map(reformed, got, expected)) if len(got) == len(expected) else kind(got)
        if len(got) == 1:
            got = got[0]
    if kind is bool and type(got) is int and got in (0, 1):
        return bool(got)
    if (
        kind is str
        and type(got) in (str, int)
        and str(got).lower().split() == expected.lower().split()
    ):
        return expected
    return got


def as_options(items: Any, options: Sequence[Any]) -> list[Any]:
    """Return the options that were drawn, in whatever form, or [] if an item is none."""
    items = reformed(items, [])
    if type(items) is not list:
        return []
    found = [[each for each in options if same(reformed(item, each), each)] for item in items]
    return [each[0] for each in found] if all(found) else []


def in_the_right_form(got: list[Any], right: list[Any]) -> list[Any]:
    """Return the results with their form corrected: a list for a tuple, or `'draw'` for `'tie'`.

    A word of one's own stands for a right result only if it does so every time, and for no other.
    """
    keys, counts = [*map(repr, right)], Counter(map(repr, right))
    forms = {(key, repr(value)) for key, value in zip(keys, got, strict=True)}
    is_consistent = len(forms) == len(counts) == len({form for _, form in forms})
    renamed = [(key, form) for key, form in forms if key != form]
    if is_consistent and all(counts[key] > 1 and form not in counts for key, form in renamed):
        return right
    # Other capitals are a matter of form only if they are the function's habit.
    return [
        value
        if type(value) is type(wanted) is str and not is_consistent
        else _reformed(value, wanted)
        for value, wanted in zip(got, right, strict=True)
    ]


def _reformed(value: Any, wanted: Any) -> Any:
    return value if same(value, wanted) else reformed(value, wanted)

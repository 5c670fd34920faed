"""Tells a result's form from its content, over many calls."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..kit.values import reformed, same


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

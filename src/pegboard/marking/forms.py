"""Tells a result's form from its content, over all the calls of a test.

Returning `[1, 2]` for `(1, 2)` is a slip of form, and `kit.values.reformed` sees that in one call.
Returning `'draw'` for `'tie'` is a slip too, but only if the function does so every time.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..kit.values import kind_of, reformed, same


def in_the_right_form(got: list[Any], right: list[Any]) -> list[Any]:
    """Return the student's results with their form corrected, and their content as it was."""
    right_texts = [repr(value) for value in right]
    got_texts = [repr(value) for value in got]
    pairs = set(zip(right_texts, got_texts, strict=True))
    # Each right result always gets the same answer, and no two get the same one.
    is_consistent = len(pairs) == len(set(right_texts)) == len(set(got_texts))
    has_other_content = any(map(_is_another_value, got, right))
    if is_consistent and not has_other_content and _are_only_renamed(pairs, Counter(right_texts)):
        return right

    corrected = []
    for value, wanted in zip(got, right, strict=True):
        # Other capitals are a matter of form only if they are the function's habit.
        is_stray_text = type(value) is str and type(wanted) is str and not is_consistent
        if is_stray_text or same(value, wanted):
            corrected.append(value)
        else:
            corrected.append(reformed(value, wanted))
    return corrected


def _is_another_value(got: Any, right: Any) -> bool:
    """Tell whether a result is of the right kind, and says something else. A word may be a name."""
    corrected = reformed(got, right)
    is_alike = kind_of(corrected) == kind_of(right) and type(right) is not str
    return is_alike and not same(corrected, right)


def _are_only_renamed(pairs: set[tuple[str, str]], times_right: Counter[str]) -> bool:
    """Tell whether each wrong answer is a name of the student's own for a right result.

    It must have been given more than once, and must not be the right result of another call.
    """
    for right, got in pairs:
        if got != right and (times_right[right] == 1 or got in times_right):
            return False
    return True

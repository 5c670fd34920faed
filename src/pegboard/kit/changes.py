"""Judges a call that should change an argument in place, such as a list that it sorts."""

from __future__ import annotations

from typing import Any

from .explanations import call_text, two_values
from .failures import Failure, Mistake, Symptom
from .values import same
from .workspace import Outcome

_RETURNED_INSTEAD = Mistake(
    "It returns the right value, but the task is to change the argument itself, and not a copy.",
    "returned-for-changed",
)
_NOT_CHANGED = Mistake(
    "Giving a parameter or a loop's variable a new value with = changes only that name. To change"
    " the caller's own, assign to an item, as in items[i] = ..., or use a method such as append.",
    "not-changed",
    "An argument that should be changed in place stays as it was.",
)


def wrong_change(
    name: str, arguments: tuple[Any, ...], outcome: Outcome, position: int, expected: Any
) -> Failure | None:
    """Return a failure unless the call left the argument at `position` as `expected`."""
    before = arguments[position]
    after = dict(outcome.after).get(position, before)
    if same(after, expected):
        return None
    argument = "its argument" if len(arguments) == 1 else f"its argument {before!r}"
    mistake = ""
    if same(before, expected):
        comparison = f"should leave {argument} as it is, but changed it to {after!r}."
    elif same(after, before):
        comparison = f"should change {argument} to {expected!r}, but left it as it was."
        mistake = _RETURNED_INSTEAD if same(outcome.value, expected) else _NOT_CHANGED
    else:
        comparison = f"should change {argument} to {expected!r}, but changed it to {after!r}."
    should = f"Should leave {argument} as"
    contrast = two_values(comparison, should, expected, "Yours left it as", after)
    text = f"{call_text(name, arguments)}\n{comparison}"
    failure = Failure(text, mistake, Symptom(arguments), contrast=contrast)
    return failure.quoting(arguments, outcome)

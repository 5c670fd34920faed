"""Adds a game's own pictures to a failure, from the optional hooks in its `advice.py`."""

from __future__ import annotations

from dataclasses import replace
from types import ModuleType

from .failures import Failure


def pictured(failure: Failure, advice: ModuleType | None) -> Failure:
    """Draw the arguments of a call with a wrong result, and both results, where the game can."""
    contrast, symptom = failure.contrast, failure.symptom
    if not (contrast and symptom.is_wrong_value and contrast.text in failure.text):
        return failure
    text = failure.text
    if picture := getattr(advice, "picture", None):
        lines = tuple(picture(symptom.arguments))
        above, comparison, below = text.rpartition(contrast.text)
        drawn = "\n".join([*(line.expandtabs(11) for line in lines), comparison])
        text = above + drawn + below
        contrast = contrast._replace(text=drawn, picture=lines)
    if result_picture := getattr(advice, "result_picture", None):
        expected = result_picture(symptom.arguments, symptom.should_return)
        # A value of another type may mean something else, so it is left as it is written.
        is_comparable = type(symptom.returned) is type(symptom.should_return)
        got = result_picture(symptom.arguments, symptom.returned) if is_comparable else ""
        contrast = contrast._replace(
            expected=contrast.expected._replace(picture=expected),
            got=contrast.got._replace(picture=got),
        )
    return replace(failure, text=text, contrast=contrast)
